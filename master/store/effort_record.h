// Where the effort on a target has gone: written by the session, read by `status --tree`. It is
// sampled and only shown, so no search or answer rests on it.
#pragma once

#include "common/facts/couple.h"
#include "master/store/store.h"

namespace sprouts {

struct EffortNode {
  Couple couple;
  int depth = 0;                 // 0 for the target itself, which has no couple.
  std::uint64_t expansions = 0;  // At or below it, by this path, over all legs.
  double recent = 0;             // The same, with all but the latest fading away.
  std::uint32_t open = 0;        // Its children that were not refuted when it was last seen.
  Knowledge known;               // Of its land, to the master.
};

// Depth first.
using EffortNodes = std::vector<EffortNode>;

void put_effort(Store& store, const std::string& target, const EffortNodes& nodes);
// Empty if there is no such record, or none that makes sense.
EffortNodes effort_of_target(const Store& store, const std::string& target);

}  // namespace sprouts
