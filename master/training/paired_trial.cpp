#include "master/training/paired_trial.h"

#include "common/base/quick_math.h"
#include "master/training/bare_search.h"

namespace sprouts {
namespace {

constexpr std::uint64_t kProbesPerVisit = 30;
constexpr std::uint64_t kLeastTellingExpansions = 10;
// One problem counts as no more than this many doublings.
constexpr double kMostBitsApart = 2;

// It goes as the time does, and repeats exactly.
float work_of(Searcher& searcher) {
  const Counters counters = searcher.take_counters();
  return static_cast<float>(1 + counters.table_hits + counters.table_misses +
                            kProbesPerVisit * (searcher.expansions() + counters.cache_hits));
}

}  // namespace

void PairedTrial::tell(const Fact& fact) {
  const Fingerprint land = fingerprint_of(fact.land);
  for (SearchTables& side : tables_) {
    side.facts().add(land, fact.knowledge, fact.effort);
    side.facts().grow_if_wanted();
  }
}

PairedTrial::Result PairedTrial::compare(const Couple& problem,
                                         const std::array<SearchOptions, 2>& sides,
                                         std::uint64_t limit) {
  Result result;
  std::array<float, 2> work{};
  std::array<std::vector<Fact>, 2> found;
  bool telling = false;
  for (const std::size_t side : {0, 1}) {
    Searcher searcher(tables_[side], sides[side]);
    searcher.set_report_threshold(0);
    const bool solved = solve_within(searcher, problem, limit);
    work[side] = work_of(searcher) * (solved ? 1.F : 2.F);
    found[side] = searcher.take_facts();
    result.expansions += searcher.expansions();
    telling |= solved && searcher.expansions() >= kLeastTellingExpansions;
  }
  for (const std::vector<Fact>& facts : found) {
    for (const Fact& fact : facts) tell(fact);
  }
  if (telling) {
    result.bits = std::clamp<double>(quick_log2(work[1]) - quick_log2(work[0]), -kMostBitsApart,
                                     kMostBitsApart);
  }
  return result;
}

}  // namespace sprouts
