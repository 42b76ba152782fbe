// The tables that the threads of one worker share, and keep between jobs.
//
// Anything here may run beside searches in other threads, except grow, which must run alone.
#pragma once

#include "common/proof/couple.h"
#include "common/proof/fact_table.h"

namespace sprouts {

class SearchTables {
 public:
  explicit SearchTables(std::size_t max_bytes);

  FactTable& facts();
  // A fact from the store or another worker. Returns whether it was news.
  bool learn(const Fact& fact);
  // An imported value. It orders the search and is never believed.
  void hint(KeyView land, Nimber nimber);

  // The owner asks this between batches of a few thousand expansions or facts at most.
  bool wants_to_grow() const;
  void grow();
};

}  // namespace sprouts
