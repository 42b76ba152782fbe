// The part of a cache that is in use. It grows with the work, since fresh memory would cost a short
// search more than it saves.
#pragma once

#include <algorithm>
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
  std::size_t count() const { return count_; }
  std::size_t slot_of(std::uint64_t hash) const { return hash >> 32 & (count_ - 1); }
  // Half of the entries stay where they belong when it doubles, and the tags hide the others.
  void note_put() {
    if (++puts_ > 2 * count_ && count_ < most_) count_ *= 2;
  }

 private:
  static constexpr std::size_t kFirstBytes = std::size_t{2} << 20;

  std::size_t most_;
  std::size_t count_;
  std::size_t puts_ = 0;
};

}  // namespace sprouts
