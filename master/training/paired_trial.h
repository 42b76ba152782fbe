// Compares two ways to search by the same problems. One run can halve or double by chance, so only
// the mean of many says anything.
#pragma once

#include "common/search/searcher.h"

namespace sprouts {

class PairedTrial {
 public:
  // Each side has its own tables, and both are told every fact after each problem.
  explicit PairedTrial(std::size_t memory_bytes)
      : tables_{SearchTables(memory_bytes / 2), SearchTables(memory_bytes / 2)} {}

  void tell(const Fact& fact);
  float warmth() { return warmth_of(static_cast<float>(tables_[0].facts().size())); }

  struct Result {
    // Log2 of the second side's work over the first's. Nothing if neither has solved the problem,
    // or it was too easy to tell.
    std::optional<double> bits;
    std::uint64_t expansions = 0;  // Of both.
  };
  Result compare(const Couple& problem, const std::array<SearchOptions, 2>& sides,
                 std::uint64_t limit);

 private:
  std::array<SearchTables, 2> tables_;
};

}  // namespace sprouts
