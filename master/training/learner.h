// Trains a model's network for one play. It knows no clock and starts no thread.
//
// A student network goes on from fit to fit. It replaces the model only when searches with it are
// cheaper: a loss can fall while they get dearer.
#pragma once

#include "common/search/searcher.h"
#include "master/training/cost_aim.h"
#include "master/training/exercise_bank.h"
#include "master/training/fit_outcome.h"
#include "master/training/lessons.h"
#include "master/training/paired_trial.h"

namespace sprouts {

class Learner {
 public:
  // A model finds its own replies in the facts of its searches, and so they favour it in a trial.
  // That is fair only where the next model must go on with those facts.
  enum class Trials : std::uint8_t { kFromNothing, kWithSamples };

  // No example and no exercise is one of the lands that are withheld.
  Learner(SharedModel model, Play play, std::size_t memory_bytes, std::uint64_t seed, Trials trials,
          std::span<const Key> withheld = {});

  Lessons& lessons() { return lessons_; }
  // Learns from it, and may make exercises of it.
  void study(const Sample& sample);
  // The same for a stored nimber, unless it cost nothing.
  void study(const Fact& fact, float warmth);

  struct Round {
    int largest_start = 0;         // That examples and exercises come from.
    std::uint64_t expansions = 0;  // For exercises.
    std::uint64_t draws = 0;
    std::uint64_t trial_expansions = 0;
    float pace = 1;
  };
  // Solves exercises, and learns from those searches and their proofs. Returns their expansions.
  std::uint64_t practise(const Round& round);
  // Fits the student, and tries it against the model. A WorkGuard may break into either of these,
  // which leaves the model as it was.
  FitOutcome improve(const Round& round);
  const SharedModel& model() const { return model_; }

 private:
  struct Verdict {
    double bits, error;  // Log2 of the student's cost over the rival's.
  };

  SearchOptions options_with(const SharedModel& model);
  std::uint64_t do_episode(const SearchOptions& options, int largest_start, std::uint64_t budget);
  Verdict try_against(const SharedModel& rival, const SharedModel& student, const Round& round);
  void widen_memory(std::uint64_t draws);

  const Play play_;
  const Trials trials_;
  const std::size_t work_bytes_;  // For an episode or a trial.
  SharedModel model_;
  // The last model that was cheaper beyond doubt. No later one may be dearer than it, so that small
  // errors of many trials do not add up.
  SharedModel anchor_;
  std::unique_ptr<NetworkDraft> student_;
  Dice dice_;
  Trainer trainer_;
  Lessons lessons_;
  ExerciseBank bank_;
  std::optional<PairedTrial> trial_;
  CostAim exercise_aim_;
  CostAim trial_aim_;
};

}  // namespace sprouts
