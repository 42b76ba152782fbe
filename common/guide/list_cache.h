// The children of the lands that were last listed in full. A land of nimber k is expanded beside up
// to k + 1 heaps, mostly one soon after another.
#pragma once

#include <algorithm>
#include <vector>

#include "common/game/child_list.h"

namespace sprouts {

class ListCache {
 public:
  explicit ListCache(std::size_t max_bytes)
      : max_bytes_(max_bytes),
        slots_(std::clamp<std::size_t>(max_bytes / kUsualBytes, 1, kMostSlots)) {}

  bool find(Fingerprint land, ChildList& children) const {
    const Slot& slot = slots_[land.high % slots_.size()];
    if (slot.land != land || slot.children.children().empty()) return false;
    children = slot.children;
    return true;
  }

  // The list must hold every child.
  void put(Fingerprint land, const ChildList& children) {
    Slot& slot = slots_[land.high % slots_.size()];
    bytes_ -= slot.children.memory_bytes();
    if (bytes_ + std::max(slot.children.memory_bytes(), children.memory_bytes()) > max_bytes_) {
      slot = {};
      return;
    }
    slot.land = land;
    slot.children = children;
    bytes_ += slot.children.memory_bytes();
  }

 private:
  static constexpr std::size_t kUsualBytes = 8 << 10;
  static constexpr std::size_t kMostSlots = 512;

  struct Slot {
    Fingerprint land;
    ChildList children;
  };

  std::size_t max_bytes_;
  std::size_t bytes_ = 0;
  std::vector<Slot> slots_;
};

}  // namespace sprouts
