// The smaller starts to solve before a large one. Their proofs guide its search through families.
#pragma once

#include <vector>

namespace sprouts {

// Six, twelve, ... fewer spots, smallest first.
inline std::vector<int> stepping_stones(int spots) {
  constexpr int kSpacing = 6;
  constexpr int kLeastSpots = 32;  // Below this, they cost about what they save.
  std::vector<int> stones;
  if (spots < kLeastSpots) return stones;
  for (int fewer = spots % kSpacing + kSpacing; fewer < spots; fewer += kSpacing) {
    stones.push_back(fewer);
  }
  return stones;
}

}  // namespace sprouts
