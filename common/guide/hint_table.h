// Imported nimbers, which nobody has proved here. They order the search and are never believed.
//
// Anything here may run in many threads at once, except grow, which must run alone.
#pragma once

#include <atomic>
#include <optional>

#include "common/facts/fact.h"
#include "common/facts/slot_table.h"

namespace sprouts {

class HintTable {
 public:
  explicit HintTable(std::size_t max_bytes) : slots_(max_bytes, {}) {}

  void add(Fingerprint land, Nimber nimber) {
    slots_.put(land, nimber + 1U);
    in_use_.store(true, std::memory_order_relaxed);
  }
  std::optional<Nimber> find(Fingerprint land) const {
    const std::uint32_t value = empty() ? 0 : slots_.find(land);
    if (value == 0) return std::nullopt;
    return static_cast<Nimber>(value - 1);
  }

  bool empty() const { return !in_use_.load(std::memory_order_relaxed); }
  bool wants_to_grow() const { return slots_.wants_to_grow(); }
  void grow() { slots_.grow(); }

 private:
  SlotTable slots_;
  std::atomic<bool> in_use_ = false;
};

}  // namespace sprouts
