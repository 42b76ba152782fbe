// An analogue of a land has 6, 12, ... fewer untouched spots in one region. It nearly always has
// the same nimber, and is far cheaper to solve. It only orders the search.
//
// Like any call on a game, these end a listing of moves.
#pragma once

#include <optional>

#include "common/facts/fact_table.h"
#include "common/game/games.h"

namespace sprouts {

inline constexpr int kAnaloguePeriod = 6;

// What the facts say of the land's analogues. Where they differ, the nearest counts.
Knowledge known_of_analogues(Games& games, KeyView land, const FactTable& facts);

// The smallest of those that differ in the land's largest region.
std::optional<Key> least_analogue(Games& games, KeyView land);

}  // namespace sprouts
