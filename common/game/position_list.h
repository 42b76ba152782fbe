// Positions in users' files: lists, the output of `nimbers` and `moves`, and spreadsheets' exports.
#pragma once

#include "common/game/notation.h"
#include "common/io/cells.h"

namespace sprouts {

// Like read_position, but a title or a heading is refused as what it is.
Position read_listed_position(const Cell& cell, bool off_plane = false);

// The position's cell in a list's line, without the values that a command printed after it.
// The cells are not empty. A line that could be read in two ways throws Failure.
Cell position_cell(const std::vector<Cell>& cells);

}  // namespace sprouts
