#include "common/checker/format_2/segment_check.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "common/checker/bounded_links.h"
#include "common/checker/format_2/manifest.h"
#include "common/checker/hint_finder/hint_finder.h"
#include "common/checker/receipts.h"

namespace sprouts::checker {
namespace {

// The largest segments that `sprouts certify` writes, and what a thread needs for them.
constexpr std::uint64_t kUsualSegmentText = 7 << 19;
constexpr std::uint64_t kUsualSegmentBytes = 48 << 20;
constexpr std::uint64_t kSegmentSwelling = 12;  // Memory for each byte of a segment's text.
constexpr std::uint64_t kUsualCompression = 10;

class SegmentCheck {
 public:
  explicit SegmentCheck(const Settings& settings)
      : settings_(settings),
        threads_(std::clamp<std::uint64_t>(settings.memory_bytes / 4 * 3 / kUsualSegmentBytes, 1,
                                           settings.threads)),
        thread_bytes_(settings.memory_bytes / 4 * 3 / threads_),
        crew_(threads_),
        manifest_(settings.path, thread_bytes_ / 2),
        misere_(manifest_.claim_line().find(" misere ") != std::string::npos) {
    summary_.claim = manifest_.claim_line().substr(6);
    summary_.misere = misere_;
    summary_.sha256 = manifest_.sha256();
    try {
      holds_claim_ = is_ours(Line(manifest_.claim_line(), misere_));
    } catch (const Refusal& refusal) {
      throw Refusal(refusal.kind, refusal.what(), 2);
    }
  }

  Summary check() {
    if (!settings_.summary_only && !hints_only()) {
      const std::uint64_t bytes = std::max(manifest_.stored_bytes() * kUsualCompression,
                                           manifest_.segments() * kUsualSegmentText);
      links_.emplace(misere_, bytes / settings_.shard_count, settings_);
    }
    if (settings_.hints != nullptr)
      *settings_.hints << "sprouts-hints 2\n" << manifest_.claim_line() << '\n';
    crew_.run([&] { read_segments(); }, [&] { report_progress(); });
    if (links_) links_->check(holds_claim_ ? manifest_.claim_line() : "", summary_.lines());
    return summary_;
  }

 private:
  // Whoever reads the hints of a shard checks its links.
  bool hints_only() const { return settings_.hints != nullptr && settings_.shard_count > 1; }
  bool verifies(std::size_t segment) const {
    return !settings_.summary_only && segment % settings_.shard_count == settings_.shard;
  }

  // Shards may run on different machines, so the hash is one that is the same everywhere.
  bool is_ours(const Line& line) const {
    return settings_.shard_count == 1 ||
           XXH3_64bits(line.subject.data(), line.subject.size()) % settings_.shard_count ==
               settings_.shard;
  }

  void report_progress() {
    const std::scoped_lock lock(mutex_);
    settings_.progress(settings_.summary_only ? "reading" : "checking", summary_.lines(),
                       static_cast<double>(done_) / static_cast<double>(manifest_.segments()));
  }

  void read_segments() {
    Manifest::SegmentText segment;
    LineNumber number = 0;
    try {
      const auto wanted = [this](std::size_t index) { return !hints_only() || verifies(index); };
      for (; !crew_.failed() && manifest_.next(segment, wanted); number = 0) {
        if (verifies(segment.index)) verify_once(segment, number);
        link(segment.text, number);
      }
    } catch (const Refusal& refusal) {
      if (refusal.kind == Refusal::kStorage) throw;
      crew_.fail(segment.index, Refusal(refusal.kind,
                                        std::string(refusal.what()) + ", in segment " +
                                            manifest_.name(segment.index),
                                        number));
    }
  }

  void verify_once(const Manifest::SegmentText& segment, LineNumber& number) const {
    const std::string& receipts = settings_.segment_receipts;
    const std::string& name = manifest_.name(segment.index);
    if (!receipts.empty() && has_segment_receipt(receipts, name, misere_)) return;
    verify(segment.text, number);
    if (!receipts.empty()) write_segment_receipt(receipts, name, misere_);
  }

  void verify(std::string_view text, LineNumber& number) const {
    expect(text.size() * kSegmentSwelling <= thread_bytes_,
           "it needs more memory; raise --memory, or lower --threads");
    HintFinder finder(misere_, thread_bytes_, settings_.hints);
    for (number = 1; !text.empty(); ++number) finder.add(take_until(text, "\n"));
  }

  void link(std::string_view text, LineNumber& number) {
    std::string ours;
    LineCounts counts;
    for (number = 1; !text.empty(); ++number) {
      const std::string_view written = take_until(text, "\n");
      const Line line(written, misere_);
      if (links_ && is_ours(line)) ours.append(written).push_back('\n');
      counts.count(line);
    }
    if (links_) links_->add(ours);
    const std::scoped_lock lock(mutex_);
    summary_.add(counts);
    ++done_;
  }

  const Settings& settings_;
  const std::uint64_t threads_;
  const std::uint64_t thread_bytes_;
  Crew crew_;
  Manifest manifest_;
  const bool misere_;
  bool holds_claim_ = false;
  std::optional<BoundedLinks> links_;

  std::mutex mutex_;  // Guards all below.
  Summary summary_;
  std::size_t done_ = 0;
};

}  // namespace

Summary check_segments(const Settings& settings) { return SegmentCheck(settings).check(); }

}  // namespace sprouts::checker
