// Which positions the solver takes. docs/notation.md states these limits.
#pragma once

#include "common/base/text.h"
#include "common/game/play.h"
#include "common/game/position.h"

namespace sprouts {

inline constexpr double kMaxWaysToMove = 4e6;

// Equal for boundaries that can trade places: the least rotation, with each pair as a distance.
Boundary pattern_of(const Boundary& boundary);

// The pairs of corners that a curve can join, times the ways in which it can share out the other
// boundaries of its region. Some give the same child. It takes no time to speak of.
double ways_to_move(const Position& position);

// Throws Failure with kBadInput, at `place` if in a file, for a position that cannot be played.
// Commands ask before they open a store, so that a refusal changes nothing.
void require_playable(const Position& position, Play play, const TextPlace& place = {});

}  // namespace sprouts
