// Gathers a report from a store.
#include "master/campaign/report/report.h"

#include <algorithm>

#include "common/game/surface/surface_game.h"
#include "common/paper/choices.h"
#include "common/paper/readings.h"
#include "master/campaign/result_record.h"
#include "master/store/store_pages.h"

namespace sprouts {
namespace {

// Every start that the store's facts settle belongs in the picture, whoever asked for it.
void add_other_starts(StoreView& view, CampaignReport& report) {
  const Series& series = report.series;
  for (int spots = 1; spots <= kMaxSpots && !surface::is_too_large(series.start(spots)); ++spots) {
    if (std::ranges::count(report.results, spots, &LedgerEntry::spots) > 0) continue;
    const Outcome outcome = view.look_up(series.start(spots), series.play()).outcome;
    if (outcome == Outcome::kUnknown) continue;
    const auto run = run_of(view.store(), series.label(spots));
    if (!run) report.on_the_way.insert(spots);
    report.results.push_back(entry_of_run(series, spots, outcome, run.value_or(RunStatus())));
  }
  std::ranges::sort(report.results, {}, &LedgerEntry::spots);
}

// Solving a start has stored the lands of its children, as far as they are known.
void add_openings(StoreView& view, CampaignReport& report) {
  for (const LedgerEntry& entry : report.ledger()) {
    if (!entry.wins || report.series.genus != 0) continue;
    const paper::Board board(entry.spots);
    for (const paper::Choice& choice : paper::choices_of(board)) {
      const Position child = read_position(choice.position);
      if (view.look_up(child, report.series.play()).outcome != Outcome::kLoss) continue;
      report.openings[entry.spots] = to_text(paper::spell(board, choice.move).written);
      break;
    }
  }
}

// Keeps the costliest of the series, but for the starts, which have a chart of their own.
void note_effort(const Fact& fact, const Series& series, Games& games, std::vector<Fact>& hardest) {
  constexpr std::size_t kShown = 6;
  if (fact.effort == 0 || (hardest.size() == kShown && fact.effort <= hardest.back().effort))
    return;
  const Position position = games.decode(fact.land);
  const std::vector<Region>& regions = position.regions;
  if (regions.empty() || !series.covers(position, series.play()) ||
      position ==
          starting_position(static_cast<int>(regions[0].boundaries.size()), regions[0].genus))
    return;
  hardest.insert(std::ranges::upper_bound(hardest, fact.effort, std::greater(), &Fact::effort),
                 fact);
  if (hardest.size() > kShown) hardest.pop_back();
}

std::string value_words(Knowledge knowledge, bool misere) {
  if (misere) return knowledge.is(0) ? "a loss" : "a win";
  if (knowledge.exact()) return "nimber " + std::to_string(knowledge.least());
  std::string values;
  for (Nimber nimber = 0; nimber < kNimberLimit; ++nimber) {
    if (knowledge.is_not(nimber)) values += (values.empty() ? "" : " or ") + std::to_string(nimber);
  }
  return "nimber not " + values;
}

}  // namespace

CampaignReport read_report(const Store& store, const Series& series,
                           const std::optional<std::string>& target,
                           const std::function<void(std::uint64_t)>& progress) {
  CampaignReport report;
  report.store_name = store.folder();
  report.series = series;
  report.results = read_ledger(store, series.genus, series.misere);
  StoreView view(store);
  add_other_starts(view, report);
  add_openings(view, report);
  report.outlook = Estimator(series, store).outlook();
  report.runs = read_series_runs(view, series);
  if (const std::string shown = target.value_or(report.runs.foremost); !shown.empty())
    report.tree = read_search_tree(view, shown);
  const StoreCounts counts = store.counts();
  report.facts = series.misere ? counts.misere_facts : counts.facts - counts.misere_facts;

  std::vector variants{series.misere ? Variant::kMisere : Variant::kPlane};
  if (!series.misere && series.genus != 0) variants.push_back(Variant::kSurface);
  Games& games = view.games();
  std::vector<Fact> hardest;
  std::uint64_t done = 0;
  for_each_page(store, &Store::scan_facts, variants, [&](const std::vector<Fact>& page) {
    for (const Fact& fact : page) {
      note_effort(fact, series, games, hardest);
      if (series.misere && fact.knowledge.settles(0)) {
        ++report.nimbers[fact.knowledge.is(0) ? 0 : 1];
      } else if (fact.knowledge.exact()) {
        ++report.nimbers[fact.knowledge.least()];
      }
    }
    progress(done += page.size());
  });
  for (const Fact& fact : hardest) {
    report.hardest.push_back({games.decode(fact.land), value_words(fact.knowledge, series.misere),
                              std::uint64_t{1} << (fact.effort - 1)});
  }
  return report;
}

}  // namespace sprouts
