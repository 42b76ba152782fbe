// A couple is a land beside a Nim heap. It loses exactly when the land's nimber is the heap.
#pragma once

#include "common/game/key.h"

namespace sprouts {

struct Couple {
  Key land;
  Nimber heap = 0;

  bool operator==(const Couple&) const = default;
};

// Estimates of the work left to prove each outcome for the player to move. They are finite and
// positive, and no value of theirs means "solved": only Knowledge says that.
struct ProofNumbers {
  float win = 1;
  float lose = 1;
};

}  // namespace sprouts
