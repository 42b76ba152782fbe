// How much a table knows. A couple costs far less once the facts below it are at hand, so a cost
// means nothing without this, and a model that learned costs in one table would mislead in another.
#pragma once

#include <algorithm>

#include "common/base/quick_math.h"

namespace sprouts {

// 0 up to a thousand facts, and 1 at a million.
inline float warmth_of(float facts) {
  constexpr float kDoublings = 10;
  // No model has learned from a table that knows more.
  constexpr float kMostWarmth = 1.5F;
  return std::clamp(quick_log2(std::max(facts, 1.F)) / kDoublings - 1, 0.F, kMostWarmth);
}

}  // namespace sprouts
