// A couple is a land beside a Nim heap. It loses exactly when the land's nimber is the heap.
#pragma once

#include <cmath>
#include <limits>

#include "common/facts/fact.h"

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

  bool well_formed() const { return win > 0 && lose > 0 && std::isfinite(win + lose); }
  bool reach(ProofNumbers limits) const { return win >= limits.win || lose >= limits.lose; }
};

inline constexpr float kNoLimit = std::numeric_limits<float>::infinity();

// Names a couple among estimates, where a collision can only misguide the search.
inline std::uint64_t couple_id(Fingerprint land, Nimber heap) {
  return land.high + heap * 0x9e3779b97f4a7c15ULL;
}

struct Estimate {
  std::uint64_t couple = 0;
  ProofNumbers numbers;
  Effort effort = 0;
  float spent = 0;  // The expansions behind `effort`, where they are known.
};

}  // namespace sprouts
