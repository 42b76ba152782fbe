// What is left of a child once the lands with known nimbers have joined its heap.
#pragma once

#include <optional>

#include "common/game/game.h"
#include "common/search/fact_table.h"

namespace sprouts {

// Nothing unless two or more lands are open. A proof then needs the nimbers of all but one, and
// only a search can tell which to spare: the one that looks easy may have a nimber far beyond
// reach.
template <class Known>
std::optional<Sum> open_sum(const ChildList& list, const ChildList::Child& child, Nimber heap,
                            const Known& known) {
  if (child.land_count < 2) return std::nullopt;
  Sum sum;
  sum.heap = child.heap ^ heap;
  for (const ChildList::Land& land : list.lands(child)) {
    if (const Knowledge knowledge = known(land.fingerprint); knowledge.exact()) {
      sum.heap ^= knowledge.least();
    } else {
      sum.lands.emplace_back(list.key(land));
    }
  }
  return sum.lands.size() > 1 ? std::optional(std::move(sum)) : std::nullopt;
}

}  // namespace sprouts
