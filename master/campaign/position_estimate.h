// What any one position would still cost.
#pragma once

#include "master/campaign/estimator.h"
#include "master/session/session.h"

namespace sprouts {

// It goes by the store's search of the position. Without one it makes a short trial search, in a
// session with these options, which must not write the store. The store may be null.
CostEstimate estimate_position(const Question& question, const Store* store,
                               const SharedModel& model, SessionOptions trial, int cores);

}  // namespace sprouts
