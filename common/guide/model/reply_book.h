// The costliest replies of the proofs that a model of version 1 has studied. A search follows them
// as it does an outline. A model keeps its book when it learns, and gets no new one.
#pragma once

#include <algorithm>
#include <bitset>
#include <optional>
#include <span>
#include <vector>

#include "common/game/key.h"
#include "common/game/position.h"

namespace sprouts {

class ReplyBook {
 public:
  static constexpr std::size_t kMostEntries = std::size_t{1} << 17;

  // From the top: most of a land's fingerprint, the first start whose proof took it, its nimber.
  using Entry = std::uint64_t;
  static Entry entry_of(Fingerprint land, int start, Nimber nimber) {
    return (land.high & ~kValueBits) | static_cast<Entry>(start) << kStartShift |
           (nimber & kNimberBits);
  }

  static int start_of(Entry entry) { return static_cast<int>((entry & kValueBits) >> kStartShift); }

  ReplyBook() = default;
  // Of several entries for a land, that of the first start counts.
  explicit ReplyBook(std::vector<Entry> entries) : entries_(std::move(entries)) {
    if (!std::ranges::is_sorted(entries_)) std::ranges::sort(entries_);
    entries_.erase(std::unique(entries_.begin(), entries_.end(), same_land), entries_.end());
    for (const Entry entry : entries_) {
      filter_[entry >> kFilterShift] = true;
      least_start_ = std::min(least_start_, start_of(entry));
    }
  }

  std::span<const Entry> entries() const { return entries_; }
  // Replies of starts beyond `reach` are left out: they rest on large proofs that are not at hand.
  std::optional<Nimber> find(Fingerprint land, int reach) const {
    if (reach < least_start_ || !filter_[land.high >> kFilterShift]) return std::nullopt;
    const auto entry = std::ranges::lower_bound(entries_, entry_of(land, 0, 0));
    if (entry == entries_.end() || !same_land(*entry, land.high) || start_of(*entry) > reach)
      return std::nullopt;
    return static_cast<Nimber>(*entry & kNimberBits);
  }

 private:
  static bool same_land(Entry one, Entry other) { return (one ^ other) <= kValueBits; }

  static constexpr int kStartShift = 5;
  static constexpr Entry kNimberBits = (1 << kStartShift) - 1;
  static constexpr Entry kValueBits = (256 << kStartShift) - 1;
  static constexpr int kFilterShift = 64 - 20;

  std::vector<Entry> entries_;
  int least_start_ = kMaxSpots;
  // Nearly every land that a search asks about is absent.
  std::bitset<std::size_t{1} << (64 - kFilterShift)> filter_;
};

}  // namespace sprouts
