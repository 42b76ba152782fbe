// The replies that a person wants tried first or last. It orders the search and never decides it.
//
// Any call may run beside any other. A search that reads during a change only meets a mixed order.
#pragma once

#include <array>
#include <atomic>
#include <cassert>
#include <span>

#include "common/game/key.h"

namespace sprouts {

class Steering {
 public:
  static constexpr std::size_t kMostMarks = 64;
  static constexpr int kFirst = 0;
  static constexpr int kUsual = 1;
  static constexpr int kLast = 2;

  // A reply is named by the sum of its lands' `high` fingerprints, whatever heap is beside them.
  static std::uint64_t name_of(const Sum& reply) {
    std::uint64_t name = 0;
    for (const Key& land : reply.lands) name += fingerprint_of(land).high;
    return name;
  }
  static std::uint64_t mark(const Sum& reply, bool first) {
    return name_of(reply) << 1 | (first ? 1 : 0);
  }

  void set(std::span<const std::uint64_t> marks) {
    assert(marks.size() <= kMostMarks);
    for (std::size_t index = 0; index < marks.size(); ++index) marks_[index] = marks[index];
    count_ = marks.size();
  }
  bool empty() const { return count_.load(std::memory_order_relaxed) == 0; }
  // The latest mark counts.
  int rank(std::uint64_t name) const {
    for (std::size_t index = count_; index-- > 0;) {
      const std::uint64_t mark = marks_[index];
      if ((mark | 1) == (name << 1 | 1)) return (mark & 1) != 0 ? kFirst : kLast;
    }
    return kUsual;
  }

 private:
  std::array<std::atomic<std::uint64_t>, kMostMarks> marks_{};
  std::atomic<std::size_t> count_ = 0;
};

}  // namespace sprouts
