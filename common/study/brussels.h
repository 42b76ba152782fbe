// Brussels sprouts, played move by move. A move joins two free arms of one region and puts new arms
// on the curve. Free arms are all alike, so a boundary is just the number that it has.
#pragma once

#include <cstdint>

#include "common/base/dice.h"

namespace sprouts {

inline constexpr const char* kBrusselsSamplingRule =
    "each pair of free arms in one region is equally likely, then each way to cut the surface, and "
    "a fair coin sends each other boundary to a side";

enum class NewArms : std::uint8_t {
  kCrossbar,  // One on each side of the curve.
  kStar,      // A star like the first ones: the curve takes two arms, and the sides share the rest.
};

struct BrusselsRules {
  static constexpr int kMaxArms = 16;

  int stars = 1;
  int arms = 4;
  NewArms new_arms = NewArms::kCrossbar;
  int genus = 0;  // Handles if positive, crosscaps if negative.

  // Throws Failure with kBadInput for rules under which a game cannot be played to its end.
  void check() const;
};

struct BrusselsGame {
  int moves = 0;
  int regions = 0;
};

BrusselsGame play_brussels(const BrusselsRules& rules, Dice& dice);

}  // namespace sprouts
