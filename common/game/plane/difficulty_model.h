// Guesses how hard a couple is, with a small network over the land's graph:
//
//   region   own, message = layer(relu(layer(features)))        once for each shape and zeros
//   land     pool = sum over regions of relu(own + the messages that its edges bring)
//   couple   chance, lose, win = layer(relu(layer(pool) + the heap's vector))
//
// scripts/tuning/fit_difficulty.py fits the weights to the solver's own searches.
#pragma once

#include <array>

#include "common/game/game.h"
#include "common/game/plane/graph.h"
#include "common/game/plane/region_features.h"

namespace sprouts::plane {

inline constexpr std::size_t kWidth = 32;
using Activations = std::array<float, kWidth>;

// Rows in the order of the fitting script's output.
struct Weights {
  std::array<Activations, kFeatures> features;
  std::array<Activations, kWidth> own;
  std::array<Activations, kWidth> message;
  std::array<Activations, kWidth> pool;
  std::array<Activations, 8> heaps;
  // The log-odds of a loss, and the two costs, all to base 2. The fourth row holds their offsets.
  std::array<Activations, 4> outputs;
};

const Weights& standard_weights();

struct Embedding {
  Activations own;
  Activations message;
};

class DifficultyModel {
 public:
  // Embeddings are cached in the shapes, so they must live in the shapes' arena.
  DifficultyModel(const Weights& weights, Arena& arena) : weights_(weights), arena_(arena) {}

  // The graph must be linked.
  Difficulty estimate(const Graph& land, Nimber heap);

 private:
  const Embedding& embedding_of(const Node& node);

  const Weights& weights_;
  Arena& arena_;
  std::vector<Feature> features_;
  std::array<const Embedding*, kMaxNodes> embeddings_;
};

}  // namespace sprouts::plane
