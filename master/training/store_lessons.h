// What a store can teach beside the samples of the running search: the facts of earlier runs, and
// the proofs of the starts that are solved.
#pragma once

#include "master/store/store.h"
#include "master/training/learner.h"

namespace sprouts {

// A store, as one who learns from it stands to it.
struct Teacher {
  Store* store = nullptr;
  bool has_old_facts = false;  // Of earlier runs.
  bool holds_model = false;    // The learner goes on from the store's model,
  bool keeps_model = false;    // and the store keeps what it learns.
};

class StoreLessons {
 public:
  StoreLessons(const Teacher& teacher, const Model& model, Play play, std::size_t memory_bytes);

  // Teaches what is new, if the search has made enough `expansions` to pay for reading the store.
  // A WorkGuard may break in.
  void teach(Learner& learner, std::uint64_t expansions);
  int proofs_taught() const { return proofs_taught_; }

 private:
  void teach_facts(Learner& learner) const;
  void teach_proof(Learner& learner, std::span<const int> starts, std::uint64_t most_expansions);

  Teacher teacher_;
  Store& store_;
  const Play play_;
  const std::size_t memory_bytes_;
  const int learned_start_;  // Starts up to this have nothing new to teach.
  int walked_starts_;        // Above that.
  std::uint64_t taught_at_ = 0;
  int proofs_taught_ = 0;
};

}  // namespace sprouts
