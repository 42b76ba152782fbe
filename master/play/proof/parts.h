// Positions taken apart and put together. In a partial position, a name that occurs once is a
// connector (common/game/notation.h).
#pragma once

#include "common/game/key.h"
#include "common/study/surroundings.h"

namespace sprouts::proof {

// The sorted keys of a whole position's lands, simplified as certificates are.
std::vector<Key> plain_lands(const Position& position);
// Takes out two lands that each last one move, if there are two.
bool cancel_single_moves(std::vector<Key>& lands);
Position land_position(KeyView land);
Position sum_position(const std::vector<Key>& lands);

// The part once the outside has used up these connectors.
Position without_connectors(Position part, Connectors used);
// With the simplifications of a whole position.
Position simplified_part(const Position& part);

// Visits each move of a part, with the connectors that it uses, until `visit` returns true.
using PartVisit = std::function<bool(Connectors used, const Position& result)>;
bool any_move(const Position& part, const PartVisit& visit);

}  // namespace sprouts::proof
