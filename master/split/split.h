// Divides the open work on a target into lists that different sites can solve. The lists rest on
// guesses, so they may hold a position that is not needed or lack one that is. That costs time
// only: the target's own search has the last word.
#pragma once

#include "master/inspect/store_view.h"

namespace sprouts {

struct Part {
  std::vector<std::string> positions;  // The easiest first.
  double share = 0;                    // Its expected cost, as a share of the whole.
};

// A part is empty if there are too few open positions for it.
std::vector<Part> split_target(StoreView& view, const std::string& target, std::size_t parts);

}  // namespace sprouts
