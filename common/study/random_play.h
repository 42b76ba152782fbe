// A sample of random games on the plane. Each is checked from its final drawing.
#pragma once

#include <cstdint>

#include "common/base/dice.h"
#include "common/study/histogram.h"

namespace sprouts {

inline constexpr const char* kRandomPlayRule =
    "each pair of corners that can be joined is equally likely, and a fair coin sends each other "
    "boundary to a side";

// For each spot, the spots at the other ends of its lines.
using Adjacency = std::vector<std::vector<std::size_t>>;

enum class Role : std::uint8_t { kSurvivor, kNeighbour, kPharisee };

// The role of each spot at the end of a game. A survivor's neighbours are its two adjacent spots
// or, on a loop, the loop's spot and the next along its stem. Other dead spots are pharisees.
// Throws Failure with kInternal if a neighbour is alive, missing or shared.
std::vector<Role> mark_roles(const Adjacency& adjacency);

struct RandomSample {
  Histogram lengths;
  Histogram survivors;
  Histogram pharisees;
  std::uint64_t first_player_wins = 0;

  // Throws Failure with kInternal unless moves = 2 spots + pharisees / 4.
  void play_game(int spots, Dice& dice);
};

}  // namespace sprouts
