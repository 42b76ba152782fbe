#include "common/picture/layout.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "common/game/games.h"
#include "common/host/work_guard.h"
#include "common/paper/record_reader.h"
#include "common/paper/respelling.h"
#include "common/picture/game_picture.h"
#include "common/picture/position_diagram.h"
#include "tests/support/random_games.h"

namespace sprouts::picture {
namespace {

using Path = std::vector<Point>;

// One boundary of a drawing, traced from its coordinates alone.
struct Outline {
  std::vector<int> vertices;
  Path path;
  double area = 0;  // Positive if it goes round its region.
};

std::vector<Outline> trace_outlines(const Layout& layout) {
  std::vector<Path> darts;
  for (const Curve& curve : layout.edges) {
    const Path path = flattened(curve);
    darts.push_back(path);
    darts.emplace_back(path.rbegin(), path.rend());
  }
  const auto tail = [&](int dart) {
    const auto nearest = std::ranges::min_element(
        layout.vertices, {}, [&](Point vertex) { return length(vertex - darts[dart][0]); });
    return static_cast<int>(nearest - layout.vertices.begin());
  };
  std::vector<std::vector<int>> rotations(layout.vertices.size());
  for (int dart = 0; dart < std::ssize(darts); ++dart) rotations[tail(dart)].push_back(dart);

  std::vector<Outline> outlines;
  for (int vertex = 0; vertex < std::ssize(rotations); ++vertex) {
    std::ranges::sort(rotations[vertex], {},
                      [&](int dart) { return -std::arg(darts[dart][1] - darts[dart][0]); });
    if (rotations[vertex].empty()) outlines.push_back({{vertex}, {layout.vertices[vertex]}});
  }
  std::vector<bool> traced(darts.size());
  for (int first = 0; first < std::ssize(darts); ++first) {
    if (traced[first]) continue;
    Outline& outline = outlines.emplace_back();
    for (int dart = first; !traced[dart];) {
      traced[dart] = true;
      outline.vertices.push_back(tail(dart));
      outline.path.insert(outline.path.end(), darts[dart].begin(), darts[dart].end());
      const std::vector<int>& rotation = rotations[tail(dart ^ 1)];
      dart = rotation[(std::ranges::find(rotation, dart ^ 1) - rotation.begin() + 1) %
                      rotation.size()];
    }
    for (std::size_t at = 1; at < outline.path.size(); ++at)
      outline.area += cross(outline.path[at - 1], outline.path[at]) / 2;
  }
  return outlines;
}

bool surrounds(const Outline& outer, const Outline& inner) {
  if (outer.area < 1 || std::ranges::count(outer.vertices, inner.vertices[0]) > 0) return false;
  double turn = 0;
  for (std::size_t at = 1; at < outer.path.size(); ++at)
    turn += std::arg((outer.path[at] - inner.path[0]) / (outer.path[at - 1] - inner.path[0]));
  return turn > 1;
}

// What a reader sees. `spots` has each vertex as a position has it, or -1 if it is not alive.
Position position_seen(const Layout& layout, const std::vector<Spot>& spots,
                       bool has_grey = false) {
  const std::vector<Outline> outlines = trace_outlines(layout);
  std::map<const Outline*, Region> regions;
  for (const Outline& outline : outlines) {
    const Outline* rim = outline.area > 1 ? &outline : nullptr;
    for (const Outline& other : outlines) {
      if (rim != &outline && (rim == nullptr || other.area < rim->area) &&
          surrounds(other, outline))
        rim = &other;
    }
    Boundary boundary;
    for (const int vertex : outline.vertices) {
      if (spots[vertex] >= 0) boundary.push_back(spots[vertex]);
    }
    // The rim of a region is a frame or has a shared spot, so this one is that of a grey area.
    if (rim == &outline && std::ranges::count(boundary, 2) == std::ssize(boundary) && has_grey)
      continue;
    if (!boundary.empty()) regions[rim].boundaries.push_back(boundary);
  }
  Position position;
  for (const auto& entry : regions) position.regions.push_back(entry.second);
  return position;
}

// For each region, its boundaries as sets of spots.
std::multiset<std::multiset<std::multiset<Spot>>> spots_by_region(const Position& position) {
  std::multiset<std::multiset<std::multiset<Spot>>> regions;
  for (const Region& region : position.regions) {
    std::multiset<std::multiset<Spot>> boundaries;
    for (const Boundary& boundary : region.boundaries)
      boundaries.emplace(boundary.begin(), boundary.end());
    regions.insert(boundaries);
  }
  return regions;
}

void check_legible(const Layout& layout, int spots) {
  CHECK_FALSE(has_crossing(layout.edges));
  double to_spot = 1e9;
  double to_line = 1e9;
  for (int spot = 0; spot < spots; ++spot) {
    const Point centre = layout.vertices[spot];
    for (int other = 0; other < spot; ++other)
      to_spot = std::min(to_spot, length(layout.vertices[other] - centre));
    for (const Curve& curve : layout.edges) {
      if (curve.front() == centre || curve.back() == centre) continue;
      for (const Point point : flattened(curve))
        to_line = std::min(to_line, length(point - centre));
    }
  }
  CHECK(to_spot > 2 * kSpotRadius);
  CHECK(to_line > kSpotRadius);
}

void check_position(const Position& position) {
  INFO(to_text(position));
  const PositionDiagram drawn = diagram_of(position);
  REQUIRE_FALSE(drawn.apart);
  const Layout layout = lay_out(drawn.diagram);
  check_legible(layout, drawn.diagram.spots);
  std::vector<Spot> spots(layout.vertices.size(), -1);
  for (int spot = 0; spot < drawn.diagram.spots; ++spot)
    spots[spot] = drawn.labels[spot][0] <= '2' ? drawn.labels[spot][0] - '0' : kFirstName + spot;
  CHECK(paper::same_position(position_seen(layout, spots, true), position));
}

Curve straight(Point from, Point to) {
  return {from, from + (to - from) / 3.0, to - (to - from) / 3.0, to};
}

TEST_CASE("a crossing is noticed, and a common end is none") {
  CHECK(has_crossing({straight({0, 0}, {9, 9}), straight({0, 8}, {9, 0})}));
  CHECK(has_crossing({straight({0, 0}, {9, 0}), straight({4, 0}, {4, 9})}));
  CHECK(has_crossing({{{0, 0}, {30, 20}, {-20, 20}, {10, 0}}}));
  CHECK_FALSE(has_crossing({straight({0, 0}, {9, 9}), straight({9, 9}, {9, 0})}));
}

void check_game(const paper::GameRecord& game) {
  INFO(to_text(game));
  const paper::Board& board = game.board();
  const Layout layout = lay_out(diagram_of(board));
  check_legible(layout, board.spots());
  std::vector<Spot> spots;
  std::vector<Spot> numbers;
  for (int spot = 0; spot < board.spots(); ++spot) {
    spots.push_back(std::array{-1, kFirstName + spot, 1, 0}[board.lives(spot)]);
    numbers.push_back(spot);
  }
  CHECK(paper::same_position(position_seen(layout, spots), board.position()));
  Position numbered;
  for (const paper::Face& face : board.map().faces) {
    Region& region = numbered.regions.emplace_back();
    for (const paper::Walk& walk : face) {
      Boundary& boundary = region.boundaries.emplace_back();
      for (const paper::Corner& corner : walk) boundary.push_back(corner.vertex);
    }
  }
  CHECK((spots_by_region(position_seen(layout, numbers)) == spots_by_region(numbered)));
}

TEST_CASE("the drawing of a game has the regions of its board, and no crossing") {
  Dice dice(4);
  for (int round = 0; round < 16; ++round) {
    const int start = round == 0 ? 16 : 1 + round % 7;
    check_game(test::random_game(start, dice, start + dice.below(2 * start)));
  }
}

// Each spot but the last gets a loop round all later ones, and the first `links` loops a line to
// the next.
paper::GameRecord nested_loops(int spots, int links) {
  std::string record = std::to_string(spots) + '+';
  int made = spots;
  const auto add = [&](int from, int to) {
    record += ' ' + std::to_string(from) + '(' + std::to_string(++made) + ')' + std::to_string(to);
  };
  for (int spot = 1; spot < spots; ++spot) {
    add(spot, spot);
    record += '[' + std::to_string(spot + 1) + '-' + std::to_string(spots) + ']';
  }
  for (int spot = 1; spot <= links; ++spot) add(spots + spot, spot + 1);
  return paper::read_record(record);
}

TEST_CASE("many loops in each other keep their regions, and spots their room") {
  check_game(nested_loops(13, 0));
  check_game(nested_loops(20, 0));
  check_game(nested_loops(20, 19));
  check_position(simplified(nested_loops(30, 3).board().position()));
}

TEST_CASE("the work of a drawing grows no faster than the picture") {
  const auto checks = [](int spots) {
    const Diagram diagram = diagram_of(nested_loops(spots, 0).board());
    int count = 0;
    double share = 0;
    const WorkGuard guard([&](std::size_t) {
      ++count;
      return std::string();
    });
    lay_out(diagram, [&](double placed) { share = placed; });
    CHECK(share == 1);
    return count;
  };
  CHECK(checks(80) < 3 * checks(40));
}

TEST_CASE("the diagram of a position shows that position") {
  for (const char* text : {"!", "0", "12.AB|AB+0.2ABC|0.1ab1bc2ca.ACB", "12A.12B|0.A|1.B",
                           "12A.B21|0.A|1.B", "12ABC|12ABC", "12ABC|12CBA"})
    check_position(read_position(text));
  Dice dice(5);
  for (int round = 0; round < 12; ++round) {
    const int start = 3 + round % 6;
    check_position(
        simplified(test::random_game(start, dice, start + round % 3).board().position()));
  }
}

TEST_CASE("regions that do not fit the plane lie apart, with each name on two spots") {
  for (const char* text : {"A.B|A.B", "ABCD|ACBD", "abab@1", "1z.1z@0"})
    CHECK(diagram_of(read_position(text)).apart);
  const std::vector<std::string> labels{"@-2", "0", "0", "A", "B", "A", "B"};
  CHECK(diagram_of(read_position("0*2.A.B@-2|A.B")).labels == labels);
}

}  // namespace
}  // namespace sprouts::picture
