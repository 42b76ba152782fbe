// One couple's children, with known lands folded into their heaps. The master and both searches
// share this code, so the rules of the proof stand in one place.
#pragma once

#include <optional>
#include <span>

#include "common/game/games.h"
#include "common/proof/couple.h"
#include "common/proof/fact_table.h"

namespace sprouts {

// A child that is still open, seen through the couple to work on next.
struct Option {
  KeyView land;  // Valid until the Expansion is refilled or destroyed.
  Fingerprint fingerprint;
  Nimber heap = 0;
  // If false, the couple is the child. If true, the child is a sum and the couple is one step in
  // finding the nimber of one of its lands; either outcome is progress.
  bool in_sum = false;
  ProofNumbers initial;  // Of the couple, before any search.
  ProofNumbers rest;     // For a sum: the work left once this step is done.

  // The child's numbers, given the couple's.
  ProofNumbers child_numbers(ProofNumbers couple) const;
};

// Accumulates the numbers of a couple from those of its open children.
class NumberSum {
 public:
  void add(ProofNumbers child);
  ProofNumbers total() const;
};

class Expansion {
 public:
  // Generates children until one is known to lose, then does what refresh does.
  void expand(Games& games, KeyView land, Nimber heap, const FactTable& facts);
  // A root with the given children and no land of its own. It "has nimber 0" if all of them win.
  void assign(Games& games, std::span<const Sum> children, const FactTable& facts);
  // Drops the children that are now known to win, and moves sums on to their next step. What it
  // has once seen it keeps, even if the table forgets.
  void refresh(const FactTable& facts);

  // All that this expansion has shown about its land. The caller records it.
  Knowledge knowledge() const;
  bool settled() const;
  // Never empty until settled(). Moves in the heap are options too.
  std::span<const Option> options() const;
  // After assign: the index of a child that is known to lose.
  std::optional<std::size_t> losing_child() const;
  // Every land that the children mention, for look-ups.
  const ChildList& children() const;
  std::size_t memory_bytes() const;
};

}  // namespace sprouts
