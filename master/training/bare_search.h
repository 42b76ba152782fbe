// One searcher on starting positions, with no master and no store, for training and benchmarks.
#pragma once

#include "common/search/searcher.h"

namespace sprouts {

// Searches until that is solved, or the searcher has made `limit` expansions. With a heap of
// kAnyHeap it tries each value from the least up, as for a land in a sum. `pause` is called between
// slices.
inline bool solve_within(
    Searcher& searcher, const Couple& couple, std::uint64_t limit,
    const std::function<void()>& pause = [] {}) {
  const bool wants_nimber = couple.heap == kAnyHeap;
  for (Nimber heap = wants_nimber ? 0 : couple.heap;; heap = searcher.knowledge().least()) {
    searcher.start({couple.land, heap});
    const bool solved = searcher.finish([&] {
      pause();
      return searcher.expansions() < limit;
    });
    searcher.suspend();
    pause();
    if (!solved || !wants_nimber || searcher.knowledge().exact()) return solved;
  }
}

class BareSearch {
 public:
  explicit BareSearch(const SearchOptions& options, std::size_t table_bytes = std::size_t{4} << 30,
                      Play play = Play::kNormal)
      : tables_(table_bytes), searcher_(tables_, options), play_(play) {}

  // Solves 2, 3, ... spots until it has made `limit` expansions, and returns the most that it
  // reached. `pause` is called between slices.
  int solve_up_to(
      int last, std::uint64_t limit, const std::function<void()>& pause = [] {}) {
    for (int spots = 2; spots <= last; ++spots) {
      const Sum start = searcher_.games().encode(starting_position(spots), play_);
      if (!solve_within(searcher_, {start.lands.at(0), start.heap}, limit, pause)) return spots - 1;
    }
    return last;
  }

  Searcher& searcher() { return searcher_; }
  SearchTables& tables() { return tables_; }
  std::uint64_t expansions() const { return searcher_.expansions(); }

 private:
  SearchTables tables_;
  Searcher searcher_;
  Play play_;
};

}  // namespace sprouts
