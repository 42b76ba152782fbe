#include "master/bundle/bundle.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/file.h>

#include <algorithm>
#include <map>
#include <set>

#include "common/io/compressor.h"
#include "common/io/draft_file.h"
#include "common/io/files.h"
#include "common/io/sha256.h"
#include "common/io/system_fault.h"
#include "common/proof/certificate_reader.h"
#include "master/bundle/checker_archive.h"
#include "master/store/store_files.h"

namespace sprouts {
namespace {

namespace fs = std::filesystem;

constexpr const char* kSumsFile = "SHA256SUMS";
// Says what an unfinished bundle is of. Its writer holds a lock on it.
constexpr const char* kPlanFile = "unfinished-bundle";
// The sums, the index, the checker and the three texts.
constexpr std::size_t kOtherFiles = 6;
// A stop loses the pack in hand.
constexpr std::uint64_t kLeastPackBytes = std::uint64_t{256} << 20;

Failure lost_proof(const BundledResult& result) {
  return {ExitCode::kBadInput,
          fmt::format("the checked proof of {} is no longer whole at {}; `sprouts campaign "
                      "--check` makes and checks it again",
                      result.claim, in_quotes(result.entry.certificate))};
}

class BundleWriter {
 public:
  BundleWriter(const BundleContent& content, fs::path folder,
               const std::function<void(std::uint64_t)>& tick)
      : content_(content), folder_(std::move(folder)), tick_(tick) {}

  // Whether the folder has these proofs, and all of it is as it was written.
  bool is_finished() {
    const std::string sums = read_file(folder_ / kSumsFile).value_or("");
    for (const std::string& name : names_in(folder_)) {
      if (name != kSumsFile && fs::is_regular_file(folder_ / name)) list(name);
    }
    const auto is_listed = [&](const BundledResult& result) {
      return sums.find(sum_line(result.entry.certificate_sha256, result.file)) != sums.npos;
    };
    bytes_ += sums.size();
    return sums == sums_text() && std::ranges::all_of(content_.results, is_listed) &&
           read_file(folder_ / "CITATION.cff") == bundle_citation(content_);
  }

  void write() {
    for (const BundledResult& result : content_.results) copy_certificate(result);
    pack_segments();
    put("README.md", bundle_readme(content_));
    put("provenance.json", bundle_provenance(content_));
    put("CITATION.cff", bundle_citation(content_));
    put("checker.tar.gz", checker_archive());
    put(kSumsFile, sums_text());
  }

  std::uint64_t bytes() const { return bytes_; }

 private:
  struct Segment {
    const BundledResult* owner;
    std::string name;
    std::uint64_t bytes;
  };

  static std::string sum_line(const std::string& sum, const std::string& name) {
    return sum + "  " + name + '\n';
  }
  static fs::path segments_of(const BundledResult& result) {
    return fs::path(result.entry.certificate).parent_path() / kSegmentFolder;
  }

  std::string sums_text() const {
    std::string text;
    for (const auto& [name, sum] : sums_) text += sum_line(sum, name);
    return text;
  }

  // The sum is of what the disk gives back.
  void list(const std::string& name) {
    sums_[name] = sha256_of_file(folder_ / name, [&] {
                    tick_(bytes_);
                    return false;
                  }).value();
    bytes_ += fs::file_size(folder_ / name);
  }

  void put(const std::string& name, std::string_view text) {
    write_file(folder_ / name, text);
    sync_path(folder_ / name);
    list(name);
  }

  void copy_certificate(const BundledResult& result) {
    if (path_exists(folder_ / result.file)) {
      list(result.file);
      if (sums_[result.file] == result.entry.certificate_sha256) return;
      bytes_ -= fs::file_size(folder_ / result.file);
      remove_path(folder_ / result.file);
    }
    if (!copy_and_sync(result.entry.certificate, folder_ / result.file, [&] { tick_(bytes_); }))
      throw lost_proof(result);
    list(result.file);
    if (sums_[result.file] != result.entry.certificate_sha256) throw lost_proof(result);
  }

  std::vector<Segment> distinct_segments() const {
    std::vector<Segment> segments;
    std::set<std::string_view> seen;
    for (const BundledResult& result : content_.results) {
      if (!result.manifest) continue;
      for (const std::string& name : result.manifest->names) {
        if (!seen.insert(name).second) continue;
        const std::optional<SegmentPlace> place = place_of_segment(segments_of(result), name);
        if (!place) throw lost_proof(result);
        segments.push_back({&result, name, place->bytes});
      }
    }
    return segments;
  }

  // One that an earlier run has finished stays.
  void write_pack(const fs::path& file, std::span<const Segment> segments, std::uint64_t bytes) {
    if (path_exists(file) && fs::file_size(file) == bytes) return;
    DraftFile draft(file);
    const auto require = [&](bool done) {
      if (const int error = errno; !done) throw system_fault("write " + file.string(), error);
    };
    require(draft.descriptor().is_open());
    std::uint64_t written = 0;
    for (const Segment& segment : segments) {
      const std::optional<std::string> stored =
          sound_stored_segment(segments_of(*segment.owner), segment.name);
      if (!stored || stored->size() != segment.bytes) throw lost_proof(*segment.owner);
      require(draft.descriptor().write(*stored));
      tick_(bytes_ + (written += segment.bytes));
    }
    require(draft.commit());
  }

  void pack_segments() {
    const std::vector<Segment> segments = distinct_segments();
    if (segments.empty()) return;
    std::uint64_t all_bytes = 0;
    for (const Segment& segment : segments) all_bytes += segment.bytes;
    const std::size_t most_packs = kMostBundleFiles - kOtherFiles - content_.results.size();
    const std::uint64_t pack_bytes = std::max(kLeastPackBytes, all_bytes / most_packs + 1);
    std::set<std::string> index;
    std::size_t packs = 0;
    for (std::span<const Segment> rest = segments; !rest.empty(); ++packs) {
      std::size_t count = 0;
      std::uint64_t offset = 0;
      for (; count < rest.size() && offset < pack_bytes; offset += rest[count++].bytes)
        index.insert(pack_index_line(rest[count].name, packs, offset, rest[count].bytes));
      write_pack(folder_ / pack_name(packs), rest.first(count), offset);
      list(pack_name(packs));
      rest = rest.subspan(count);
    }
    assert(packs <= most_packs);
    put(kPackIndex, fmt::format("{}", fmt::join(index, "")));
  }

  const BundleContent& content_;
  const fs::path folder_;
  const std::function<void(std::uint64_t)>& tick_;
  std::map<std::string, std::string> sums_;
  std::uint64_t bytes_ = 0;
};

// Returns the lock. What an unfinished bundle of other proofs holds is dropped.
Descriptor enter_draft(const fs::path& draft, const BundleContent& content) {
  std::string plan;
  for (const BundledResult& result : content.results) plan += result.entry.certificate_sha256;
  const std::vector<std::string> names = names_in(draft);
  if (!names.empty() && !path_exists(draft / kPlanFile) && !path_exists(draft / kSumsFile))
    throw Failure(ExitCode::kBadInput, in_quotes(draft.string()) + " is in the way; move it");
  make_folders(draft);
  Descriptor lock(draft / kPlanFile, O_RDWR | O_CREAT);
  if (flock(lock.id(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    throw Failure(ExitCode::kStorage, "another run is writing " + in_quotes(draft.string()));
  if (read_file(draft / kPlanFile) == plan) return lock;
  for (const std::string& name : names) {
    if (name != kPlanFile) remove_path(draft / name);
  }
  write_file(draft / kPlanFile, plan);
  return lock;
}

}  // namespace

std::vector<BundledResult> results_to_bundle(const Store& store, const Series& series,
                                             std::span<const int> starts) {
  if (starts.size() >= kMostBundleFiles - kOtherFiles) {
    throw Failure(ExitCode::kBadInput,
                  fmt::format("a bundle has at most {} files, and so at most {} results",
                              kMostBundleFiles, kMostBundleFiles - kOtherFiles - 1));
  }
  const std::vector<LedgerEntry> ledger = read_ledger(store, series.genus, series.misere);
  std::vector<BundledResult> results;
  for (const int spots : starts) {
    const auto entry = std::ranges::find(ledger, spots, &LedgerEntry::spots);
    if (entry == ledger.end() || !entry->accepted()) {
      throw Failure(
          ExitCode::kBadInput,
          fmt::format("{} has not been checked; run `sprouts campaign {}{} --check` first",
                      series.label(spots), spots, series.misere ? " --misere" : ""));
    }
    BundledResult& result = results.emplace_back();
    result = {*entry, series.claim(spots, entry->wins), series.certificate_name(spots, 2),
              read_manifest(entry->certificate), steering_of(store, series.label(spots))};
    if (!path_exists(entry->certificate)) throw lost_proof(result);
    if (result.manifest) continue;
    const fs::path file = entry->certificate;
    const bool packed = content_extension(file) != lower_case(file.extension().string());
    result.file = fs::path(result.file).replace_extension(".cert").string() +
                  (packed ? lower_case(file.extension().string()) : "");
  }
  return results;
}

std::uint64_t write_bundle(const BundleContent& content, const fs::path& given,
                           const std::function<void(std::uint64_t)>& tick) {
  fs::path folder = fs::weakly_canonical(fs::absolute(given));
  if (!folder.has_filename()) folder = folder.parent_path();
  if (fs::exists(folder) && !(fs::is_directory(folder) && names_in(folder).empty())) {
    BundleWriter earlier(content, folder, tick);
    if (fs::is_directory(folder) && path_exists(folder / kSumsFile) && earlier.is_finished())
      return earlier.bytes();
    throw Failure(ExitCode::kBadInput,
                  in_quotes(given.string()) +
                      " exists, and is not this bundle; a bundle needs a new or empty folder");
  }
  const fs::path draft = folder.string() + ".unfinished";
  const Descriptor lock = enter_draft(draft, content);
  BundleWriter writer(content, draft, tick);
  writer.write();
  remove_path(draft / kPlanFile);
  sync_path(draft);
  move_path(draft, folder);
  sync_path(folder.parent_path());
  return writer.bytes();
}

}  // namespace sprouts
