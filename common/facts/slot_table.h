// A bounded hash table from fingerprints to small values, at twelve bytes a slot. The top bits of a
// value are the effort that it cost. When a block of slots is full, its cheapest entry gives way.
//
// A slot holds its key's `high` word, and as many bits of `low` as the value leaves of 32. Other
// bits of `low` choose the block, so the slot need not hold them, except while the table may grow.
// A look-up compares 16 slots at most. So with values of 29 bits it confuses two keys with a chance
// below 16 / 2^67 = 1.1 * 10^-19, however large the table. Certificates do not rest on that.
//
// Threads read and write without locks. A slot's key is mixed with its value, so a slot torn by a
// race holds a random key: a race can lose an entry but never invent one.
#pragma once

#include <atomic>
#include <cstdint>

#include "common/base/page_array.h"
#include "common/game/key.h"

namespace sprouts {

class SlotTable {
 public:
  static constexpr std::size_t kSlotBytes = 12;

  struct Values {
    int bits = 32;
    int effort_shift = 27;
  };

  SlotTable(std::size_t max_bytes, Values values);

  // 0 if absent.
  std::uint32_t find(Fingerprint key) const {
    const Word* block = block_of(key);
    for (std::size_t step = 0; step < kBlockSlots; ++step) {
      const Word* slot = slot_of(block, key, step);
      const Word tagged = load(slot[0]);
      if (tagged == 0) break;
      if (holds(slot, tagged, key)) return tagged & value_mask_;
    }
    return 0;
  }
  void prefetch(Fingerprint key) const {
    const Word* slot = slot_of(block_of(key), key, 0);
    __builtin_prefetch(slot);
    __builtin_prefetch(slot + 2 * slot_words_ - 1);
  }
  // The value must not be 0.
  void put(Fingerprint key, std::uint32_t value);

  // Calls visit(the key's `high` word, the value).
  template <typename Visit>
  void for_each(Visit visit) const {
    for (std::size_t index = 0; index < blocks_ * kBlockSlots; ++index) {
      const Word* slot = &words_[index * slot_words_];
      if (const Word tagged = load(slot[0]); tagged != 0)
        visit(high_of(slot, tagged), tagged & value_mask_);
    }
  }

  bool wants_to_grow() const { return may_grow() && size() * 5 > blocks_ * kBlockSlots * 2; }
  // Doubles in place. Must run alone.
  void grow();
  // Both are sampled.
  std::size_t size() const { return counts_->size.load(std::memory_order_relaxed); }
  std::uint64_t evictions() const { return counts_->evictions.load(std::memory_order_relaxed); }
  std::size_t capacity() const { return max_blocks_ * kBlockSlots; }

 private:
  // A slot's words: the value under a tag, the mixed `high` in halves, and, while the table may
  // grow, the bits that choose the block.
  using Word = std::uint32_t;
  static constexpr std::size_t kBlockSlots = 16;

  struct alignas(64) Counts {
    std::atomic<std::size_t> size = 0;
    std::atomic<std::uint64_t> evictions = 0;
  };

  static Word load(const Word& word) { return __atomic_load_n(&word, __ATOMIC_RELAXED); }
  // Each half differs for any two values.
  static std::uint64_t mix(Word tagged) {
    return std::uint64_t{tagged * 0x9e3779b9U} << 32 | std::uint64_t{tagged * 0x85ebca6bU};
  }
  static std::uint64_t high_of(const Word* slot, Word tagged) {
    return (std::uint64_t{load(slot[2])} << 32 | load(slot[1])) ^ mix(tagged);
  }
  Word tag_of(Fingerprint key) const { return static_cast<Word>(key.low) & ~value_mask_; }
  bool holds(const Word* slot, Word tagged, Fingerprint key) const {
    return high_of(slot, tagged) == key.high && (tagged & ~value_mask_) == tag_of(key);
  }
  std::size_t index_of(Fingerprint key) const { return (key.low >> 32) * blocks_ >> 32; }
  Word* block_of(Fingerprint key) const {
    return &words_[index_of(key) * kBlockSlots * slot_words_];
  }
  template <typename Pointer>
  Pointer slot_of(Pointer block, Fingerprint key, std::size_t step) const {
    return block + ((key.high >> 60) + step) % kBlockSlots * slot_words_;
  }
  bool may_grow() const { return blocks_ < max_blocks_; }
  void set_blocks(std::size_t blocks);

  enum class Placed : std::uint8_t { kInEmptySlot, kInOwnSlot, kByEviction };
  Placed place(Fingerprint key, std::uint32_t value);

  Word value_mask_;
  int effort_shift_;
  std::size_t max_blocks_;
  std::size_t blocks_ = 0;
  std::size_t slot_words_ = 0;
  PageArray<Word> words_;
  std::unique_ptr<Counts> counts_ = std::make_unique<Counts>();
};

}  // namespace sprouts
