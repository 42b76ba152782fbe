// What came of fitting a network, and of trying it against the model in use.
#pragma once

namespace sprouts {

struct FitOutcome {
  double loss = 0;
  double cost = 1;  // Of its searches, as a multiple of the model's.
  bool replaced = false;
};

}  // namespace sprouts
