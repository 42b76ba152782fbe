// A bounded table of what is known about lands. When it is full, cheap facts give way.
//
// find and add may run in any number of threads at once. grow must run alone.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>

#include "common/facts/fact.h"
#include "common/facts/slot_table.h"

namespace sprouts {

class FactTable {
 public:
  // Starts small, and never takes more than max_bytes, even while it grows.
  explicit FactTable(std::size_t max_bytes) : slots_(max_bytes, {kValueBits, kRankShift}) {}

  Knowledge find(Fingerprint land) const { return knowledge_in(slots_.find(land)); }
  // Unless the nimber is known, an effort above kMostRank reads as that.
  Effort effort(Fingerprint land) const { return effort_in(slots_.find(land)); }
  void prefetch(Fingerprint land) const { slots_.prefetch(land); }

  // Returns whether it was news. A contradiction throws Failure with exit code 70.
  bool add(Fingerprint land, Knowledge knowledge, Effort effort) {
    assert(knowledge.well_formed() && effort < 32);
    const std::uint32_t old = slots_.find(land);
    const Knowledge known = knowledge_in(old);
    const Knowledge merged = known.merged(knowledge);
    if (merged == known) return false;
    slots_.put(land, value_of(merged, std::max(effort_in(old), effort)));
    return true;
  }

  // The owner asks this between batches of a few thousand additions at most.
  bool wants_to_grow() const { return slots_.wants_to_grow(); }
  void grow() { slots_.grow(); }
  void grow_if_wanted() {
    if (wants_to_grow()) grow();
  }

  std::size_t size() const { return slots_.size(); }          // Sampled, so only roughly.
  std::size_t capacity() const { return slots_.capacity(); }  // In lands, once fully grown.

  std::uint64_t evictions() const { return slots_.evictions(); }

 private:
  // From the top, a value has a rank for eviction, and the bits of its Knowledge. An exact one
  // needs few of those, so it has its effort and its nimber there, a byte each.
  static constexpr int kValueBits = 29;
  static constexpr int kRankShift = kNimberLimit + 1;
  static constexpr std::uint32_t kMostRank = (1U << (kValueBits - kRankShift)) - 1;
  static constexpr std::uint32_t kExact = 1U << kNimberLimit;
  static constexpr std::uint32_t kKnowledgeBits = (1U << kRankShift) - 1;

  static std::uint32_t value_of(Knowledge knowledge, std::uint32_t effort) {
    return std::min(effort, kMostRank) << kRankShift |
           (knowledge.exact() ? kExact | effort << 8 | knowledge.least() : knowledge.bits());
  }
  static Knowledge knowledge_in(std::uint32_t value) {
    const std::uint32_t all_but_one = kKnowledgeBits ^ 1U << value % 32;
    return Knowledge::from_bits((value & kExact) != 0 ? all_but_one : value & kKnowledgeBits);
  }
  static Effort effort_in(std::uint32_t value) {
    return static_cast<Effort>((value & kExact) != 0 ? value >> 8 : value >> kRankShift);
  }

  SlotTable slots_;
};

}  // namespace sprouts
