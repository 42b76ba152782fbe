// Turns gradients into steps.
//
//   square layers   Muon (Jordan and others): the momentum, with all its singular values made one
//   outputs         Adam
//   single rows     Each is seldom touched, so it has one rate, which falls with use as in AdaGrad.
#pragma once

#include "common/guide/model/network.h"

namespace sprouts {

// `pace` is 1 at full speed.
class Optimizer {
 public:
  // Each empties its part of the gradient.
  void step_rows(plane::Weights& weights, plane::Gradient& gradient, float pace);
  void step_layers(plane::Layers& layers, plane::Layers& slopes, float pace);
  // For one example, whose backward pass is in the trace. A name that is asked for much more often
  // than the one in its slot takes that over.
  void step_memory(plane::BranchMemory& memory, const plane::Trace& trace, float pace);

 private:
  struct Slot {
    float square;
    int claim;
  };

  void step_outputs(plane::Layers& layers, plane::Layers& slopes, float pace);

  plane::Layers means_{};
  decltype(plane::Layers::output) output_squares_{};
  float square_share_ = 0;  // Of its final size, which a running mean from zero has reached.
  std::array<float, plane::Weights::kVectorRows> row_squares_{};
  std::vector<Slot> slots_;
};

}  // namespace sprouts
