// Keep what a network has worked out. A newcomer takes the place of whatever is in its slot. A tag
// of 32 or 64 bits names an entry, which is enough for what only orders a search.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>

#include "common/base/page_array.h"
#include "common/base/slots_in_use.h"

namespace sprouts::plane {

// Never that of an empty slot.
inline std::uint64_t tag_of(std::uint64_t hash) { return hash | 1; }

// About whole lands. A search meets each again, beside other heaps and under other parents.
//
// Threads share it without a lock: a slot's tag is the sum of its bits, so a slot that is half
// written is a miss. It is never cleared, so a hash must also say which network has guessed.
template <typename Guess>
class GuessCache {
 public:
  explicit GuessCache(std::size_t max_bytes) : use_(max_bytes, sizeof(Slot)), slots_(use_.most()) {
    slots_.expect(slots_.size());
  }

  void prefetch(std::uint64_t hash) const { __builtin_prefetch(&slots_[use_.slot_of(hash)]); }
  template <typename Make>
  Guess find_or(std::uint64_t hash, Make make) {
    Slot& slot = slots_[use_.slot_of(hash)];
    const auto tag = static_cast<std::uint32_t>(tag_of(hash));
    Words words;
    for (std::size_t at = 0; at < kWords; ++at)
      words[at] = std::atomic_ref(slot.words[at]).load(std::memory_order_relaxed);
    if (sum_of(words) == tag) return std::bit_cast<Entry>(words).guess;

    Entry entry{make(), {}};
    entry.balance.back() = tag ^ sum_of(std::bit_cast<Words>(entry));
    words = std::bit_cast<Words>(entry);
    for (std::size_t at = 0; at < kWords; ++at)
      std::atomic_ref(slot.words[at]).store(words[at], std::memory_order_relaxed);
    use_.note_put(hash);
    return entry.guess;
  }

 private:
  static constexpr std::size_t kBytes = std::bit_ceil(sizeof(Guess) + sizeof(std::uint32_t));
  static constexpr std::size_t kWords = kBytes / sizeof(std::uint64_t);
  using Words = std::array<std::uint64_t, kWords>;

  struct Entry {
    Guess guess;
    std::array<std::uint32_t, (kBytes - sizeof(Guess)) / sizeof(std::uint32_t)> balance;
  };
  static_assert(sizeof(Guess) % sizeof(std::uint32_t) == 0, "padding would spoil the sum");
  struct alignas(kBytes) Slot {
    Words words;
  };

  static std::uint32_t sum_of(const Words& words) {
    std::uint64_t sum = 0;
    for (const std::uint64_t word : words) sum ^= word;
    return static_cast<std::uint32_t>(sum ^ sum >> 32);
  }

  SlotsInUse use_;
  PageArray<Slot> slots_;
};

// About regions, ports and branches, for one thread.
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
    use_.note_put(hash);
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
