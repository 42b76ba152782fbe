// Fits a network to the latest examples.
#pragma once

#include "common/base/dice.h"
#include "common/game/plane/plane_game.h"
#include "common/guide/model/example_pool.h"
#include "common/guide/model/optimizer.h"

namespace sprouts {

class Trainer {
 public:
  // Examples of misère play need the model whose normal network gives the clues.
  Trainer(std::size_t memory_bytes, std::uint64_t seed, SharedModel misere_guide = nullptr);

  // What is learned later about an open couple takes its place.
  void add(Example example);
  // Trains on that many draws of examples, and returns their mean loss towards the end. A WorkGuard
  // may break in between two steps.
  double fit(NetworkDraft& network, std::uint64_t draws, float pace = 1);
  Loss loss_on(const Example& example, const NetworkDraft& network, bool recalls = true);

 private:
  using Groups = std::array<std::vector<const Example*>, Example::kKinds>;

  ExamplePool& pool_of(Example::Kind kind) { return pools_[static_cast<std::size_t>(kind)]; }
  Groups by_kind() const;
  double step(NetworkDraft& network, std::span<const Example* const> batch,
              const plane::TransposedLayers& back, plane::Gradient& gradient, float pace);
  void draw(const Groups& groups, std::vector<const Example*>& batch);

  std::vector<ExamplePool> pools_;
  std::unique_ptr<plane::PlaneGame> game_;          // It only reads keys.
  std::unique_ptr<misere::PositionReader> reader_;  // In its place, for misère play.
  Dice dice_;
  plane::RegionTree tree_;
  plane::Trace trace_;
  std::unique_ptr<Optimizer> optimizer_ = std::make_unique<Optimizer>();
};

}  // namespace sprouts
