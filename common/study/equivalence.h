// Decides whether two partial positions may replace each other. "Equivalent" always comes from the
// proof of matching.h. Random surroundings are tried only to find a counterexample.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "common/game/games.h"

namespace sprouts {

inline constexpr int kMaxEquivalenceLives = 18;

struct EquivalenceOptions {
  Play play = Play::kNormal;
  std::uint64_t seed = 0;
  std::uint64_t samples = 10'000;
  std::uint64_t tree_budget = 40'000'000;  // Moves to spend on the two game trees.
  // Gets the moves made so far, several times a second. True ends the work.
  std::function<bool(std::uint64_t)> should_stop;
};

struct Verdict {
  enum class Kind : std::uint8_t {
    kSameTree,    // Equivalent, in misère play too.
    kReversible,  // Equivalent in the play that was asked about.
    kDifferent,
    kTooLarge,   // Undecided: the game trees were not finished.
    kUnrefuted,  // Undecided: no proof, and no counterexample in `samples` surroundings.
  };

  Kind kind = Kind::kUnrefuted;
  std::uint64_t samples = 0;
  bool stopped = false;  // By should_stop.

  // Of a counterexample. Values are nimbers or, in misère play, 0 for a loss and 1 for a win.
  Position surrounding;
  Position left;
  Position right;
  Nimber left_value = 0;
  Nimber right_value = 0;
  bool drawable = true;  // False only if no sample that could be drawn on the plane differed.
};

// Throws Failure with kBadInput if a side has more than kMaxEquivalenceLives.
Verdict decide_equivalence(const Position& left, const Position& right,
                           const EquivalenceOptions& options = {});

}  // namespace sprouts
