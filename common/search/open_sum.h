// To prove that a sum wins, all of its lands but one need their nimbers. These choose that one.
#pragma once

#include <optional>

#include "common/model/modelled_games.h"
#include "common/search/fact_table.h"

namespace sprouts {

// What is left of a child once the lands with known nimbers have joined its heap, if two or more
// are open. Only a search can then tell which to spare: the one that looks easy may have a nimber
// far beyond reach.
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

// Of the lands that are not in the proof yet, the one whose nimber would cost most. Null if there
// is none.
template <class InProof, class Known>
const ChildList::Land* spared_land(const ChildList& list, const ChildList::Child& child,
                                   ModelledGames& games, const InProof& in_proof,
                                   const Known& known) {
  const auto cost = [&](const ChildList::Land& land) {
    return std::pair(!known(land.fingerprint).exact(), games.difficulty(list.key(land), 0).lose);
  };
  const ChildList::Land* spared = nullptr;
  for (const ChildList::Land& land : list.lands(child)) {
    if (in_proof(land.fingerprint)) continue;
    if (spared == nullptr || cost(land) > cost(*spared)) spared = &land;
  }
  return spared;
}

}  // namespace sprouts
