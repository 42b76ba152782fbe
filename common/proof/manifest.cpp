#include "common/proof/manifest.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "common/base/failure.h"
#include "common/base/text.h"
#include "common/io/input_file.h"
#include "common/io/sha256.h"

namespace sprouts {

namespace {

std::optional<SegmentPlace> place_in_packs(const std::filesystem::path& beside,
                                           const std::string& name) {
  std::error_code error;
  const std::uint64_t index_bytes = std::filesystem::file_size(beside / kPackIndex, error);
  const std::uint64_t line_bytes = pack_index_line(name, 0, 0, 0).size();
  std::ifstream index(beside / kPackIndex);
  for (std::uint64_t low = 0, high = error ? 0 : index_bytes / line_bytes; low < high;) {
    const std::uint64_t middle = (low + high) / 2;
    std::string listed;
    std::size_t pack = 0;
    SegmentPlace place;
    index.seekg(static_cast<std::streamoff>(middle * line_bytes));
    if (!(index >> listed >> pack >> place.offset >> place.bytes)) break;
    place.file = beside / pack_name(pack);
    if (listed == name) return place;
    listed < name ? low = middle + 1 : high = middle;
  }
  return std::nullopt;
}

std::string stored_segment(const std::filesystem::path& folder, const std::string& name) {
  const std::optional<SegmentPlace> place = place_of_segment(folder, name);
  std::error_code error;
  if (place && place->bytes <= std::filesystem::file_size(place->file, error) && !error) {
    std::string bytes(place->bytes, '\0');
    std::ifstream file(place->file, std::ios::binary);
    if (file.seekg(static_cast<std::streamoff>(place->offset))
            .read(bytes.data(), std::ssize(bytes)))
      return bytes;
  }
  throw Failure(ExitCode::kBadInput, "cannot read " +
                                         printable(segment_file(folder, name).string()) +
                                         ": it is missing, cut short or unreadable");
}

std::string text_of_stored(const std::filesystem::path& folder, const std::string& name,
                           std::string_view stored) {
  InputFile file(segment_file(folder, name).string(), stored);
  std::string text;
  for (std::string_view bytes = file.read(); !bytes.empty(); bytes = file.read()) text += bytes;
  if (sha256_of_bytes(text) != name)
    throw Failure(ExitCode::kBadInput, file.name() + " has another SHA-256 than its name gives");
  return text;
}

}  // namespace

std::string SegmentList::manifest_text() const {
  std::string text = "sprouts-certificate 2\n" + claim + '\n';
  for (const std::string& name : names) text.append("segment ").append(name).push_back('\n');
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

std::string pack_name(std::size_t pack) { return fmt::format("segments-{}.pack", pack); }

std::string pack_index_line(const std::string& name, std::size_t pack, std::uint64_t offset,
                            std::uint64_t bytes) {
  return fmt::format("{} {:2} {:15} {:10}\n", name, pack, offset, bytes);
}

std::optional<SegmentPlace> place_of_segment(const std::filesystem::path& folder,
                                             const std::string& name) {
  std::error_code error;
  const std::uint64_t bytes = std::filesystem::file_size(segment_file(folder, name), error);
  if (!error) return SegmentPlace{segment_file(folder, name), 0, bytes};
  return folder.filename() == kSegmentFolder ? place_in_packs(folder.parent_path(), name)
                                             : std::nullopt;
}

std::string segment_text(const std::filesystem::path& folder, const std::string& name) {
  return text_of_stored(folder, name, stored_segment(folder, name));
}

std::optional<std::string> sound_stored_segment(const std::filesystem::path& folder,
                                                const std::string& name) try {
  std::string stored = stored_segment(folder, name);
  text_of_stored(folder, name, stored);
  return stored;
} catch (const Failure&) {
  return std::nullopt;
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
