// What a worker has worked out in expanding a couple. With it the master expands that couple in a
// small part of the time, since it needs neither the moves nor the network.
#pragma once

#include <vector>

#include "common/game/game.h"

namespace sprouts {

struct Briefing {
  // Every child, or none. Unlike the guesses, it is believed, as a worker's facts are.
  ChildList children;
  // The model's guesses in the order of the appraisal, and the couple_id of each.
  std::vector<Difficulty> guesses;
  std::vector<std::uint64_t> couples;
};

// What its analogues say of a child. Like the guesses, it only orders the search.
struct Analogy {
  std::uint64_t child = 0;  // A hash of its lands and its heap.
  bool loses = false;
};

// A briefing to follow, in place of the game and the model, or one to write the guesses into.
struct BriefingUse {
  const Briefing* given = nullptr;
  Briefing* written = nullptr;
};

}  // namespace sprouts
