// The smaller starts to solve before a large one. The model expects their facts, and learns from
// them.
#pragma once

#include <vector>

#include "common/game/position.h"
#include "common/guide/analogues.h"

namespace sprouts {

// The start whose search is about as wide as that of a position that its replies halve.
inline int halved_start(int spots) { return spots * 3 / 5; }

// In rising order: every start up to about half the size, since good replies halve a position, and
// then those with six, twelve, ... fewer spots.
inline std::vector<int> stepping_stones(int spots) {
  // Below these, each kind costs about what it saves.
  constexpr int kLeastSpots = 14;
  constexpr int kLeastSpacedSpots = 24;
  std::vector<int> stones;
  if (spots < kLeastSpots) return stones;
  for (int fewer = 2; fewer < spots; ++fewer) {
    const bool spaced = spots >= kLeastSpacedSpots && (spots - fewer) % kAnaloguePeriod == 0;
    if (fewer <= spots / 2 + 1 || spaced) stones.push_back(fewer);
  }
  return stones;
}

// None unless it is a start on the plane.
inline std::vector<int> stepping_stones(const Position& position) {
  return stepping_stones(spots_of_start(position).value_or(0));
}

}  // namespace sprouts
