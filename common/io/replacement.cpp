#include "common/io/replacement.h"

#include <algorithm>
#include <array>

#include "common/base/failure.h"
#include "common/base/text.h"
#include "common/io/input_file.h"

namespace sprouts {
namespace {

namespace fs = std::filesystem;

bool is_part_of(const fs::path& file, const fs::path& input) {
  std::error_code error;
  if (!fs::is_directory(input, error))
    return fs::equivalent(file, input == "-" ? "/dev/stdin" : input, error);
  for (fs::recursive_directory_iterator entry(input, error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code ignored;
    if (fs::equivalent(file, entry->path(), ignored)) return true;
  }
  return false;
}

// Empty if it cannot be read or unpacked.
std::string unpacked_head(const fs::path& path) try {
  InputFile file(path);
  std::string head;
  for (std::string_view bytes = file.read(); !bytes.empty(); bytes = file.read()) {
    head += bytes.substr(0, kMaxTextBytes - head.size());
    if (head.size() == kMaxTextBytes) break;
  }
  return head;
} catch (const Failure&) {
  return {};
}

std::string described(const EarlierFile& file) {
  const std::string_view head = file.head;
  if (head.empty()) return "a file that cannot be read";
  if (constexpr std::string_view kClaim = "claim "; file.line(1).starts_with(kClaim)) {
    const std::string claim = in_quotes(file.line(1).substr(kClaim.size()));
    if (head.starts_with("sprouts-certificate ")) return "a certificate that claims " + claim;
    if (head.starts_with("sprouts-hints ")) return "the hinted form of a proof of " + claim;
  }
  constexpr std::array<std::pair<std::string_view, const char*>, 4> kKinds{
      {{"SPRN", "a model"},
       {"<!DOCTYPE html", "a web page"},
       {"<svg", "an SVG picture"},
       {"<?xml", "an SVG picture or other XML"}}};
  for (const auto& [start, kind] : kKinds) {
    if (head.starts_with(start)) return kind;
  }
  if (head.find('\0') != std::string_view::npos) return "a binary file";
  constexpr std::size_t kShownBytes = 60;
  return "a text that begins " + in_quotes(file.line(0).substr(0, kShownBytes));
}

}  // namespace

std::string_view EarlierFile::line(std::size_t number) const {
  std::string_view rest = head;
  for (; number > 0; --number) {
    const std::size_t end = rest.find('\n');
    if (end == std::string_view::npos) return {};
    rest.remove_prefix(end + 1);
  }
  return rest.substr(0, rest.find_first_of("\r\n"));
}

Replacement Replacement::of_private_file() { return Replacement({}, {}).forced(true); }

Replacement Replacement::forced(bool force) const {
  Replacement copy = *this;
  copy.forced_ = force;
  return copy;
}

Replacement Replacement::reading(const fs::path& input) const {
  Replacement copy = *this;
  copy.inputs_.push_back(input);
  return copy;
}

bool Replacement::is_own(const EarlierFile& file) const try {
  return !file.head.empty() && is_own_(file);
} catch (const Failure& failure) {
  if (failure.code() == ExitCode::kStopped) throw;
  return false;
}

void Replacement::require_allowed(const fs::path& path) const {
  std::error_code error;
  if (!fs::is_regular_file(path, error)) return;
  const std::string name = in_quotes(path.string());
  if (std::ranges::any_of(inputs_, [&](const auto& input) { return is_part_of(path, input); })) {
    throw Failure(ExitCode::kBadInput, name +
                                           " is an input of this command, which not even --force "
                                           "replaces; give another name");
  }
  if (forced_ || fs::file_size(path, error) == 0) return;
  const EarlierFile file{path, unpacked_head(path)};
  if (is_own(file)) return;
  throw Failure(ExitCode::kBadInput, name + " is " + described(file) + ", not " + what_ +
                                         "; give another name, or --force to replace it");
}

}  // namespace sprouts
