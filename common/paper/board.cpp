#include "common/paper/board.h"

#include <algorithm>
#include <cassert>

#include "common/game/games.h"

namespace sprouts::paper {
namespace {

int edges_of(const Walk& walk) {
  return walk[0].dart == kNoDart ? 0 : static_cast<int>(walk.size());
}

int edges_inside(const Walk& walk, const Move& move) {
  const int edges = edges_of(walk);
  if (move.from == move.to) return move.round_its_walk ? edges : 0;
  return (move.to.index - move.from.index + edges) % edges;
}

Walk stretch_of(const Walk& walk, int first, int edges) {
  Walk stretch;
  stretch.reserve(edges + 2);
  for (int step = 0; step < edges; ++step) stretch.push_back(walk[(first + step) % walk.size()]);
  return stretch;
}

// Sorts the lists, and writes each with an end mark.
std::vector<int> sorted_and_joined(std::vector<std::vector<int>>& lists, int end_mark) {
  std::ranges::sort(lists);
  std::vector<int> joined;
  for (const std::vector<int>& list : lists) {
    if (list.empty()) continue;
    joined.insert(joined.end(), list.begin(), list.end());
    joined.push_back(end_mark);
  }
  return joined;
}

}  // namespace

Board::Board(int spots) : map_{spots, 0, {Face()}}, lives_(spots, 3) {
  for (int spot = 0; spot < spots; ++spot) map_.faces[0].push_back({{spot, kNoDart}});
}

std::vector<int> Board::live_spots(int face) const {
  std::vector<int> spots;
  for (const Walk& walk : map_.faces[face]) {
    for (const Corner& corner : walk) {
      if (lives(corner.vertex) > 0) spots.push_back(corner.vertex);
    }
  }
  std::ranges::sort(spots);
  spots.erase(std::unique(spots.begin(), spots.end()), spots.end());
  return spots;
}

int Board::lives_in(int face) const {
  int total = 0;
  for (const int spot : live_spots(face)) total += lives(spot);
  return total;
}

bool Board::has_move() const {
  for (int face = 0; face < std::ssize(map_.faces); ++face) {
    if (lives_in(face) >= 2) return true;
  }
  return false;
}

void Board::play(const Move& move) {
  Face& face = map_.faces[move.face];
  const int from = spot_at(move.face, move.from);
  const int to = spot_at(move.face, move.to);
  const int middle = spots();
  const int dart = 2 * map_.edges;

  ++map_.vertices;
  map_.edges += 2;
  lives_.push_back(1);
  --lives_[from];
  --lives_[to];
  assert(lives(from) >= 0 && lives(to) >= 0);

  // Each of these ends by following the new line, to where the other begins.
  const Walk& first = face[move.from.walk];
  const Walk& second = face[move.to.walk];
  const int inner_edges = move.splits() ? edges_inside(first, move) : edges_of(first);
  Walk inner = stretch_of(first, move.from.index, inner_edges);
  Walk outer =
      stretch_of(second, move.to.index, edges_of(second) - (move.splits() ? inner_edges : 0));
  const Walk forth{{from, dart}, {middle, dart + 2}};
  const Walk back{{to, dart + 3}, {middle, dart + 1}};
  const auto append = [](Walk& walk, const Walk& more) {
    walk.insert(walk.end(), more.begin(), more.end());
  };
  append(inner, move.splits() ? back : forth);
  append(outer, move.splits() ? forth : back);
  if (!move.splits()) outer.insert(outer.begin(), inner.begin(), inner.end());

  Face inside{inner};
  Face outside;
  for (int walk = 0; walk < std::ssize(face); ++walk) {
    if (walk == move.from.walk) {
      outside.push_back(outer);
    } else if (walk != move.to.walk) {
      (std::ranges::count(move.enclosed, walk) > 0 ? inside : outside)
          .push_back(std::move(face[walk]));
    }
  }
  assert(inside.size() == 1 + move.enclosed.size() && (move.splits() || move.enclosed.empty()));
  face = std::move(outside);
  if (move.splits()) map_.faces.push_back(std::move(inside));
}

Position Board::position() const {
  Position position;
  for (const Face& face : map_.faces) {
    Region region;
    for (const Walk& walk : face) {
      Boundary boundary;
      for (const Corner& corner : walk) {
        const int left = lives(corner.vertex);
        if (left > 0) boundary.push_back(left == 1 ? kFirstName + corner.vertex : 3 - left);
      }
      if (!boundary.empty()) region.boundaries.push_back(std::move(boundary));
    }
    if (!region.boundaries.empty()) position.regions.push_back(std::move(region));
  }
  return position;
}

// The notation tells the two corners of a spot apart by its neighbours, so they are part of this.
std::vector<int> Board::signature() const {
  std::vector<std::vector<int>> faces;
  for (const Face& face : map_.faces) {
    std::vector<std::vector<int>> walks;
    for (const Walk& walk : face) {
      std::vector<int> corners;
      for (std::size_t at = 0; at < walk.size(); ++at) {
        if (lives(walk[at].vertex) == 0) continue;
        corners.push_back(walk[at].vertex * spots() + walk[(at + 1) % walk.size()].vertex);
      }
      std::rotate(corners.begin(), std::ranges::min_element(corners), corners.end());
      walks.push_back(std::move(corners));
    }
    faces.push_back(sorted_and_joined(walks, -1));
  }
  return sorted_and_joined(faces, -2);
}

std::string position_text(const Board& board) { return to_text(simplified(board.position())); }

}  // namespace sprouts::paper
