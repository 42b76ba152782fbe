// A plane game as it stands on paper: every spot, dead or alive, every line, and every region.
// Nothing is simplified, so the end of a game can be examined.
#pragma once

#include <cstdint>
#include <vector>

#include "common/base/dice.h"

namespace sprouts {

// For each spot, the spots at the other ends of its lines.
using Adjacency = std::vector<std::vector<std::size_t>>;

class Drawing {
 public:
  explicit Drawing(int spots);

  // Picks evenly among the pairs of corners that can be joined, a loop at a corner being one. If
  // the region splits, a fair coin sends each other boundary to a side. False if no move is left.
  bool play_random_move(Dice& dice);

  const Adjacency& adjacency() const { return adjacency_; }

 private:
  using Walk = std::vector<std::size_t>;
  using Face = std::vector<Walk>;
  struct Corner {
    std::size_t boundary;
    std::size_t index;
    std::size_t spot;
  };

  int lives(std::size_t spot) const { return 3 - static_cast<int>(adjacency_[spot].size()); }
  void list_live_corners(const Face& face);
  std::size_t count_moves(const Face& face);
  Walk opened(const Face& face, const Corner& corner) const;
  void join(Face& face, const Corner& from, const Corner& to);
  Face split(Face& face, const Corner& from, const Corner& to, Dice& dice);

  Adjacency adjacency_;
  std::vector<Face> faces_;
  std::vector<Corner> corners_;
  std::vector<std::size_t> meetings_;  // Zero between calls of count_moves.
};

enum class Role : std::uint8_t { kSurvivor, kNeighbour, kPharisee };

// The role of each spot at the end of a game. A survivor's neighbours are its two adjacent spots
// or, on a loop, the loop's spot and the next along its stem. Other dead spots are pharisees.
// Throws Failure with kInternal if a neighbour is alive, missing or shared.
std::vector<Role> mark_roles(const Adjacency& adjacency);

}  // namespace sprouts
