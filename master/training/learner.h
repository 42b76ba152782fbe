// Fits a model's network for one play to samples of a search, and to proofs. It knows no clock and
// starts no thread.
#pragma once

#include "common/model/modelled_games.h"
#include "common/model/trainer.h"
#include "common/search/sample.h"
#include "master/training/proof_sketch.h"

namespace sprouts {

class Learner {
 public:
  Learner(SharedModel model, Play play, std::size_t memory_bytes, std::uint64_t seed);

  // Teaches the land's nimber, and what the couple cost.
  void study(const Sample& sample);
  // The same for a stored nimber, unless it cost nothing.
  void study(const Fact& fact);
  // Teaches which replies are worth taking, in place of any earlier proof.
  void study(const ProofSketch& proof);
  // Until it has a proof, this keeps the lessons on cost from wearing away those on replies.
  void rehearse_replies(const Sample& sample);

  struct Fit {
    std::uint64_t draws = 0;
    float pace = 1;
    int largest_start = 0;  // That the examples came from.
  };
  // The model is replaced only if the fit does better on the lands that are held out. Returns
  // whether it was. A WorkGuard may break in, which leaves the model as it was.
  bool improve(const Fit& fit);

  void keep_book(const CostlyReplies& replies, int largest_start);

  const SharedModel& model() const { return model_; }
  double held_out_loss() { return trainer_.held_out_loss(network_to_train()->weights); }

 private:
  std::unique_ptr<NetworkDraft> network_to_train() const;

  SharedModel model_;
  const Play play_;
  ModelledGames first_;  // With the model that it began with.
  Trainer trainer_;
  std::mt19937 random_;
  bool has_proof_ = false;
};

}  // namespace sprouts
