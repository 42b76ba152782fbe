// A sample of random games on the plane. Each is checked from its final drawing.
#pragma once

#include <cstdint>

#include "common/base/dice.h"
#include "common/study/histogram.h"

namespace sprouts {

inline constexpr const char* kRandomPlayRule =
    "each pair of corners that can be joined is equally likely, and a fair coin sends each other "
    "boundary to a side";

struct RandomSample {
  Histogram lengths;
  Histogram survivors;
  Histogram pharisees;
  std::uint64_t first_player_wins = 0;

  // Throws Failure with kInternal unless moves = 2 spots + pharisees / 4.
  void play_game(int spots, Dice& dice);
};

}  // namespace sprouts
