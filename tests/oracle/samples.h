// Seeded random positions, and other ways to write the same one.
#pragma once

#include <vector>

#include "common/base/dice.h"
#include "common/game/position.h"

namespace sprouts::oracle {

// The largest land after random naive moves from a start, once it has at most `lives` lives.
Position played_position(int spots, int genus, int lives, Dice& dice);

// Regions glued at random, in ways that the notation allows and paper may not.
Position glued_position(int lives, Dice& dice);

// Corners and pairs put anywhere in a region of that genus, and sometimes in a second region.
Position scattered_position(int genus, int lives, Dice& dice);

// `count` plane positions of at most `lives` lives, played and glued.
std::vector<Position> plane_samples(int count, int lives, std::uint64_t seed);
// Played and scattered ones, with one or two handles, or up to four crosscaps.
std::vector<Position> surface_samples(int count, int lives, std::uint64_t seed);

// Renames spots, rotates boundaries, reorders boundaries and regions, and mirrors whole regions. In
// a region with a crosscap it mirrors single boundaries too.
Position disguised(Position position, Dice& dice);

}  // namespace sprouts::oracle
