// Guesses how hard a land is from its regions.
#pragma once

#include "common/game/child_list.h"
#include "common/game/plane/graph.h"

namespace sprouts::plane {

Difficulty estimate_difficulty(std::span<const Node> nodes, std::span<const std::uint16_t> land);

}  // namespace sprouts::plane
