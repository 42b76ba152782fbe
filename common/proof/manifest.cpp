#include "common/proof/manifest.h"

#include <algorithm>

#include "common/base/failure.h"
#include "common/io/input_file.h"
#include "common/io/line_reader.h"
#include "common/io/sha256.h"

namespace sprouts {
namespace {

constexpr std::string_view kManifestStart = "sprouts-certificate 2";
constexpr std::string_view kSegmentWord = "segment ";

}  // namespace

std::string SegmentList::manifest_text() const {
  std::string text = std::string(kManifestStart) + '\n' + claim + '\n';
  for (const std::string& name : names) text.append(kSegmentWord).append(name).push_back('\n');
  return text;
}

std::filesystem::path manifest_or_file(const std::filesystem::path& certificate) {
  std::error_code error;
  if (!std::filesystem::is_directory(certificate, error)) return certificate;
  if (std::filesystem::exists(certificate / "manifest", error) || error)
    return certificate / "manifest";
  throw Failure(ExitCode::kBadInput, in_quotes(certificate.string()) +
                                         " has no manifest, so it is not a finished certificate");
}

bool is_segment_name(std::string_view name) {
  return name.size() == 64 && name.find_first_not_of("0123456789abcdef") == name.npos;
}

std::optional<SegmentList> read_manifest(const std::filesystem::path& file) try {
  LineReader reader(file);
  if (!reader.next() || reader.text() != kManifestStart || !reader.next()) return std::nullopt;
  SegmentList list{std::string(reader.text()), {}};
  while (reader.next()) {
    if (!reader.text().starts_with(kSegmentWord)) return std::nullopt;
    const std::string& name = list.names.emplace_back(reader.text().substr(kSegmentWord.size()));
    if (!is_segment_name(name)) return std::nullopt;
  }
  return list;
} catch (const Failure&) {
  return std::nullopt;
}

std::string segment_text(const std::filesystem::path& folder, const std::string& name) {
  InputFile file(segment_file(folder, name));
  std::string text;
  for (std::string_view bytes = file.read(); !bytes.empty(); bytes = file.read()) text += bytes;
  if (sha256_of_bytes(text) != name)
    throw Failure(ExitCode::kBadInput, file.name() + " has another SHA-256 than its name gives");
  return text;
}

std::optional<std::string> read_segment(const std::filesystem::path& folder,
                                        const std::string& name) try {
  return segment_text(folder, name);
} catch (const Failure&) {
  return std::nullopt;
}

bool has_segments(const std::filesystem::path& manifest, const SegmentList& list,
                  const std::function<bool()>& stop) {
  return std::ranges::all_of(list.names, [&](const std::string& name) {
    return !stop() && read_segment(manifest.parent_path() / kSegmentFolder, name).has_value();
  });
}

}  // namespace sprouts
