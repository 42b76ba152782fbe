// What the threads of one worker share while they write a certificate.
#pragma once

#include <mutex>
#include <shared_mutex>

#include "common/search/search_tables.h"

namespace sprouts {

struct ProofTables {
  using Use = std::shared_lock<std::shared_mutex>;

  SearchTables& search;
  // Exact facts that the proof has or needs. What it forgets makes the proof larger, never wrong.
  FactTable cited;
  std::shared_mutex growth = {};  // Held alone to grow the tables, and shared to use them.

  // Every thread calls this often, so that none keeps the others waiting.
  void let_grow(Use& use) {
    if (!search.wants_to_grow() && !cited.wants_to_grow()) return;
    use.unlock();
    {
      const std::unique_lock alone(growth);
      search.grow();
      cited.grow_if_wanted();
    }
    use.lock();
  }
};

}  // namespace sprouts
