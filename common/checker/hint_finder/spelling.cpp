#include "common/checker/hint_finder/spelling.h"

#include <map>

#include "common/checker/kernel/line.h"

namespace sprouts::checker {
namespace {

std::string letter(int index, char first, int count, const char* overflow) {
  if (index < count) return {static_cast<char>(first + index)};
  return overflow + std::to_string(index + 1) + ")";
}

void require_legal(bool holds, const char* problem) {
  if (!holds) throw Refusal(Refusal::kUnproved, std::string("the move is illegal: ") + problem);
}

}  // namespace

std::string write_position(const Position& position) {
  std::string text;
  std::map<Spot, int> capitals;
  int connectors = 0;
  for (const Spot spot : position.corners()) {
    if (is_connector(spot)) connectors = std::max(connectors, spot - kFirstConnector + 1);
  }
  for (int r = 0; r < position.regions(); ++r) {
    const auto untouched = std::ranges::count(position.region(r), 0);
    if (untouched > 0) text += untouched == 1 ? "0." : "0*" + std::to_string(untouched) + ".";
    for (int b = position.first_boundary(r); b < position.first_boundary(r + 1); ++b) {
      if (position.boundary(b)[0] == 0) continue;
      std::map<Spot, int> small;
      for (const Spot spot : position.boundary(b)) {
        if (spot < kFirstConnector) {
          text += static_cast<char>('0' + spot);
        } else if (is_connector(spot)) {
          text += static_cast<char>('A' + spot - kFirstConnector);
        } else if (std::ranges::count(position.boundary(b), spot) == 2) {
          text += letter(small.emplace(spot, small.size()).first->second, 'a', 12, "m(");
        } else {
          const int index = capitals.emplace(spot, capitals.size()).first->second;
          text += letter(connectors + index, 'A', 25, "Z(");
        }
      }
      text += '.';
    }
    text.back() = '|';
  }
  return text.empty() ? "!" : text.substr(0, text.size() - 1);
}

void add_move_hints(const Position& position, std::string_view move, std::vector<int>& hints) {
  constexpr int kLimit = 1 << 30;
  const int region = take_number(move, kLimit);
  expect(take_prefix(move, ":"), "expected \":\"");
  const int from = take_number(move, kLimit);
  expect(take_prefix(move, "-"), "expected \"-\"");
  const int to = take_number(move, kLimit);
  require_legal(region < position.regions(), "there is no such region");
  require_legal(from <= to, "its corners are not in ascending order");
  require_legal(to < std::ssize(position.region(region)), "there is no such corner");
  const int first = position.first_boundary(region);
  const int corner = position.first_corner(first);
  require_legal(can_join(position, corner + from, corner + to),
                "it joins a spot with one life to itself");
  hints.insert(hints.end(), {region, from, to, 0});
  const std::size_t listed = hints.size();
  for (const char* separator = "/"; take_prefix(move, separator); separator = ",") {
    const int low = take_number(move, kLimit);
    const int high = take_prefix(move, "-") ? take_number(move, kLimit) : low;
    const int cut = boundary_of(position, region, corner + from);
    require_legal(corner + to < position.first_corner(cut + 1),
                  "it lists boundaries but splits no region");
    require_legal(low <= high && first + high < position.first_boundary(region + 1),
                  "there is no such boundary");
    require_legal(cut < first + low || cut > first + high, "it lists the boundary that it cuts");
    for (int b = low; b <= high; ++b) hints.push_back(b);
    if (*separator == '/') continue;
    // Ranges may overlap.
    const auto list = hints.begin() + static_cast<std::ptrdiff_t>(listed);
    std::sort(list, hints.end());
    hints.erase(std::unique(list, hints.end()), hints.end());
  }
  hints[listed - 1] = static_cast<int>(hints.size() - listed);
  expect(move.empty(), "expected the end of the line");
}

void add_move_hints(const Position& position, const Move& move, std::vector<int>& hints) {
  const int first = position.first_boundary(move.region);
  const int corner = position.first_corner(first);
  hints.insert(hints.end(), {move.region, move.from - corner, move.to - corner, 0});
  const std::size_t count = hints.size() - 1;
  const int cut = boundary_of(position, move.region, move.from);
  if (move.to >= position.first_corner(cut + 1)) return;
  for (int b = first; b < position.first_boundary(move.region + 1); ++b) {
    if (b != cut && move.inside[b] != 0) hints.push_back(b - first);
  }
  hints[count] = static_cast<int>(hints.size() - count - 1);
}

}  // namespace sprouts::checker
