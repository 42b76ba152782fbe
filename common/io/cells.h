// A line as a spreadsheet saves it. No cell that we read can hold a quote, a comma or a semicolon,
// so those only ever surround cells.
#pragma once

#include <algorithm>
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
inline std::vector<Cell> cells_of(const Cell& line) {
  constexpr std::string_view kPadding = " \t\"";
  const std::string_view text = line.text;
  std::vector<Cell> cells;
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
    // A tab parts cells only between quotes, since it may also stand inside a position.
    const std::size_t tab = text.find("\"\t", begin);
    end =
        std::min({text.find_first_of(",;", begin), tab == text.npos ? tab : tab + 1, text.size()});
    const std::size_t first = text.find_first_not_of(kPadding, begin);
    if (first >= end) continue;
    Cell& cell = cells.emplace_back(line.from(first));
    cell.text = text.substr(first, text.find_last_not_of(kPadding, end - 1) + 1 - first);
  }
  return cells;
}

}  // namespace sprouts
