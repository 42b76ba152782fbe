// A line as a spreadsheet saves it. No cell that we read can hold a quote, a comma or a semicolon,
// so those only ever surround cells.
#pragma once

#include <vector>

#include "common/base/text.h"

namespace sprouts {

struct Cell {
  std::string_view text;
  TextPlace place;

  // The part from that offset on.
  Cell from(std::size_t offset) const {
    return {text.substr(offset), {place.source, place.line, place.column + offset}};
  }
};

// Those that are not empty, without their quotes and the blanks around them.
std::vector<Cell> cells_of(const Cell& line);

}  // namespace sprouts
