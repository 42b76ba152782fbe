// The tables that the threads of one worker share, and keep between jobs.
//
// Anything here may run beside searches in other threads, except grow, which must run alone.
#pragma once

#include <array>
#include <atomic>
#include <optional>
#include <vector>

#include "common/facts/counters.h"
#include "common/facts/couple.h"
#include "common/facts/fact_table.h"
#include "common/guide/hint_table.h"
#include "common/guide/steering.h"

namespace sprouts {

class SearchTables {
 public:
  explicit SearchTables(std::size_t max_bytes);

  FactTable& facts() { return facts_; }
  // A fact from the store or another worker. Returns whether it was news.
  bool learn(const Fact& fact);

  // An imported value. It orders the search and is never believed.
  void hint(KeyView land, Nimber nimber);
  const HintTable& hints() const { return hints_; }
  Steering& steering() { return steering_; }

  // The proof numbers of couples that were searched and left unsolved.
  std::optional<Estimate> estimate_of(std::uint64_t couple) const;
  void prefetch_estimate(std::uint64_t couple) const { numbers_.prefetch(slot_key(couple)); }
  void restore(const Estimate& estimate);
  std::vector<Estimate> estimates(std::size_t at_most) const;  // Costliest first.

  // How many searches have the couple on their stack. Couples share counters, so it may say more.
  std::atomic<std::uint8_t>& visitors(std::uint64_t couple) {
    return visitors_[couple % visitors_.size()];
  }

  // The owner asks this between batches of a few thousand expansions or facts at most.
  bool wants_to_grow() const;
  // Grows those that want to.
  void grow();

  // Sets the counts of evictions.
  void count(Counters& counters) const;

 private:
  static Fingerprint slot_key(std::uint64_t couple) { return {couple, couple << 32}; }

  FactTable facts_;
  SlotTable numbers_;
  HintTable hints_;
  Steering steering_;
  std::array<std::atomic<std::uint8_t>, std::size_t{1} << 15> visitors_{};
};

}  // namespace sprouts
