// A small network over a land's tree of regions, from the leaves to the root, and backwards:
//
//   branch   input = its region's features + its rows in the memory
//                    + each child's message * (1 + the features of its ports)
//            state = relu(layer(relu and wave(input)))
//            message = layer(state)
//   land     outputs = layer(relu(layer(the root's state)))
//
// Regions that are loosely joined act much like a sum of games, whose nimbers combine by exclusive
// or. Waves and products can say that, and sums of relus hardly can.
#pragma once

#include <array>
#include <bitset>
#include <memory>
#include <span>
#include <vector>

#include "common/guide/model/branch_memory.h"
#include "common/guide/model/guess_cache.h"
#include "common/guide/model/region_features.h"

namespace sprouts::plane {

inline constexpr std::size_t kWidth = 128;
inline constexpr std::size_t kOutputs = 64;
// The memory's rows go to the middle of the input, where relus and waves meet.
inline constexpr std::size_t kFirstRecalled = (kWidth - kMemoryWidth) / 2;
template <typename Number>
using RowOf = std::array<Number, kWidth>;
using Activations = RowOf<float>;
using Layer = std::array<Activations, kWidth>;
using Outputs = std::array<float, kOutputs>;  // outputs.h says what they mean.

template <typename Number>
struct alignas(64) LayersOf {
  std::array<RowOf<Number>, kWidth> state;
  std::array<RowOf<Number>, kWidth> message;
  std::array<RowOf<Number>, kWidth> hidden;
  std::array<std::array<Number, kOutputs>, kWidth> output;
};
using Layers = LayersOf<float>;

// A model file holds the rows in this order.
template <typename Number>
struct alignas(64) WeightsOf {
  using Row = RowOf<Number>;

  std::array<Row, kFeatures> features;
  std::array<Row, 2> input_offsets;  // By the parity of the branch's lives.
  Row state_offset;
  Row hidden_offset;
  LayersOf<Number> layers;

  static constexpr std::size_t kVectorRows = kFeatures + 4;
  static constexpr std::size_t kRows = kVectorRows + sizeof(layers) / sizeof(Row);
  std::span<Row, kRows> rows() {
    return std::span<Row, kRows>(reinterpret_cast<Row*>(this), kRows);
  }
  std::span<const Row, kRows> rows() const { return const_cast<WeightsOf*>(this)->rows(); }
};
// Training works in floats, and the search in 16 bits.
using Weights = WeightsOf<float>;
using FixedWeights = WeightsOf<std::int16_t>;
static_assert(sizeof(Weights) == Weights::kRows * sizeof(Activations));

enum class MessageSource : std::uint8_t { kComputed, kCached, kNotNeeded };

// Room for the forward pass, and what the backward one needs to know of it.
template <typename Number>
struct TraceOf {
  struct alignas(64) Step {
    RowOf<Number> input;
    RowOf<Number> bent;
    RowOf<Number> state;
    RowOf<Number> message;
    RowOf<Number> gate;
    RowOf<Number> input_slope;
    // Its own features are followed by its gate's.
    std::size_t first_feature, first_gate_feature, end_of_features;
    MessageSource source;
  };
  std::vector<Step> steps;  // At least one for each branch.
  std::vector<Feature> features;
  // Each name that the memory was asked for, with the step that it was for. Only in floats.
  std::vector<std::pair<std::uint64_t, std::size_t>> recalls;
  alignas(64) RowOf<Number> hidden;
};
using Trace = TraceOf<float>;
using FixedTrace = TraceOf<std::int16_t>;

// A land touches few of the features' rows, so these are listed.
struct Gradient {
  Weights slopes{};
  std::vector<std::uint32_t> features;
  std::bitset<kFeatures> listed;
};

void transpose(const auto& layer, auto& turned) {
  for (std::size_t row = 0; row < turned.size(); ++row) {
    for (std::size_t column = 0; column < layer.size(); ++column)
      turned[row][column] = layer[column][row];
  }
}

// For the backward pass.
struct alignas(64) TransposedLayers {
  explicit TransposedLayers(const Layers& layers);

  Layer state;
  Layer message;
  Layer hidden;
  std::array<Activations, kOutputs> output;
};

using RowCache = RowCacheOf<RowOf<std::int16_t>>;

// A model's file has each weight in thousandths.
inline constexpr float kThousandths = 1000;
inline float weight_from(int thousandths) { return static_cast<float>(thousandths) / kThousandths; }
// In 16 bits, the layers' weights must lie within these of zero.
inline constexpr float kMostLayerWeight = 0.999F;
inline constexpr float kMostOutputWeight = 1.999F;
// Turns weights in thousandths into those that `evaluate` takes.
void to_fixed_point(FixedWeights& weights);

Outputs evaluate(const RegionTree& land, const Weights& weights, MemoryView<float> memory,
                 Trace& trace);
// The cache must have served these weights only. It changes no output.
Outputs evaluate(const RegionTree& land, const FixedWeights& weights,
                 MemoryView<std::int8_t> memory, FixedTrace& trace, RowCache& cache);
// Adds to `gradient` that of a loss whose slopes in the outputs are given. Those of the memory's
// rows are left in the trace, as the slopes of its steps' inputs.
void add_gradient(const RegionTree& land, const TransposedLayers& back, Trace& trace,
                  const Outputs& slopes, Gradient& gradient);

}  // namespace sprouts::plane
