#include "master/campaign/open_search.h"

#include <cmath>

#include "common/base/quantities.h"

namespace sprouts {
namespace {

// The mean guess for the open positions in which the search was seen, by their effort.
double guess_of_tree(StoreView& view, const SearchTree& tree, bool nimber) {
  const auto guess = [&](KeyView land, Nimber heap) { return view.guess(land, heap); };
  double sum = 0;
  double effort = 0;
  for (const TreeRow& row : tree) {
    const bool wants_nimber = nimber && row.depth == 0;
    if (row.outcome != Outcome::kUnknown && !wants_nimber) continue;
    const auto weight = static_cast<double>(row.expansions);
    sum += weight * guess_of_sum(view.folded(row.sum), wants_nimber, guess);
    effort += weight;
  }
  return sum / std::max(effort, 1.0);
}

}  // namespace

double guess_of_sum(const Sum& sum, bool nimber,
                    const std::function<Difficulty(KeyView, Nimber)>& guess) {
  const bool is_couple = sum.lands.size() == 1 && !nimber;
  double all = 0;
  for (const Key& land : sum.lands) {
    const Difficulty own = guess(land, is_couple ? sum.heap : kAnyHeap);
    all += is_couple ? own.expected_cost() : own.lose;
  }
  return all;
}

// The constants are a least-squares fit; docs/estimates.md says to what. Only ratios to the work so
// far count, so that it carries over to searches far larger than those.
Range expansions_left(const OpenSearch& search) {
  constexpr double kFactor = 0.9;
  constexpr double kMisereFactor = 0.42;
  constexpr double kNumberPower = 0.356;
  constexpr double kGuessPower = 0.252;
  constexpr double kLeastGuess = 0.37;
  constexpr double kHalfRange = 3.16;
  assert(search.spent > 0);
  // A nimber is proved by a loss.
  const double number = search.nimber ? search.disproof_number
                                      : std::min(search.proof_number, search.disproof_number);
  // The root hears nothing while one reply holds the search, so its number may be out of date.
  const double middle = search.spent * (search.misere ? kMisereFactor : kFactor) *
                        std::pow(std::max(number / search.spent, 1.0), kNumberPower) *
                        std::pow(std::max(search.guess / search.spent, kLeastGuess), kGuessPower);
  return {middle / kHalfRange, middle, middle * kHalfRange};
}

bool is_under_way(const RunStatus& run) {
  constexpr std::uint64_t kTellingExpansions = 300;
  return run.totals.expansions >= kTellingExpansions;
}

Range left_of_run(StoreView& view, const RunStatus& run, bool nimber) {
  constexpr std::size_t kSampledPositions = 300;
  const SearchTree tree = read_search_tree(view, run.target, kSampledPositions);
  return expansions_left({static_cast<double>(run.totals.expansions), run.leg.proof_number,
                          run.leg.disproof_number, guess_of_tree(view, tree, nimber), nimber,
                          read_label(run.target).value().second == Play::kMisere});
}

double seconds_of_expansion(const RunStatus& run) {
  const RunTotals& all = run.totals;
  return (all.cpu_seconds > 0 ? all.cpu_seconds : all.core_seconds) /
         static_cast<double>(all.expansions);
}

std::string basis_of_run(const RunStatus& run) {
  return "from its own search, " + brief_text(static_cast<double>(run.totals.expansions)) +
         " expansions so far";
}

}  // namespace sprouts
