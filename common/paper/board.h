// A game as the players see it: numbered spots, dead or alive, and every line and region.
//
// Spots count from 0 here, and from 1 in text. Move m adds one spot, the edge 2m that leads to it
// and the edge 2m + 1 that leads on, each with its even dart pointing that way.
#pragma once

#include <string>

#include "common/game/position.h"
#include "common/paper/plane_map.h"

namespace sprouts::paper {

// A corner of a face.
struct Site {
  int walk = 0;
  int index = 0;

  bool operator==(const Site&) const = default;
};

// If both ends are on one walk, the face splits. The inside, which becomes a new face, is on the
// right of the line, and has the corners that the walk passes between `from` and `to`.
struct Move {
  int face = 0;
  Site from;
  Site to;
  bool round_its_walk = false;  // For a loop: the inside has all of that walk, not none of it.
  std::vector<int> enclosed;    // The other walks that go inside.

  bool splits() const { return from.walk == to.walk; }
};

class Board {
 public:
  explicit Board(int spots);

  const PlaneMap& map() const { return map_; }
  int spots() const { return map_.vertices; }
  int moves_made() const { return map_.edges / 2; }
  int lives(int spot) const { return lives_[spot]; }
  int spot_at(int face, Site site) const { return map_.faces[face][site.walk][site.index].vertex; }
  // In rising order, each once.
  std::vector<int> live_spots(int face) const;
  int lives_in(int face) const;
  bool has_move() const;

  // The move must be legal.
  void play(const Move& move);
  Board after(const Move& move) const {
    Board board = *this;
    board.play(move);
    return board;
  }

  // Unsimplified.
  Position position() const;
  // Equal if and only if the same live spots lie in the same way: the boards then have the same
  // moves, under the same names.
  std::vector<int> signature() const;

 private:
  PlaneMap map_;
  std::vector<int> lives_;
};

// The simplified position, as `moves` writes it.
std::string position_text(const Board& board);

}  // namespace sprouts::paper
