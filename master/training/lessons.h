// Turns what searches and proofs have shown into examples for a trainer.
#pragma once

#include <unordered_set>

#include "common/base/dice.h"
#include "common/guide/model/trainer.h"
#include "common/search/sample.h"
#include "master/training/proof_sketch.h"

namespace sprouts {

class Lessons {
 public:
  // No example is made of the lands that are withheld, so that a benchmark may have them.
  Lessons(Trainer& trainer, std::uint64_t seed, std::span<const Key> withheld)
      : trainer_(trainer), dice_(seed), withheld_(withheld.begin(), withheld.end()) {}

  bool withholds(const Key& land) const { return !withheld_.empty() && withheld_.contains(land); }

  // Teaches the land's nimber, and what the couple cost.
  void study(const Sample& sample);
  // Teaches which replies are worth taking: the children of the couples that win in the proof, and
  // whether it holds each. Also teaches what each nimber adds to the proof, which depends less on
  // chance than what the search spent on it.
  void study(const ProofSketch& proof);

 private:
  void study_replies(const ProofSketch& proof, const ProofSketch::Win& win, float warmth,
                     float weight);
  void add(Example example);

  Trainer& trainer_;
  Dice dice_;
  std::unordered_set<Key> withheld_;
  Games games_{std::size_t{8} << 20};
};

}  // namespace sprouts
