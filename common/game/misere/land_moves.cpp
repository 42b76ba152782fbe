#include "common/game/misere/land_moves.h"

#include <algorithm>
#include <cstring>

#include "common/base/bytes.h"
#include "common/base/failure.h"

namespace sprouts::misere {
namespace {

// A larger memo has few more of the lands, and fits no processor's cache.
constexpr std::size_t kMostMemoBytes = std::size_t{32} << 20;
constexpr std::size_t kMostMoveBytes = std::size_t{1} << 31;
using MoveHead = std::uint32_t;

Remains remains_at(const char* move) {
  MoveHead head = 0;
  std::memcpy(&head, move, sizeof head);
  return {{move + sizeof head, head / 2}, head % 2 == 1};
}

std::string_view move_at(const char* move) {
  return {move, sizeof(MoveHead) + remains_at(move).lands.size()};
}

}  // namespace

LandMoves::LandMoves(std::size_t cache_bytes)
    : stand_ins_(cache_bytes / 8 * 3),
      plane_(make_plane_game(cache_bytes / 4)),
      memo_(std::min(cache_bytes / 4, kMostMemoBytes)) {}

void LandMoves::add_land(KeyView land) {
  const StandIn stand_in = stand_ins_.of(land);
  if (replacements_ != nullptr && stand_in.land != land && land != one_move())
    replacements_->push_back({first_child_ + listed_.size(), Key(land), stand_in});
  if (!stand_in.land.empty()) lands_.push_back(stand_in.land);
  one_move_ ^= stand_in.one_move;
}

// Appends the lands that have been added to fresh_.
void LandMoves::write_move(Nimber heap) {
  assert(heap <= 1);
  if (fresh_.size() > kMostMoveBytes)
    throw Failure(ExitCode::kBadInput, "the position is too large: its children exceed 2 GB");
  std::ranges::sort(lands_);
  std::size_t size = 0;
  for (const KeyView land : lands_) size += kLandSizeBytes + land.size();
  const auto head = static_cast<MoveHead>(2 * size + (one_move_ != (heap == 1) ? 1 : 0));
  fresh_.append(reinterpret_cast<const char*>(&head), sizeof head);
  for (const KeyView land : lands_) {
    append_little_endian(fresh_, land.size(), kLandSizeBytes);
    fresh_ += land;
  }
}

Remains LandMoves::encode(const Position& position) {
  const Sum sum = plane_->encode(position);
  first_child_ = 0;
  listed_.clear();
  fresh_.clear();
  lands_.clear();
  one_move_ = false;
  for (const Key& land : sum.lands) add_land(land);
  write_move(sum.heap);
  return remains_at(fresh_.data());
}

void LandMoves::begin(KeyView land, std::size_t first_child) {
  land_ = land;
  first_child_ = first_child;
  kept_ = replacements_ == nullptr ? &memo_[land] : nullptr;
  next_kept_ = 0;
  paused_ = from_plane_ = false;
  listed_.clear();
}

// Batches start small, to stop early, and grow, so that their table look-ups overlap.
void LandMoves::list_kept() {
  const std::size_t count = first_child_ + listed_.size() + 2;
  while (batch_.size() < count && next_kept_ < kept_->moves.size()) {
    listed_.push_back({static_cast<std::uint32_t>(next_kept_), kNotFromPlane});
    batch_.push_back(remains_at(&kept_->moves[next_kept_]));
    next_kept_ += sizeof(MoveHead) + batch_.back().lands.size();
  }
}

// Of a move in fresh_ that is not among the listed ones yet.
bool LandMoves::is_new(std::size_t offset) {
  const auto slot_of = [&](std::size_t at) -> std::uint32_t& {
    const std::string_view move = move_at(&fresh_[at]);
    for (std::size_t index = fingerprint_of(move).high;; ++index) {
      std::uint32_t& slot = seen_[index & (seen_.size() - 1)];
      if (slot == 0 || move_at(&fresh_[slot - 1]) == move) return slot;
    }
  };
  if (2 * listed_.size() >= seen_.size()) {
    seen_.assign(std::bit_ceil(8 * listed_.size() + 256), 0);
    for (const Listed listed : listed_) slot_of(listed.offset) = listed.offset + 1;
  }
  std::uint32_t& slot = slot_of(offset);
  if (slot != 0) return false;
  slot = static_cast<std::uint32_t>(offset + 1);
  return true;
}

void LandMoves::begin_fresh() {
  plane_->begin_moves(land_);
  from_plane_ = true;
  plane_children_ = 0;
  fresh_.clear();
  if (kept_ != nullptr) fresh_.append(kept_->moves.data(), kept_->moves.size());
  seen_.clear();
}

// Returns false if the plane has no more.
bool LandMoves::list_fresh() {
  results_.clear();
  if (!plane_->next_moves(results_)) return false;
  const std::size_t first = listed_.size();
  for (const ChildList::Child& result : results_.children()) {
    lands_.clear();
    one_move_ = false;
    for (const ChildList::Land& land : results_.lands(result)) add_land(results_.key(land));
    const std::size_t offset = fresh_.size();
    write_move(result.heap);
    if (kept_ == nullptr || is_new(offset)) {
      listed_.push_back({static_cast<std::uint32_t>(offset), plane_children_});
    } else {
      fresh_.resize(offset);
    }
    ++plane_children_;
  }
  for (const Listed listed : std::span(listed_).subspan(first))
    batch_.push_back(remains_at(&fresh_[listed.offset]));
  return true;
}

void LandMoves::keep_fresh(bool complete) {
  if (kept_ != nullptr) *kept_ = {memo_.arena().copy(fresh_), complete};
}

bool LandMoves::next() {
  batch_.clear();
  if (kept_ != nullptr && !from_plane_) {
    list_kept();
    if (!batch_.empty()) return true;
    if (kept_->complete) return false;
    if (!listed_.empty() && !std::exchange(paused_, true)) return true;
  }
  if (!from_plane_) begin_fresh();
  if (list_fresh()) return true;
  keep_fresh(true);
  return false;
}

void LandMoves::note_refutation(std::size_t child) {
  if (child < first_child_ || child - first_child_ >= listed_.size()) return;
  const Listed refutation = listed_[child - first_child_];
  listed_.clear();
  if (refutation.plane_child != kNotFromPlane) plane_->note_refutation(refutation.plane_child);
  if (kept_ == nullptr) return;
  if (from_plane_ && !kept_->complete) keep_fresh(false);
  char* const move = &kept_->moves[refutation.offset];
  fresh_ = move_at(move);
  std::copy_backward(kept_->moves.data(), move, move + fresh_.size());
  std::ranges::copy(fresh_, kept_->moves.data());
}

}  // namespace sprouts::misere
