// The manifest of a certificate in segments, and the files that it names (docs/certificates.md).
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace sprouts {

inline constexpr const char* kSegmentFolder = "segments";

struct SegmentList {
  std::string claim;               // The whole line.
  std::vector<std::string> names;  // SHA-256 of each text.

  std::string manifest_text() const;
};

// A folder stands for the manifest in it. One that has none throws Failure with kBadInput.
std::filesystem::path manifest_or_file(const std::filesystem::path& certificate);

bool is_segment_name(std::string_view name);

inline std::filesystem::path segment_file(const std::filesystem::path& folder,
                                          const std::string& name) {
  return folder / (name + ".zst");
}

// A bundle has no folder of segments. In its place are packs, which hold those files end to end,
// and their index, whose lines are sorted.
inline constexpr const char* kPackIndex = "segments.index";
std::string pack_name(std::size_t pack);
std::string pack_index_line(const std::string& name, std::size_t pack, std::uint64_t offset,
                            std::uint64_t bytes);

struct SegmentPlace {
  std::filesystem::path file;
  std::uint64_t offset = 0;
  std::uint64_t bytes = 0;
};
// In the folder, or else in the packs beside it.
std::optional<SegmentPlace> place_of_segment(const std::filesystem::path& folder,
                                             const std::string& name);

// Throws Failure with kBadInput if the file is missing or damaged, or holds another text.
std::string segment_text(const std::filesystem::path& folder, const std::string& name);
// Nothing in those cases.
std::optional<std::string> read_segment(const std::filesystem::path& folder,
                                        const std::string& name);
// Likewise, but still compressed.
std::optional<std::string> sound_stored_segment(const std::filesystem::path& folder,
                                                const std::string& name);

// Whether all segments that the manifest names are there and sound. False once `stop` says so.
bool has_segments(const std::filesystem::path& manifest, const SegmentList& list,
                  const std::function<bool()>& stop);

}  // namespace sprouts
