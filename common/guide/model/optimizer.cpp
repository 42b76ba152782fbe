#include "common/guide/model/optimizer.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/guide/model/accumulator.h"

namespace sprouts {
namespace {

constexpr float kLayerRate = 0.01F;
constexpr float kLayerDecay = 0.06F;
constexpr float kLayerMomentum = 0.9F;
constexpr float kOutputRate = 0.003F;
constexpr float kOutputDecay = 0.05F;
constexpr float kSquareMemory = 0.995F;
constexpr float kRowRate = 0.03F;
constexpr float kRowDecay = 0.05F;
constexpr float kMemoryRate = 0.03F;
constexpr float kMemoryDecay = 0.02F;
constexpr float kLeastSquare = 1e-3F;
// Keeps the moments of an unused weight from fading into slow, denormal numbers.
constexpr float kLeastSlope = 1e-12F;

// A slot's name gains this claim when it is asked for, and loses one when another is.
constexpr int kClaimPerUse = 16;
constexpr int kMostClaim = 64 * kClaimPerUse;

template <std::size_t kLanes, std::size_t kSize>
SPROUTS_INLINE inline void step_row(std::array<float, kSize>& weights,
                                    const std::array<float, kSize>& slopes, float& square,
                                    float rate, float decay) {
  using Sum = plane::Accumulator<kLanes, kSize>;
  Sum squared(slopes);
  squared.multiply(squared);
  square = square * 0.999F + squared.total() / kSize;
  Sum pull(slopes);
  pull.add(weights, decay);
  pull.add_to(weights, -rate / std::sqrt(square + kLeastSquare));
}

// product = own * added + left * right
template <std::size_t kLanes>
SPROUTS_INLINE inline void multiply_layers(plane::Layer& product, float own,
                                           const plane::Layer& added, const plane::Layer& left,
                                           const plane::Layer& right) {
  for (std::size_t row = 0; row < plane::kWidth; ++row) {
    plane::Accumulator<kLanes, plane::kWidth> sum;
    sum.add(added[row], own);
    for (std::size_t at = 0; at < plane::kWidth; ++at) sum.add(right[at], left[row][at]);
    sum.store(product[row]);
  }
}

// Newton and Schulz's iteration, which brings singular values of at most one close to one.
template <std::size_t kLanes>
SPROUTS_INLINE inline void orthogonalise(plane::Layer& layer, plane::Layer& spare,
                                         plane::Layer& gram) {
  constexpr int kIterations = 4;
  constexpr float kLinear = 3.4445F;
  constexpr float kCubic = -4.775F;
  constexpr float kQuintic = 2.0315F;
  for (int iteration = 0; iteration < kIterations; ++iteration) {
    plane::transpose(layer, spare);
    multiply_layers<kLanes>(gram, 0, layer, layer, spare);
    multiply_layers<kLanes>(spare, kCubic / kQuintic, gram, gram, gram);
    multiply_layers<kLanes>(gram, kLinear / kQuintic, layer, spare, layer);
    for (std::size_t row = 0; row < plane::kWidth; ++row) {
      for (std::size_t at = 0; at < plane::kWidth; ++at) layer[row][at] = kQuintic * gram[row][at];
    }
  }
}

template <std::size_t kLanes>
SPROUTS_INLINE inline void step_layer(plane::Layer& weights, plane::Layer& slopes,
                                      plane::Layer& means, float pace) {
  plane::Accumulator<kLanes, plane::kWidth> squares;
  for (std::size_t row = 0; row < plane::kWidth; ++row) {
    for (std::size_t at = 0; at < plane::kWidth; ++at) {
      means[row][at] = kLayerMomentum * means[row][at] + slopes[row][at] + kLeastSlope;
      slopes[row][at] += kLayerMomentum * means[row][at];
    }
    plane::Accumulator<kLanes, plane::kWidth> squared(slopes[row]);
    squared.multiply(squared);
    squares.add(squared);
  }
  const float size = std::sqrt(squares.total());
  // A layer that no example has reached keeps its weights.
  if (size > 1e-6F) {
    for (plane::Activations& row : slopes) {
      for (float& slope : row) slope /= size;
    }
    alignas(64) plane::Layer spare;
    alignas(64) plane::Layer gram;
    orthogonalise<kLanes>(slopes, spare, gram);
    for (std::size_t row = 0; row < plane::kWidth; ++row) {
      for (std::size_t at = 0; at < plane::kWidth; ++at) {
        float& weight = weights[row][at];
        weight = std::clamp(weight - kLayerRate * pace * (slopes[row][at] + kLayerDecay * weight),
                            -plane::kMostLayerWeight, plane::kMostLayerWeight);
      }
    }
  }
  slopes = {};
}

}  // namespace

void Optimizer::step_outputs(plane::Layers& layers, plane::Layers& slopes, float pace) {
  square_share_ += (1 - kSquareMemory) * (1 - square_share_);
  for (std::size_t row = 0; row < plane::kWidth; ++row) {
    for (std::size_t at = 0; at < plane::kOutputs; ++at) {
      const float slope = std::exchange(slopes.output[row][at], 0);
      float& mean = means_.output[row][at];
      float& square = output_squares_[row][at];
      float& weight = layers.output[row][at];
      mean += 0.1F * (slope + kLeastSlope - mean);
      square += (1 - kSquareMemory) * (slope * slope + kLeastSlope - square);
      // The floor keeps the outputs for heaps that are hardly ever met from wandering.
      const float pull = mean / std::sqrt(square / square_share_ + 1e-3F) + kOutputDecay * weight;
      weight = std::clamp(weight - kOutputRate * pace * pull, -plane::kMostOutputWeight,
                          plane::kMostOutputWeight);
    }
  }
}

void Optimizer::step_layers(plane::Layers& layers, plane::Layers& slopes, float pace) {
  using plane::Layers;
  plane::with_widest_lanes([&]<std::size_t kLanes>() SPROUTS_INLINE {
    for (const auto layer : {&Layers::state, &Layers::message, &Layers::hidden})
      step_layer<kLanes>(layers.*layer, slopes.*layer, means_.*layer, pace);
    step_outputs(layers, slopes, pace);
  });
}

void Optimizer::step_rows(plane::Weights& weights, plane::Gradient& gradient, float pace) {
  const auto rows = weights.rows();
  const auto slopes = gradient.slopes.rows();
  for (std::uint32_t row = plane::kFeatures; row < plane::Weights::kVectorRows; ++row)
    gradient.features.push_back(row);
  plane::with_widest_lanes([&]<std::size_t kLanes>() SPROUTS_INLINE {
    for (const std::uint32_t row : gradient.features) {
      step_row<kLanes>(rows[row], slopes[row], row_squares_[row], kRowRate * pace, kRowDecay);
      slopes[row] = {};
    }
  });
  gradient.features.clear();
  gradient.listed.reset();
}

void Optimizer::step_memory(plane::BranchMemory& memory, const plane::Trace& trace, float pace) {
  // The rows of a model's file have been learned, and must not be shaken or lost at once.
  if (slots_.size() != memory.tags.size()) slots_.clear();
  while (slots_.size() < memory.tags.size()) {
    const bool used = memory.rows[slots_.size()] != plane::MemoryRow<float>{};
    slots_.push_back(used ? Slot{0.01F, kMostClaim / 4} : Slot{0, 0});
  }
  plane::with_widest_lanes([&]<std::size_t kLanes>() SPROUTS_INLINE {
    for (const auto& [name, step] : trace.recalls) {
      const std::size_t place = plane::memory_slot(name, memory.tags.size());
      Slot& slot = slots_[place];
      if (memory.tags[place] != plane::memory_tag(name)) {
        if (--slot.claim > 0) continue;
        memory.tags[place] = plane::memory_tag(name);
        memory.rows[place] = {};
        slot = {0, 0};
      }
      slot.claim = std::min(slot.claim + kClaimPerUse, kMostClaim);
      plane::MemoryRow<float> slopes;
      std::copy_n(&trace.steps[step].input_slope[plane::kFirstRecalled], slopes.size(),
                  slopes.begin());
      step_row<kLanes>(memory.rows[place], slopes, slot.square, kMemoryRate * pace, kMemoryDecay);
    }
  });
}

}  // namespace sprouts
