#include "common/checker/format_2/manifest.h"

#include <iomanip>
#include <set>

#include "common/checker/kernel/line.h"

namespace sprouts::checker {
namespace {

constexpr std::string_view kManifestHeader = "sprouts-certificate 2\n";
constexpr std::string_view kSegmentMark = "\nbegin\n";
constexpr std::uint64_t kSegmentWindowBytes = 9 << 20;

std::filesystem::path manifest_in(const std::filesystem::path& path) {
  std::error_code error;
  if (!std::filesystem::is_directory(path, error)) return path;
  expect(std::filesystem::exists(path / "manifest", error),
         "this folder has no manifest, so it is not a finished certificate");
  return path / "manifest";
}

std::string sha256_of(std::string_view text) {
  Digester digester;
  digester.add(text);
  return digester.finish();
}

void require_room(std::size_t bytes, std::size_t max_bytes) {
  expect(bytes <= max_bytes, "a segment or the manifest needs more memory; raise --memory");
}

}  // namespace

bool Manifest::is_at(const std::string& path) try {
  if (manifest_in(path) != path) return true;
  TextFile file(path, UINT64_MAX);
  std::string text;
  while (text.size() < kManifestHeader.size() && file.append_to(text)) continue;
  return text.starts_with(kManifestHeader);
} catch (const Refusal&) {
  std::error_code error;
  return std::filesystem::is_directory(path, error);
}

Manifest::Manifest(const std::string& path, std::size_t max_bytes)
    : path_(manifest_in(path)),
      max_bytes_(max_bytes),
      file_(path_, kSegmentWindowBytes + max_bytes) {
  std::string text;
  one_file_ = more_in_file_ = read_until(0, text);
  sha256_ = sha256_of(text);
  std::string_view rest = text;
  expect(take_prefix(rest, kManifestHeader), "expected \"sprouts-certificate 2\"");
  expect(text.ends_with('\n'), "the manifest is cut off");
  claim_line_ = take_until(rest, "\n");
  if (!claim_line_.starts_with("claim ") || claim_line_.find(';') != std::string::npos) {
    throw Refusal(Refusal::kUnreadable, "expected a claim", 2);
  }
  while (!rest.empty()) {
    std::string_view line = take_until(rest, "\n");
    if (!take_prefix(line, "segment ") || line.size() != 64 ||
        line.find_first_not_of("0123456789abcdef") != line.npos) {
      throw Refusal(Refusal::kUnreadable, "expected \"segment\" and a SHA-256", names_.size() + 3);
    }
    names_.emplace_back(line);
  }
  if (!one_file_) read_pack_index();
}

void Manifest::read_pack_index() {
  const std::set<std::string_view> named(names_.begin(), names_.end());
  std::ifstream index(path_.parent_path() / "segments.index");
  std::string name;
  FilePart part;
  for (int pack = 0; index >> std::setw(65) >> name >> pack >> part.offset >> part.bytes;) {
    if (named.contains(name))
      packed_[name] = {path_.parent_path() / ("segments-" + std::to_string(pack) + ".pack"), part};
  }
}

// Takes the lines before the mark, or all that are left. The newline that ends the mark stays
// pending, so that an empty segment is found too. Returns whether there was a mark.
bool Manifest::read_until(std::size_t from, std::string& text) {
  const std::string_view mark = kSegmentMark;
  std::size_t end = pending_.find(mark);
  while (end == std::string::npos) {
    require_room(pending_.size(), max_bytes_);
    const std::size_t searched = pending_.size() - std::min(pending_.size(), mark.size());
    if (!file_.append_to(pending_)) {
      text.assign(pending_, from);
      return false;
    }
    end = pending_.find(mark, searched);
  }
  text.assign(pending_, from, end + 1 - from);
  pending_.erase(0, end + mark.size() - 1);
  return true;
}

Manifest::Place Manifest::place_of(std::size_t segment) const {
  if (const auto found = packed_.find(names_[segment]); found != packed_.end())
    return found->second;
  return {path_.parent_path() / "segments" / (names_[segment] + ".zst"), {}};
}

std::uint64_t Manifest::stored_bytes() const {
  const auto size_of = [](const Place& place) -> std::uint64_t {
    std::error_code error;
    const std::uint64_t size = std::filesystem::file_size(place.file, error);
    return error ? 0 : std::min(size, place.part.bytes);
  };
  std::uint64_t bytes = size_of({path_, {}});
  for (std::size_t s = 0; s < names_.size() && !one_file_; ++s) bytes += size_of(place_of(s));
  return bytes;
}

bool Manifest::next(SegmentText& segment, const std::function<bool(std::size_t)>& wanted) {
  do {
    const std::scoped_lock lock(mutex_);
    if (handed_out_ == names_.size()) return false;
    segment.index = handed_out_++;
    if (one_file_) {
      // No other thread may go on with a file that has failed.
      require(std::exchange(more_in_file_, false), "it is missing");
      more_in_file_ = read_until(1, segment.text);
      expect(!more_in_file_ || handed_out_ < names_.size(), "one that is not named follows it");
    }
  } while (!wanted(segment.index));
  if (!one_file_) read_file(segment);
  require(sha256_of(segment.text) == names_[segment.index],
          "its text has another SHA-256 than the manifest gives");
  expect(segment.text.empty() || segment.text.ends_with('\n'), "its last line has no end");
  return true;
}

void Manifest::read_file(SegmentText& segment) const {
  std::error_code error;
  const Place place = place_of(segment.index);
  require(std::filesystem::exists(place.file, error) || error, "it is missing");
  TextFile file(place.file, kSegmentWindowBytes + max_bytes_, place.part);
  segment.text.clear();
  while (file.append_to(segment.text)) require_room(segment.text.size(), max_bytes_);
}

}  // namespace sprouts::checker
