// The rules of Sprouts on the plane: which moves there are, and what each leaves.
#pragma once

#include <functional>
#include <vector>

#include "common/checker/position.h"

namespace sprouts::checker {

// A curve between two corners of one region, with from <= to. If they are on one boundary, the
// region splits. The inside holds the corners between them, and the boundaries marked here.
struct Move {
  int region = 0;
  int from = 0;
  int to = 0;
  std::vector<char> inside;  // One for each boundary of the position.
};

int boundary_of(const Position& position, int region, int corner);

// Whether the spots at these corners have the lives for a curve between them.
bool can_join(const Position& position, int from, int to);

// The position after a legal move, unsimplified.
void play(const Position& position, const Move& move, Position& child);

// Visits every move, except those that differ from a visited one by an exchange of equal
// boundaries. Stops and returns false as soon as `visit` does.
bool for_each_move(const Position& position, const std::function<bool(const Move&)>& visit);

}  // namespace sprouts::checker
