// Between the texts of a certificate and the kernel's positions and hints.
#pragma once

#include <string>

#include "common/checker/kernel/moves.h"

namespace sprouts::checker {

// The position is simplified. Its lands are written without a + between them, and its connectors
// keep their letters.
std::string write_position(const Position& position);

// Adds the hints for a move that is written as R:I-J or R:I-J/LIST. Throws unless it is legal.
void add_move_hints(const Position& position, std::string_view move, std::vector<int>& hints);
void add_move_hints(const Position& position, const Move& move, std::vector<int>& hints);

}  // namespace sprouts::checker
