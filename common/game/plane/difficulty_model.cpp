#include "common/game/plane/difficulty_model.h"

#include <algorithm>

#include "common/game/quick_math.h"

// One build runs on every node: the loader picks the widest version that the processor has. No
// version reorders or fuses an operation, so all give the same bits.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define SPROUTS_WIDE __attribute__((target_clones("avx2", "default")))
#else
#define SPROUTS_WIDE
#endif

namespace sprouts::plane {
namespace {

inline void add_scaled(Activations& sum, const Activations& row, float scale) {
  for (std::size_t i = 0; i < kWidth; ++i) sum[i] += row[i] * scale;
}

inline float relu(float value) { return value > 0 ? value : 0; }

SPROUTS_WIDE void embed(const Weights& weights, const std::vector<Feature>& features,
                        Embedding& out) {
  Activations hidden{};
  for (const Feature& feature : features)
    add_scaled(hidden, weights.features[feature.index], feature.value);
  Activations own{};
  Activations message{};
  for (std::size_t row = 0; row < kWidth; ++row) {
    add_scaled(own, weights.own[row], relu(hidden[row]));
    add_scaled(message, weights.message[row], relu(hidden[row]));
  }
  out = {own, message};
}

SPROUTS_WIDE std::array<float, 3> evaluate(const Weights& weights, std::span<const Node> nodes,
                                           const Embedding* const* embeddings, const Link* links,
                                           Nimber heap) {
  Activations pool{};
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    Activations region = embeddings[index]->own;
    for (const Edge edge : nodes[index].edge_span()) {
      add_scaled(region, embeddings[links[edge].ends ^ index]->message, 1);
    }
    for (std::size_t i = 0; i < kWidth; ++i) pool[i] += relu(region[i]);
  }
  Activations hidden = weights.heaps[std::min<std::size_t>(heap, weights.heaps.size() - 1)];
  for (std::size_t row = 0; row < kWidth; ++row) add_scaled(hidden, weights.pool[row], pool[row]);
  for (float& value : hidden) value = relu(value);

  std::array<float, 3> outputs{};
  for (std::size_t output = 0; output < outputs.size(); ++output) {
    std::array<float, 8> lanes{};
    for (std::size_t first = 0; first < kWidth; first += lanes.size()) {
      for (std::size_t i = 0; i < lanes.size(); ++i) {
        lanes[i] += hidden[first + i] * weights.outputs[output][first + i];
      }
    }
    outputs[output] = weights.outputs[3][output] + ((lanes[0] + lanes[4]) + (lanes[1] + lanes[5])) +
                      ((lanes[2] + lanes[6]) + (lanes[3] + lanes[7]));
  }
  return outputs;
}

}  // namespace

const Embedding& DifficultyModel::embedding_of(const Node& node) {
  std::span<const Embedding*>& cached = node.shape->embeddings;
  if (node.zeros >= cached.size()) {
    const std::size_t size = 2 * std::size_t{node.zeros} + 1;
    const std::span<const Embedding*> larger(arena_.make<const Embedding*>(size), size);
    std::ranges::copy(cached, larger.begin());
    cached = larger;
  }
  if (cached[node.zeros] == nullptr) {
    auto* embedding = arena_.make<Embedding>(1);
    list_features(*node.shape, node.zeros, features_);
    embed(weights_, features_, *embedding);
    cached[node.zeros] = embedding;
  }
  return *cached[node.zeros];
}

Difficulty DifficultyModel::estimate(const Graph& land, Nimber heap) {
  const std::span<const Node> nodes = land.nodes();
  float moves = 1;
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    embeddings_[index] = &embedding_of(nodes[index]);
    const ShapeTraits& traits = nodes[index].shape->traits;
    moves += traits.moves + traits.moves_per_zero * static_cast<float>(nodes[index].zeros);
  }
  const auto [odds, lose, win] = evaluate(weights_, nodes, embeddings_.data(), land.links(), heap);
  // On lands far larger than those it learned from, the network can be wild.
  const float most = 2 * quick_log2(moves);
  return {quick_exp2(std::clamp(lose, 0.F, most)), quick_exp2(std::clamp(win, 0.F, most)),
          1 / (1 + quick_exp2(-std::clamp(odds, -8.F, 8.F)))};
}

}  // namespace sprouts::plane
