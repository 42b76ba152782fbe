#include "master/campaign/report/series_runs.h"

#include <algorithm>
#include <map>
#include <set>

#include "master/store/effort_record.h"

namespace sprouts {
namespace {

// What the legs of a list have charged to the target that it is a part of.
struct PartCharge {
  std::string whole;
  RunTotals cost;
};

struct SeriesRun {
  std::string label;
  RunTotals cost;  // Without what another target bears.
  double updated_at = 0;
  bool is_open = false;
  bool is_start = false;
};

// A list's label has neither play nor surface, but the land that took most of its effort has.
std::pair<Position, Play> sample_of_list(StoreView& view, const std::string& label) {
  EffortNodes nodes = effort_of_target(view.store(), label);
  std::erase_if(nodes, [](const EffortNode& node) { return node.depth != 1; });
  if (nodes.empty()) return {{}, Play::kNormal};
  const Key& land = std::ranges::max_element(nodes, {}, &EffortNode::expansions)->couple.land;
  return {view.games().decode(land), play_of(land)};
}

std::vector<SeriesRun> runs_in(StoreView& view, const Series& series) {
  std::map<std::string, PartCharge> charges;
  for (const BookedLeg& leg : all_legs(view.store())) {
    if (leg.part_of.empty()) continue;
    charges[leg.target].whole = leg.part_of;
    charges[leg.target].cost += leg.cost;
  }
  std::vector<SeriesRun> runs;
  for (RunStatus& run : all_runs(view.store())) {
    const PartCharge& charge = charges[run.target];
    const auto asked = read_label(charge.whole.empty() ? run.target : charge.whole);
    const auto [position, play] = asked ? *asked : sample_of_list(view, run.target);
    if (!series.covers(position, play)) continue;
    // A later search may have solved it on its way.
    const bool is_open =
        run.state != RunState::kSolved && !(asked && view.look_up(position, play).complete);
    const bool is_start =
        !position.regions.empty() &&
        run.target == series.label(static_cast<int>(position.regions[0].boundaries.size()));
    runs.push_back({run.target, run.totals -= charge.cost, run.updated_at, is_open, is_start});
  }
  return runs;
}

std::string foremost_of(std::vector<SeriesRun> runs) {
  // A stepping stone has no leg, and its tree is part of its target's.
  std::erase_if(runs, [](const SeriesRun& run) { return run.cost.legs == 0 && run.is_start; });
  if (runs.empty()) return {};
  std::ranges::sort(runs, std::greater(), &SeriesRun::updated_at);
  const auto costliest =
      std::ranges::max_element(runs, {}, [](const SeriesRun& run) { return run.cost.expansions; });
  // A look at some position that was cut off does not hold the place for ever.
  const auto open = std::ranges::find_if(runs, [&](const SeriesRun& run) {
    return run.is_open && (run.is_start || &run == runs.data() || &run == &*costliest);
  });
  return (open != runs.end() ? open : costliest)->label;
}

std::vector<RunSample> history_of(const Store& store, const std::set<std::string>& targets) {
  std::vector<RunSample> history;
  RunSample before;
  for (const RunSample& sample : run_history(store)) {
    if (targets.contains(sample.target)) {
      const RunSample last = history.empty() ? RunSample() : history.back();
      RunSample& own = history.emplace_back(sample);
      own.seconds += last.seconds - before.seconds;
      own.core_seconds += last.core_seconds - before.core_seconds;
      own.expansions =
          last.expansions + sample.expansions - std::min(before.expansions, sample.expansions);
      own.facts = last.facts + sample.facts - std::min(before.facts, sample.facts);
    }
    before = sample;
  }
  return history;
}

}  // namespace

SeriesRuns read_series_runs(StoreView& view, const Series& series) {
  const std::vector<SeriesRun> runs = runs_in(view, series);
  SeriesRuns all;
  std::set<std::string> targets;
  for (const SeriesRun& run : runs) {
    all.totals += run.cost;
    all.open_core_seconds += run.is_open ? run.cost.core_seconds : 0;
    targets.insert(run.label);
  }
  all.history = history_of(view.store(), targets);
  all.foremost = foremost_of(runs);
  return all;
}

}  // namespace sprouts
