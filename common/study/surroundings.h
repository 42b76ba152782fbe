// Surroundings for a partial position: making them, attaching them, and telling whether the result
// could be drawn on paper. In a partial position, a name that occurs once is a connector
// (common/game/notation.h).
#pragma once

#include "common/base/dice.h"
#include "common/game/position.h"
#include "common/study/land_source.h"

namespace sprouts {

Connectors connectors_of(const Position& partial);

// A plane partial position with exactly these connectors, and `lives` lives besides.
Position random_surrounding(Connectors connectors, int lives, Dice& dice);

// The parts side by side, each with names of its own. Equal connectors become one spot.
Position side_by_side(const std::vector<Position>& parts);
// The whole position. A connector that only one of the two has becomes a `2`.
Position glue(const Position& inside, const Position& outside);

// Whether some drawing on the plane has this whole position as its live part. The notation also
// allows regions to meet in ways that need a handle, such as `A.B|A.B`.
bool is_drawable(const Position& position);

}  // namespace sprouts
