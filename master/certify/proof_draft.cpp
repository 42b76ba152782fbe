#include "master/certify/proof_draft.h"

#include "common/base/text.h"
#include "common/game/games.h"
#include "common/io/files.h"
#include "common/io/output_file.h"
#include "common/io/sha256.h"
#include "common/proof/certificate_line.h"
#include "common/proof/certificate_reader.h"
#include "master/certify/draft_status.h"
#include "master/store/store_files.h"

namespace sprouts {
namespace {

// Segments grow with the proof: small ones share out evenly, and large ones are given less.
constexpr std::uint64_t kLeastSegmentLines = 1 << 13;
constexpr std::uint64_t kMostSegmentLines = 1 << 16;
constexpr std::uint64_t kMostSegmentBytes = 3 << 20;
// The proofs of lemmas overlap, and a checker shares that work only within a segment.
constexpr std::uint64_t kSegmentLemmas = 4096;
constexpr std::size_t kPendingSegmentBytes = 64 << 20;  // Of the cap, for each.
constexpr std::size_t kMostPendingSegments = 8;

std::string proof_draft_name(const CertificatePlace& place, const std::string& claim_line) {
  const std::string form =
      std::to_string(place.format()) + (place.segment_folder().empty() ? "" : "/");
  return sha256_of_bytes(claim_line + ' ' + form).substr(0, 16);
}

}  // namespace

ProofDraft::ProofDraft(const CertificatePlace& place, std::string claim_line,
                       const std::filesystem::path& work, std::size_t memory_bytes,
                       std::function<void()> tick)
    : place_(place),
      claim_line_(std::move(claim_line)),
      misere_(claim_line_.find(" misere ") != std::string::npos),
      memory_bytes_(memory_bytes),
      tick_(std::move(tick)),
      folder_(work / proof_draft_name(place, claim_line_)),
      drafts_(place.segment_folder().empty()
                  ? folder_
                  : place.segment_folder() / ("unfinished-" + folder_.filename().string())),
      levels_(folder_, memory_bytes_ / 2, state_, tick_),
      segment_(new_segment()) {}

bool ProofDraft::resume(const Log& log) {
  std::optional<SegmentPlaces> places;
  if (drafts_ != folder_) places.emplace(folder_ / kDraftPlaces, drafts_);
  if (const std::optional<std::string> bytes = read_file(folder_ / kDraftCheckpoint)) {
    const std::optional<ProofState> saved = decode_proof_state(*bytes);
    state_ = saved.value_or(ProofState());
    if (places && !places->are_listed() && !state_.own.empty() && !path_exists(drafts_)) {
      throw Failure(ExitCode::kBadInput,
                    "an earlier version began this certificate in another folder, and did not note "
                    "which. Move that folder to this place, or delete " +
                        printable(folder_.string()) + " to start again");
    }
    if (places) places->enter();
    if (saved && is_whole(places)) {
      closed_lines_ = state_.own_lines();
      if (places) places->leave_earlier();
      return true;
    }
    log.warning("parts of the unfinished certificate are missing or damaged, so it starts again");
  }
  remove();
  make_folders(folder_);
  if (places) {
    places->enter();
    places->leave_earlier();
  }
  write_file(folder_ / kDraftClaim, claim_line_.substr(claim_line_.find(' ') + 1));
  state_ = {};
  return false;
}

bool ProofDraft::is_whole(const std::optional<SegmentPlaces>& places) {
  const auto is_there = [&](const SegmentRecord& segment) {
    tick_();
    return places ? places->gather(segment.name, tick_)
                  : read_segment(drafts_, segment.name).has_value();
  };
  return levels_.are_whole() && std::ranges::all_of(state_.own, is_there) &&
         std::ranges::all_of(state_.shared, is_there);
}

void ProofDraft::share(const std::filesystem::path& manifest, const Log& log) {
  const std::optional<SegmentList> list = read_manifest(manifest);
  std::map<std::string, SegmentRecord> offered;
  for (const SegmentRecord& segment : state_.shared) offered.emplace(segment.name, segment);
  const std::size_t first = state_.shared.size();
  Games games(memory_bytes_ / 4);
  for (const std::string& name : list ? list->names : std::vector<std::string>()) {
    if (const auto known = offered.find(name); known != offered.end()) {
      state_.shared.emplace_back(known->second).first = first;
      continue;
    }
    tick_();
    const std::optional<std::string> text = read_segment(place_.segment_folder(), name);
    // Those before it stand without it.
    if (!text) return log.warning(printable(manifest.string()) + " has lost its segment " + name);
    SegmentRecord segment{name};
    segment.first = first;
    segment.bytes = place_of_segment(place_.segment_folder(), name).value().bytes;
    for (std::string_view rest = *text; !rest.empty();) {
      std::optional<Need> line = proved_by(take_until(rest, '\n'));
      if (!line) continue;
      ++segment.lines;
      Sum sum;
      // With its key, an exact fact can be preferred as a reply.
      if (line->knowledge.exact() && !line->is_lemma()) {
        ++segment.exact_facts;
        sum = games.encode(read_position(line->text), misere_ ? Play::kMisere : Play::kNormal);
        if (sum.lands.size() == 1 && sum.heap == 0) line->land = sum.lands[0];
      }
      levels_.offer(*line, state_.shared.size());
    }
    state_.shared.push_back(std::move(segment));
  }
}

void ProofDraft::add(std::string lines, std::string_view met, std::uint64_t exact_facts,
                     std::string_view cited, std::uint32_t origin) {
  segment_.add(std::move(lines), met, exact_facts);
  while (std::optional<Need> need = Need::take(cited)) {
    if (place_.format() == 1 && need->is_lemma() && need->text.substr(6) == kCancellation) continue;
    if (!segment_.cite(*need)) continue;
    const int weight = weight_of(need->text);
    if (weight >= levels_.weight()) {
      throw Failure(ExitCode::kInternal,
                    "a move to " + std::string(need->text) + " has not lowered the lives");
    }
    need->origin = origin;
    levels_.add(*need, weight);
  }
  if (segment_is_full())
    close_segment(std::min(memory_bytes_ / kPendingSegmentBytes, kMostPendingSegments));
}

bool ProofDraft::segment_is_full() const {
  if (levels_.weight() == 0) return segment_.lines() >= kSegmentLemmas;
  return segment_.bytes() >= std::min<std::uint64_t>(memory_bytes_ / 16, kMostSegmentBytes) ||
         segment_.lines_with_given() >=
             std::clamp(closed_lines_ / 8, kLeastSegmentLines, kMostSegmentLines);
}

OpenSegment ProofDraft::new_segment() const {
  return {place_.format(), misere_, std::min<std::size_t>(memory_bytes_ / 16, 4 << 20)};
}

void ProofDraft::close_segments() { close_segment(0); }

// The master would otherwise spend half of its time here, and wait for the disk.
void ProofDraft::close_segment(std::size_t most_pending) {
  const auto write = [folder = drafts_](const OpenSegment& segment) {
    const std::string text = segment.text();
    SegmentRecord record{sha256_of_bytes(text), segment.lines(), segment.exact_facts()};
    OutputFile file(segment_file(folder, record.name), Replacement::of_private_file());
    file.write(text);
    record.bytes = file.commit();
    return record;
  };
  closed_lines_ += segment_.lines();
  OpenSegment full = std::exchange(segment_, new_segment());
  // Where no thread can be started, the segment is written when it is waited for.
  const std::launch policy =
      most_pending > 0 ? std::launch::async | std::launch::deferred : std::launch::deferred;
  if (!full.empty()) pending_.push_back(std::async(policy, write, std::move(full)));
  for (; pending_.size() > most_pending; pending_.pop_front())
    state_.own.push_back(pending_.front().get());
}

void ProofDraft::save(std::string handed_out) {
  close_segments();
  levels_.sync();
  for (const std::filesystem::path& folder : {drafts_, folder_}) sync_path(folder);
  state_.handed_out = std::move(handed_out);
  OutputFile file(folder_ / kDraftCheckpoint, Replacement::of_private_file());
  file.write(encode_proof_state(state_));
  file.commit();
  sync_path(folder_);
  levels_.remove_finished();
}

Published ProofDraft::finish() {
  assert(segment_.empty() && pending_.empty() && levels_.empty());
  Published published = place_.publish(claim_line_, state_.segments(), drafts_, tick_);
  remove();
  rmdir(folder_.parent_path().c_str());  // Unless another draft is in it.
  return published;
}

void ProofDraft::remove() const {
  remove_path(folder_);
  remove_path(drafts_);
}

}  // namespace sprouts
