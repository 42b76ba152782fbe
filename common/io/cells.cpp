#include "common/io/cells.h"

#include <algorithm>

namespace sprouts {

std::vector<Cell> cells_of(const Cell& line) {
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
