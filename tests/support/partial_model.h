// The shipped model with some of its outputs held at zero.
#pragma once

#include "common/guide/model/model.h"
#include "common/guide/model/outputs.h"

namespace sprouts::test {

enum class Guesses : std::uint8_t { kOfNimbers, kOfEffort };

inline SharedModel model_without(Guesses guesses) {
  const auto network = shipped_model()->normal->draft();
  for (plane::Outputs& row : network->weights.layers.output) {
    const std::span outputs(row);
    std::ranges::fill(guesses == Guesses::kOfNimbers ? outputs.first(kGuessedNimbers)
                                                     : outputs.subspan(kGuessedNimbers),
                      0.F);
  }
  return std::make_shared<Model>(Model{network_from(*network)});
}

}  // namespace sprouts::test
