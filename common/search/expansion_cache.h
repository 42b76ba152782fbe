// Keeps the children of couples that the search left unsolved, since it often comes back to them.
// Expansions are swapped in and out, so their buffers are used again.
#pragma once

#include <memory>
#include <vector>

#include "common/search/expansion.h"

namespace sprouts {

class ExpansionCache {
 public:
  explicit ExpansionCache(std::size_t max_bytes)
      : max_bytes_(max_bytes),
        slots_(std::clamp<std::size_t>(max_bytes / kUsualBytes, 1, kMostSlots)) {}

  // If the couple is here, swaps it into `expansion` and returns true.
  bool take(Fingerprint land, Nimber heap, std::unique_ptr<Expansion>& expansion) {
    Slot& slot = slot_of(land, heap);
    if (!slot.valid || slot.land != land || slot.heap != heap) return false;
    exchange(slot, expansion);
    slot.valid = false;
    return true;
  }

  // Leaves a spare in `expansion`.
  void put(Fingerprint land, Nimber heap, std::unique_ptr<Expansion>& expansion) {
    Slot& slot = slot_of(land, heap);
    exchange(slot, expansion);
    slot.land = land;
    slot.heap = heap;
    slot.valid = slot.expansion != nullptr;
  }

 private:
  static constexpr std::size_t kUsualBytes = 16 << 10;
  static constexpr std::size_t kMostSlots = 256;  // More would mostly keep cold buffers.

  struct Slot {
    Fingerprint land;
    Nimber heap = 0;
    bool valid = false;
    std::size_t bytes = 0;
    std::unique_ptr<Expansion> expansion;
  };

  Slot& slot_of(Fingerprint land, Nimber heap) {
    return slots_[couple_id(land, heap) % slots_.size()];
  }

  void exchange(Slot& slot, std::unique_ptr<Expansion>& expansion) {
    slot.expansion.swap(expansion);
    if (!expansion) expansion = std::make_unique<Expansion>();
    bytes_ -= slot.bytes;
    slot.bytes = slot.expansion->memory_bytes();
    if (bytes_ + slot.bytes > max_bytes_) slot = {};
    bytes_ += slot.bytes;
  }

  std::size_t max_bytes_;
  std::size_t bytes_ = 0;
  std::vector<Slot> slots_;
};

}  // namespace sprouts
