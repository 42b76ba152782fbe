// Remembers something about each land. The positions of misère play are many, but they are sums of
// far fewer lands.
#pragma once

#include <bit>

#include "common/game/key.h"
#include "common/game/plane/arena.h"

namespace sprouts::misere {

template <typename Value>
class LandMemo {
 public:
  explicit LandMemo(std::size_t max_bytes)
      : slots_(std::bit_floor(std::max<std::size_t>(max_bytes / kBytesPerSlot, 16))),
        max_bytes_(max_bytes - std::min(max_bytes, slots_.size() * sizeof(Slot))) {
    slots_.expect(slots_.size());
  }

  // A new value is default-made. Any call may forget all earlier ones, and empty the arena.
  Value& operator[](KeyView land) {
    if (2 * count_ >= slots_.size() || arena_.bytes() > max_bytes_) clear();
    const std::uint64_t hash = fingerprint_of(land).high;
    for (std::size_t index = hash;; ++index) {
      Slot& slot = slots_[index & (slots_.size() - 1)];
      if (slot.entry == nullptr) return add(slot, hash, land);
      if (slot.hash == hash && slot.entry->land == land) return slot.entry->value;
    }
  }

  // For what the values point to.
  plane::Arena& arena() { return arena_; }
  void clear() {
    std::fill_n(slots_.data(), slots_.size(), Slot{});
    arena_.clear();
    count_ = 0;
  }

 private:
  static constexpr std::size_t kBytesPerSlot = 128;

  struct Entry {
    KeyView land;
    Value value;
  };
  struct Slot {
    std::uint64_t hash;
    Entry* entry;
  };

  Value& add(Slot& slot, std::uint64_t hash, KeyView land) {
    ++count_;
    slot = {hash, arena_.make<Entry>(1)};
    slot.entry->land = {arena_.copy(land).data(), land.size()};
    return slot.entry->value;
  }

  PageArray<Slot> slots_;
  std::size_t max_bytes_;
  std::size_t count_ = 0;
  plane::Arena arena_;
};

}  // namespace sprouts::misere
