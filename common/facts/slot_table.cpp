#include "common/facts/slot_table.h"

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>

namespace sprouts {
namespace {

constexpr std::size_t kFirstBlocks = 1024;
constexpr std::size_t kMostBlocks = std::size_t{1} << 32;
constexpr std::size_t kFinalWords = SlotTable::kSlotBytes / sizeof(std::uint32_t);
constexpr std::size_t kGrowingWords = kFinalWords + 1;

// How often a table of that many blocks has doubled.
int doublings_to(std::size_t blocks) {
  return static_cast<int>(std::bit_width(blocks / (2 * kFirstBlocks)));
}

// The most blocks within the bound that doubling can end at.
std::size_t final_blocks(std::size_t bound) {
  const std::size_t blocks = std::clamp<std::size_t>(bound, 1, kMostBlocks);
  return blocks >> doublings_to(blocks) << doublings_to(blocks);
}

}  // namespace

SlotTable::SlotTable(std::size_t max_bytes, Values values)
    : value_mask_(~Word{0} >> (32 - values.bits)),
      effort_shift_(values.effort_shift),
      max_blocks_(final_blocks(max_bytes / (kBlockSlots * kSlotBytes))),
      words_(capacity() * kFinalWords) {
  set_blocks(max_blocks_ >> doublings_to(max_blocks_));
  // A child process needs no table, and to map one for it would take long or fail.
  madvise(words_.data(), capacity() * kSlotBytes, MADV_DONTFORK);
}

void SlotTable::set_blocks(std::size_t blocks) {
  blocks_ = blocks;
  slot_words_ = may_grow() ? kGrowingWords : kFinalWords;
  assert(blocks_ * kBlockSlots * slot_words_ <= words_.size());
  words_.expect(blocks_ * kBlockSlots * slot_words_);
}

SlotTable::Placed SlotTable::place(Fingerprint key, std::uint32_t value) {
  Word* block = block_of(key);
  Word* chosen = block;
  std::uint32_t least_effort = ~0U;
  Placed placed = Placed::kByEviction;
  for (std::size_t step = 0; step < kBlockSlots; ++step) {
    Word* slot = slot_of(block, key, step);
    const Word tagged = load(slot[0]);
    if (tagged == 0 || holds(slot, tagged, key)) {
      placed = tagged == 0 ? Placed::kInEmptySlot : Placed::kInOwnSlot;
      chosen = slot;
      break;
    }
    const std::uint32_t effort = (tagged & value_mask_) >> effort_shift_;
    if (effort < least_effort) {
      least_effort = effort;
      chosen = slot;
    }
  }
  const Word tagged = tag_of(key) | value;
  const std::uint64_t mixed = key.high ^ mix(tagged);
  const auto store = [&](std::size_t word, std::uint64_t bits) {
    __atomic_store_n(chosen + word, static_cast<Word>(bits), __ATOMIC_RELAXED);
  };
  store(0, tagged);
  store(1, mixed);
  store(2, mixed >> 32);
  if (may_grow()) store(3, key.low >> 32);
  return placed;
}

void SlotTable::put(Fingerprint key, std::uint32_t value) {
  assert(value != 0 && value <= value_mask_);
  const Placed placed = place(key, value);
  // Counting one key in sixteen, sixteen times, spares threads a fight over the counters.
  if (key.high % 16 != 0) return;
  if (placed == Placed::kInEmptySlot) counts_->size.fetch_add(16, std::memory_order_relaxed);
  if (placed == Placed::kByEviction) counts_->evictions.fetch_add(16, std::memory_order_relaxed);
}

void SlotTable::grow() {
  if (!may_grow()) return;
  const std::size_t old_blocks = blocks_;
  set_blocks(2 * old_blocks);
  // Block b spreads over blocks 2b and 2b+1, which start no lower than it did even if their slots
  // are shorter. So going downwards overwrites nothing unread.
  std::array<Word, kBlockSlots * kGrowingWords> moving{};
  const std::size_t pair_words = 2 * kBlockSlots * slot_words_;
  for (std::size_t block = old_blocks; block-- > 0;) {
    std::copy_n(&words_[block * moving.size()], moving.size(), moving.begin());
    std::fill_n(&words_[block * pair_words], pair_words, 0);
    for (std::size_t first = 0; first < moving.size(); first += kGrowingWords) {
      const Word* slot = &moving[first];
      if (slot[0] == 0) continue;
      const Fingerprint key{high_of(slot, slot[0]), std::uint64_t{slot[3]} << 32 | slot[0]};
      assert(index_of(key) / 2 == block);
      place(key, slot[0] & value_mask_);
    }
  }
}

}  // namespace sprouts
