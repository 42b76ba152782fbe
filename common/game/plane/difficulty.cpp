#include "common/game/plane/difficulty.h"

#include <cmath>

namespace sprouts::plane {

Difficulty estimate_difficulty(std::span<const Node> nodes, std::span<const std::uint16_t> land) {
  float moves = 0;
  for (const std::uint16_t index : land) {
    const Node& node = nodes[index];
    moves += node.shape->traits.moves +
             node.shape->traits.moves_per_zero * static_cast<float>(node.zeros);
  }
  const float lose = moves * std::sqrt(moves);
  return {lose, std::sqrt(lose)};
}

}  // namespace sprouts::plane
