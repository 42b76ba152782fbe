#include <bit>

#include "common/game/plane/difficulty_model.h"

namespace sprouts::plane {
namespace {

constexpr std::size_t kWeightCount = sizeof(Weights) / sizeof(float);

constexpr std::array<std::int16_t, kWeightCount> kThousandths = {
#include "common/game/plane/weights.inc"
};

}  // namespace

const Weights& standard_weights() {
  static const Weights weights = [] {
    std::array<float, kWeightCount> values{};
    for (std::size_t i = 0; i < kWeightCount; ++i)
      values[i] = static_cast<float>(kThousandths[i]) / 1000;
    return std::bit_cast<Weights>(values);
  }();
  return weights;
}

}  // namespace sprouts::plane
