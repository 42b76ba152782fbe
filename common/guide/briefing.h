// What a worker has worked out in expanding a couple. With it the master expands that couple in a
// small part of the time, since it needs neither the moves nor the network.
#pragma once

#include <map>

#include "common/facts/couple.h"
#include "common/game/game.h"

namespace sprouts {

struct Briefing {
  // Every child, or none. Unlike the guesses, it is believed, as a worker's facts are.
  ChildList children;
  std::map<std::uint64_t, Difficulty> guesses;  // By couple_id.
};

}  // namespace sprouts
