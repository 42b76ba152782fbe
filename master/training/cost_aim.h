// Keeps exercises near a wanted cost. A model's guesses may all be too low or too high, as when the
// table knows more or less than those that it learned from.
#pragma once

#include <algorithm>

#include "common/base/quick_math.h"

namespace sprouts {

class CostAim {
 public:
  // The guess that an exercise should have.
  float guess_for(float wanted) const { return wanted * quick_exp2(-excess_bits_); }
  void note(float wanted, float spent) {
    constexpr float kStep = 0.1F;
    constexpr float kMostBits = 12;
    const float bits = std::clamp(quick_log2(std::max(spent, 1.F) / wanted), -2.F, 4.F);
    excess_bits_ = std::clamp(excess_bits_ + kStep * bits, -kMostBits, kMostBits);
  }

 private:
  float excess_bits_ = 0;
};

}  // namespace sprouts
