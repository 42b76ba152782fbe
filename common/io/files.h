// Whole-file reads and writes whose every fault is a Failure with a remedy.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sprouts {

// Nothing if there is no such file.
std::optional<std::string> read_file(const std::filesystem::path& file);
// Leaves no file behind if it fails.
void write_file(const std::filesystem::path& file, std::string_view content);
// Takes no new space on the disk if the file is already as long.
void overwrite_file(const std::filesystem::path& file, std::string_view content);
// Of a file or a folder.
void sync_path(const std::filesystem::path& path);
// Returns false if `from` does not exist.
bool move_path(const std::filesystem::path& from, const std::filesystem::path& to);
void make_folder(const std::filesystem::path& folder);
// With any that it lies in.
void make_folders(const std::filesystem::path& folder);
bool path_exists(const std::filesystem::path& path);
// Sorted. None if there is no such folder.
std::vector<std::string> names_in(const std::filesystem::path& folder);

}  // namespace sprouts
