// Picks the costliest facts of a store that is read in key order: one pass counts them by effort,
// and the next takes those that fit.
#pragma once

#include <algorithm>
#include <array>

#include "common/facts/fact.h"

namespace sprouts {

class EffortCensus {
 public:
  void count(Effort effort) { ++counts_.at(effort); }

  // Keeps the counts of the costliest `room` facts.
  void trim(std::uint64_t room) {
    for (std::size_t effort = counts_.size(); effort-- > 0;) {
      counts_[effort] = std::min(counts_[effort], room);
      room -= counts_[effort];
    }
  }

  // Whether a fact of that effort is among those counted. If so, it is crossed off.
  bool take(Effort effort) {
    if (counts_.at(effort) == 0) return false;
    --counts_[effort];
    return true;
  }

 private:
  std::array<std::uint64_t, 32> counts_{};
};

}  // namespace sprouts
