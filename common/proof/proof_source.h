// Where the makers of proofs get their facts.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "common/facts/fact_table.h"
#include "common/game/child_list.h"

namespace sprouts {

class ProofSource {
 public:
  ProofSource() = default;
  ProofSource(const ProofSource&) = delete;
  ProofSource& operator=(const ProofSource&) = delete;
  virtual ~ProofSource() = default;

  // Counted from 0, among those whose proofs are made in turn.
  virtual void begin_position(std::size_t /*index*/) {}
  // What is at hand, with no work.
  virtual const FactTable& facts() const = 0;
  // Comes before a search among these children, so that it may look for them elsewhere first.
  virtual void before_search(const ChildList& /*children*/) {}
  // Searches if it must. The result settles the couple.
  virtual Knowledge solve(KeyView land, Nimber heap) = 0;
  // Searches for a sum whose nimber is 0.
  virtual std::optional<std::size_t> find_losing(std::span<const Sum> sums) = 0;

  // Searches, unless that much or the facts at hand give it.
  Nimber nimber_of(KeyView land, Fingerprint fingerprint, Knowledge known = {}) {
    if (!known.exact()) known = known.merged(facts().find(fingerprint));
    while (!known.exact()) known = known.merged(solve(land, known.least()));
    return known.least();
  }
};

}  // namespace sprouts
