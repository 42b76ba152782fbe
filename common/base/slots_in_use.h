// The part of a cache that is in use. It grows with the work, since fresh memory would cost a short
// search more than it saves. Threads may share it.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace sprouts {

class SlotsInUse {
 public:
  SlotsInUse(std::size_t max_bytes, std::size_t slot_bytes)
      : most_(std::bit_floor(std::max<std::size_t>(max_bytes / slot_bytes, 1))),
        count_(std::min(most_, std::bit_floor(kFirstBytes / slot_bytes))) {}

  std::size_t most() const { return most_; }
  std::size_t count() const { return count_.load(std::memory_order_relaxed); }
  std::size_t slot_of(std::uint64_t hash) const { return hash >> 32 & (count() - 1); }
  // Half of the entries stay where they belong when it doubles, and the tags hide the others.
  void note_put(std::uint64_t hash) {
    if (hash % kPutsPerSample != 0) return;
    std::size_t slots = count();
    if (slots < most_ && ++samples_ * kPutsPerSample > 2 * slots)
      count_.compare_exchange_strong(slots, 2 * slots);
  }

 private:
  static constexpr std::size_t kFirstBytes = std::size_t{2} << 20;
  // So threads seldom write to the line that all of them read.
  static constexpr std::size_t kPutsPerSample = 256;

  std::size_t most_;
  std::atomic<std::size_t> count_;
  std::atomic<std::size_t> samples_ = 0;
};

}  // namespace sprouts
