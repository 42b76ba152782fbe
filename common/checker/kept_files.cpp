#include "common/checker/kept_files.h"

#include <algorithm>

#include "common/checker/format_1/strict_line.h"
#include "common/checker/text_file.h"

namespace sprouts::checker {
namespace {

namespace fs = std::filesystem;

// Enough for the longest claim.
std::string head_of(const fs::path& path) {
  constexpr std::size_t kHeadBytes = 1 << 17;
  TextFile file(path, UINT64_MAX);
  std::string text;
  while (text.size() < kHeadBytes && file.append_to(text)) continue;
  return text;
}

// As receipts and hints give it, and without the word "claim". Empty if the text has none.
std::string claim_in(std::string_view text) try {
  const std::size_t mark = text.find("\nclaim ");
  if (mark == text.npos) return {};
  text.remove_prefix(mark + 1);
  text = text.substr(0, text.find('\n'));
  std::string claim;
  make_strict(text.substr(0, text.find_last_not_of(" \t\r") + 1), false, claim);
  return claim.substr(claim.find(' ') + 1);
} catch (const Refusal&) {
  return {};
}

std::string shown(std::string text) {
  text.resize(std::min<std::size_t>({text.size(), text.find('\n'), 60}));
  std::ranges::replace_if(
      text, [](char c) { return c < ' ' || c > '~'; }, '?');
  return '"' + text + '"';
}

bool is_part_of_certificate(const fs::path& file, const fs::path& manifest) {
  std::error_code error;
  const auto is_file = [&](const fs::path& part) { return fs::equivalent(file, part, error); };
  const fs::directory_iterator segments(manifest.parent_path() / "segments", error);
  return is_file(manifest) || std::any_of(begin(segments), end(segments), [&](const auto& entry) {
           return entry.path().extension() == ".zst" && is_file(entry.path());
         });
}

}  // namespace

void require_replaceable(const fs::path& file, std::string_view heading, const std::string& what,
                         const Options& options) {
  std::error_code error;
  if (!fs::is_regular_file(file, error)) return;
  fs::path certificate = options.settings.path;
  if (fs::is_directory(certificate, error)) certificate /= "manifest";
  if (is_part_of_certificate(file, certificate)) {
    throw Refusal(Refusal::kUnreadable,
                  file.string() +
                      " is part of the certificate, which not even --force would overwrite; give "
                      "another name");
  }
  if (options.force || fs::file_size(file, error) == 0) return;
  const std::string claim = claim_in(head_of(certificate));
  std::string description = "cannot be read";
  try {
    const std::string head = head_of(file);
    const std::string other = claim_in(head);
    if (head.starts_with(heading) && other == claim) return;
    description = "begins " + shown(head) + (other.empty() ? "" : " and claims " + shown(other));
  } catch (const Refusal&) {
    // It is kept like any other.
  }
  throw Refusal(Refusal::kUnreadable, file.string() + " " + description + ", so it is not " + what +
                                          " of this claim; give another name, or --force to "
                                          "replace it");
}

}  // namespace sprouts::checker
