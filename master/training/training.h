// Makes a model from the solver's own searches and proofs, on one thread.
//
// Each round searches the starts from an empty table with the present model, and then exercises.
// It trains on what that and the rounds before it showed. A better model finds a smaller proof,
// which is a better teacher, so the rounds go on to larger starts.
#pragma once

#include <functional>

#include "common/guide/model/model.h"
#include "master/store/store.h"
#include "master/training/fit_outcome.h"

namespace sprouts {

struct TrainingRound {
  int solved = 0;                // The largest start that its search reached.
  std::uint64_t expansions = 0;  // For those starts, and the exercises.
  std::uint64_t nimbers = 0;     // In its proof, if the round made one.
  FitOutcome outcome;
  int number = 1;  // In the plan of rounds, some of which a model may skip.
  bool last = true;
};

struct TrainingOptions {
  Play play = Play::kNormal;
  int largest_start = 0;
  std::uint64_t seed = 0;
  std::size_t memory_bytes = 0;
  std::function<void(const TrainingRound&, const Model&)> after_round;
  int rounds_done = 0;  // The number of the round that the model comes from, to go on after it.
  std::vector<Key> withheld = {};  // Lands that it must not learn from.
};

// A model that has learned from some starts skips the rounds below those. A WorkGuard may break in.
void train_model(SharedModel model, const TrainingOptions& options);
// Takes the store's facts and proofs in place of solving its starts again.
// Its exercises vary the store's dear lands. A larger store gets more rounds.
// The store must have solved a start. `largest_start` is not used.
void train_on_store(SharedModel model, const Store& store, const TrainingOptions& options);

}  // namespace sprouts
