// Exact figures about everything that can follow from one small position.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "common/study/census.h"
#include "common/study/game_trees.h"

namespace sprouts {

class CompleteGame {
 public:
  // Plays the game out. `poll` gets the number of trees so far now and then, and may throw.
  explicit CompleteGame(const Position& start, const std::function<void(std::size_t)>& poll = {});

  // Distinct game trees that occur, sums played out in full and the empty one included.
  std::uint64_t count_trees() const;
  // The numbers of moves that a whole game can have, in rising order.
  std::vector<int> lengths() const;
  // Of every land that occurs.
  Census census() const;

 private:
  GameTrees trees_{solver_lands()};
  Tree root_ = GameTrees::kEmpty;
};

}  // namespace sprouts
