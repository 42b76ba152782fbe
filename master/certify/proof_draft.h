// A certificate in the making, on disk: its finished segments, its needs and its checkpoint. The
// checkpoint names only what is durable, and nothing that it names is removed before the next.
#pragma once

#include <deque>
#include <future>

#include "common/base/log.h"
#include "master/certify/certificate_place.h"
#include "master/certify/need_levels.h"
#include "master/certify/open_segment.h"
#include "master/certify/segment_places.h"

namespace sprouts {

class ProofDraft {
 public:
  // It has a folder of its own in `work`, named for the claim and the form. `tick` may throw.
  ProofDraft(const CertificatePlace& place, std::string claim_line,
             const std::filesystem::path& work, std::size_t memory_bytes,
             std::function<void()> tick);

  // Goes on from the checkpoint, or else starts empty and returns false.
  bool resume(const Log& log);
  // Before the first need: offers the lines of an earlier result in the same folder of segments.
  void share(const std::filesystem::path& manifest, const Log& log);

  NeedLevels& levels() { return levels_; }
  const ProofState& state() const { return state_; }
  std::uint64_t lines() const { return closed_lines_ + segment_.lines(); }

  // Takes the lines that meet some needs of the heaviest level, and the needs that they cite.
  void add(std::string lines, std::string_view met, std::uint64_t exact_facts,
           std::string_view cited, std::uint32_t origin);
  // Returns once every line so far is in a segment of the state.
  void close_segments();
  bool is_between_segments() const { return segment_.empty(); }
  // `handed_out` are the needs that have left the levels and were not met.
  void save(std::string handed_out);
  // Publishes it, and removes the draft.
  Published finish();

 private:
  bool is_whole(const std::optional<SegmentPlaces>& places);
  OpenSegment new_segment() const;
  bool segment_is_full() const;
  void close_segment(std::size_t most_pending);
  void remove() const;

  const CertificatePlace& place_;
  const std::string claim_line_;
  const bool misere_;
  const std::size_t memory_bytes_;
  std::function<void()> tick_;
  const std::filesystem::path folder_;
  const std::filesystem::path drafts_;  // On the file system that the segments will stay on.
  ProofState state_;
  NeedLevels levels_;
  OpenSegment segment_;
  std::uint64_t closed_lines_ = 0;
  std::deque<std::future<SegmentRecord>> pending_;  // Being written, by threads of their own.
};

}  // namespace sprouts
