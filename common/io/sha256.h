// SHA-256, in the 64 digits that sha256sum prints.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

namespace sprouts {

std::string sha256_of_bytes(std::string_view bytes);
// Nothing once `stop` returns true. A file that cannot be read throws Failure.
std::optional<std::string> sha256_of_file(const std::filesystem::path& file,
                                          const std::function<bool()>& stop);

}  // namespace sprouts
