// Keep what a network has worked out. A newcomer takes the place of whatever is in its slot. A tag
// of 32 or 64 bits names an entry, which is enough for what only orders a search.
#pragma once

#include <algorithm>
#include <bit>

#include "common/base/page_array.h"
#include "common/base/slots_in_use.h"

namespace sprouts::plane {

// Never that of an empty slot.
inline std::uint64_t tag_of(std::uint64_t hash) { return hash | 1; }

// About whole lands. A search meets each again, beside other heaps and under other parents.
template <typename Guess>
class GuessCache {
 public:
  explicit GuessCache(std::size_t max_bytes) : use_(max_bytes, sizeof(Slot)), slots_(use_.most()) {
    slots_.expect(slots_.size());
  }

  void prefetch(std::uint64_t hash) const { __builtin_prefetch(&slots_[use_.slot_of(hash)]); }
  // Valid until the next call.
  template <typename Make>
  const Guess& find_or(std::uint64_t hash, Make make) {
    Slot& slot = slots_[use_.slot_of(hash)];
    const auto tag = static_cast<std::uint32_t>(tag_of(hash));
    if (slot.tag != tag) {
      slot = {tag, make()};
      use_.note_put();
    }
    return slot.guess;
  }
  void clear() { std::fill_n(slots_.data(), use_.count(), Slot{}); }

 private:
  struct alignas(std::bit_ceil(sizeof(Guess) + sizeof(std::uint32_t))) Slot {
    std::uint32_t tag;
    Guess guess;
  };

  SlotsInUse use_;
  PageArray<Slot> slots_;
};

// About regions, ports and branches.
template <typename Row>
class RowCacheOf {
 public:
  explicit RowCacheOf(std::size_t max_bytes)
      : use_(max_bytes, sizeof(Row)), tags_(use_.most()), rows_(use_.most()) {
    rows_.expect(rows_.size());
  }

  void prefetch(std::uint64_t hash) const {
    constexpr std::size_t kPerLine = 64 / sizeof(typename Row::value_type);
    __builtin_prefetch(&tags_[use_.slot_of(hash)]);
    for (std::size_t at = 0; at < std::tuple_size_v<Row>; at += kPerLine)
      __builtin_prefetch(&rows_[use_.slot_of(hash)][at]);
  }
  // Valid until the next put.
  const Row* find(std::uint64_t hash) const {
    return tags_[use_.slot_of(hash)] == tag_of(hash) ? &rows_[use_.slot_of(hash)] : nullptr;
  }
  Row& put(std::uint64_t hash) {
    use_.note_put();
    tags_[use_.slot_of(hash)] = tag_of(hash);
    return rows_[use_.slot_of(hash)];
  }
  void clear() { std::fill_n(tags_.data(), use_.count(), 0); }

 private:
  SlotsInUse use_;
  PageArray<std::uint64_t> tags_;
  PageArray<Row> rows_;
};

}  // namespace sprouts::plane
