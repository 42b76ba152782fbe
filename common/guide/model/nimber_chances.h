// The chances of a sum's nimbers, if those of its two parts are independent.
#pragma once

#include "common/game/game.h"

namespace sprouts {

inline float chance_of_total(const NimberChances& left, const NimberChances& right,
                             std::size_t total) {
  float chance = 0;
  for (std::size_t one = 0; one < kGuessedNimbers; ++one) chance += left[one] * right[one ^ total];
  return chance;
}

inline NimberChances chances_of_sum(const NimberChances& left, const NimberChances& right) {
  NimberChances sum{};
#pragma GCC unroll 16
  for (std::size_t one = 0; one < kGuessedNimbers; ++one) {
#pragma GCC unroll 16
    for (std::size_t total = 0; total < kGuessedNimbers; ++total)
      sum[total] += left[one] * right[one ^ total];
  }
  return sum;
}

}  // namespace sprouts
