#include "master/campaign/estimator.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "common/base/quantities.h"
#include "master/run/stepping_stones.h"
#include "master/store/run_log.h"
#include "master/store/stored_model.h"

namespace sprouts {
namespace {

// Fewer expansions than this say little about their speed, and fewer still about a search.
constexpr double kTimedExpansions = 20'000;
constexpr double kTellingExpansions = 1000;
// Of the logarithm: the error of what the tree says, and the least doubt about an open search.
constexpr double kTreeSpread = 1.2;
constexpr double kOpenSpread = 0.8;
// The easy moves are refuted first, and the present line is not the last that will be tried.
constexpr double kTreeShortfall = 5;
// C cores are C^kScaling times as fast as one, while each has this many expansions to make.
constexpr double kScaling = 0.84;
constexpr double kExpansionsForCore = 15'000;
constexpr double kBaseMemoryBytes = 256 << 20;
constexpr double kMemoryBytesPerExpansion = 64;
constexpr double kBaseDiskBytes = 32 << 20;
constexpr double kStoreBytesPerExpansion = 1;

std::vector<CostRow> rows_of(const Series& series, std::vector<CostRow> rows) {
  std::erase_if(
      rows, [&](const CostRow& row) { return series.genus != 0 || row.misere != series.misere; });
  return rows;
}

// A store's own rows count once they reach as far as the others'. Until then they would only add
// the chance of one run to the growth.
Growth growth_of(std::vector<CostRow> measured, std::vector<CostRow> own, bool trained) {
  const auto is_other = [&](const CostRow& row) { return row.trained != trained; };
  std::erase_if(measured, is_other);
  std::erase_if(own, is_other);
  if (Growth(own).hardest() >= Growth(measured).hardest())
    measured.insert(measured.end(), own.begin(), own.end());
  return Growth(measured);
}

// At each position of the present line that looks lost, every open move has still to be refuted.
// The refuted ones are the sample of what that costs.
double expansions_left(const SearchTree& tree) {
  std::vector<const TreeRow*> line;
  for (const TreeRow& row : tree) {
    if (row.on_line) line.push_back(&row);
  }
  double left = line.empty() ? 0 : static_cast<double>(line.back()->expansions);
  for (std::size_t step = line.size(); step-- > 0;) {
    const TreeRow& row = *line[step];
    if (!row.looks_lost) continue;
    const double so_far = static_cast<double>(row.expansions) + left;
    left += so_far / static_cast<double>(row.settled + 1) *
            static_cast<double>(row.children - std::min(row.children, row.settled + 1));
  }
  return left;
}

std::string basis_of(const Projection& expected) {
  const std::string row = expected.open ? "a measured search that did not end" : "a measured start";
  if (expected.steps > 0)
    return fmt::format("projected {} spots beyond {}", 6 * expected.steps, row);
  return expected.open ? "from " + row : "from measured runs";
}

}  // namespace

Estimator::Estimator(Series series, const std::vector<CostRow>& measured, const Store* store,
                     int model_start)
    : series_(series),
      model_start_(model_start),
      own_(store != nullptr ? costs_in(*store, series) : std::vector<CostRow>()),
      measured_(rows_of(series, measured)),
      first_time_(growth_of(measured_, own_, false)),
      trained_(growth_of(measured_, own_, true)) {
  if (store != nullptr) view_.emplace(*store);
}

Estimator::Estimator(Series series, const Store& store)
    : Estimator(series, shipped_costs(), &store,
                model_of(store, {})->largest_start(series.play())) {}

bool Estimator::is_solved(int spots) {
  return view_ && view_->look_up(series_.start(spots), series_.play()).complete;
}

std::optional<Projection> Estimator::added_by(int spots, int model_start) const {
  const std::optional<Projection> trained = trained_.of(spots);
  if (trained && spots <= model_start) return trained;
  if (const std::optional<Projection> first_time = first_time_.of(spots)) return first_time;
  return first_time_.hardest() == 0 ? trained : std::nullopt;
}

// The costliest n sets the doubt, and the others rise and fall with it.
std::optional<Projection> Estimator::campaign(int after, int last, int model_start) const {
  std::optional<Projection> sum;
  double most = 0;
  for (int spots = last; spots > after; --spots) {
    const std::optional<Projection> added = added_by(spots, model_start);
    // An easy n without a row of its own adds little to the hard one before it.
    if (!added && !sum && (last - spots >= 5 || !first_time_.factor())) return std::nullopt;
    if (!added) continue;
    if (!sum || added->expansions > most) {
      most = added->expansions;
      sum = {sum ? sum->expansions : 1, sum ? sum->cpu_seconds : 0, added->spread, added->steps,
             added->open};
    }
    sum->expansions += added->expansions;
    sum->cpu_seconds += added->cpu_seconds;
  }
  return sum;
}

// This machine's, if the store shows it.
double Estimator::seconds_per_expansion(int spots, const Projection& expected) const {
  const auto own = std::ranges::max_element(own_, {}, &CostRow::expansions);
  if (own == own_.end() || own->expansions < kTimedExpansions ||
      expected.expansions < kTimedExpansions)
    return std::max(expected.cpu_seconds, 1e-3) / expected.expansions;
  return own->cpu_seconds / own->expansions * spots / own->spots;
}

void Estimator::add_needs(int spots, double spent, Outlay& outlay) const {
  const double all = spent + outlay.expansions.middle;
  outlay.memory_bytes = kBaseMemoryBytes + kMemoryBytesPerExpansion * all;
  outlay.disk_bytes = kBaseDiskBytes + kStoreBytesPerExpansion * all;
  // A proof grows as the search for it does, so the costliest one that was checked gives the scale.
  const CostRow* scale = nullptr;
  for (const auto* rows : {&measured_, &own_}) {
    for (const CostRow& row : *rows) {
      if (row.proof_core_seconds > 0 && (scale == nullptr || row.expansions > scale->expansions))
        scale = &row;
    }
  }
  const auto whole = campaign(0, spots, 0);
  const auto known = scale != nullptr ? campaign(0, scale->spots, 0) : std::nullopt;
  if (!whole || !known) return;
  const double times = std::max(whole->expansions, all) / known->expansions;
  outlay.certify_core_hours = scale->proof_core_seconds * times / 3600;
  outlay.disk_bytes += scale->certificate_bytes * times;
}

CostEstimate Estimator::estimate(int spots, int cores) {
  assert(spots >= 1 && cores >= 1);
  const auto run = view_ ? run_of(view_->store(), series_.label(spots)) : std::nullopt;
  CostEstimate estimate{spots, {}, {}, run ? run->totals.core_seconds / 3600 : 0};
  if (is_solved(spots)) {
    estimate.outlay.emplace();
    estimate.basis = "the store has solved it";
    return estimate;
  }
  int solved = spots - 1;
  while (solved > 0 && !is_solved(solved)) --solved;
  // A run that is under way has taught the model its own start, which is no head start.
  const int model_start = run ? run->model_start : model_start_;
  const std::optional<Projection> expected = campaign(solved, spots, model_start);
  const double spent = run ? static_cast<double>(run->totals.expansions) : 0;
  const bool under_way = spent >= kTellingExpansions;
  if (!expected && !under_way) {
    estimate.basis = first_time_.factor()
                         ? "no basis: it is too far beyond every measured start"
                         : "no basis: it needs a campaign of twelve starts in a row in this game";
    return estimate;
  }

  double log_median = expected ? std::log(expected->expansions) : 0;
  double precision = expected ? 1 / (expected->spread * expected->spread) : 0;
  double seconds = expected ? seconds_per_expansion(spots, *expected) : 0;
  if (expected) {
    estimate.basis = basis_of(*expected);
    estimate.basis += spots <= model_start && trained_.of(spots)
                          ? ", with a model that had learned from it"
                          : ", with a model that is new to it";
  }
  double spread = expected ? expected->spread : kTreeSpread;
  if (under_way) {
    const double by_tree =
        std::log(spent + kTreeShortfall * expansions_left(read_search_tree(*view_, run->target)));
    const double weight = 1 / (kTreeSpread * kTreeSpread);
    log_median = std::max(std::log(spent),
                          (log_median * precision + by_tree * weight) / (precision + weight));
    spread = std::max(kOpenSpread, 1 / std::sqrt(precision + weight));
    const double used =
        run->totals.cpu_seconds > 0 ? run->totals.cpu_seconds : run->totals.core_seconds;
    if (spent >= kTimedExpansions || !expected) seconds = used / spent;
    estimate.basis += fmt::format("{}from its own search, {} expansions so far",
                                  expected ? "; and " : "", brief_text(spent));
  }

  Outlay& outlay = estimate.outlay.emplace();
  outlay.expansions = remainder_of(log_median, spread, spent);
  // By itself, a start whose proof does not hold that of a hard one can be far cheaper.
  if (!series_.misere && spots % 3 != 0 && solved < spots - 1) {
    const auto shortcut = campaign(0, std::max(1, halved_start(spots)), model_start);
    if (shortcut) outlay.expansions.low = std::min(outlay.expansions.low, shortcut->expansions);
  }
  outlay.speed_up =
      std::clamp(outlay.expansions.middle / kExpansionsForCore, 1.0, std::pow(cores, kScaling));
  outlay.core_hours = outlay.expansions * (seconds / 3600 * cores / outlay.speed_up);
  outlay.wall_hours = outlay.core_hours.middle / cores;
  add_needs(spots, spent, outlay);
  return estimate;
}

std::vector<CostEstimate> Estimator::outlook() {
  const int hard = first_time_.hardest() > 0 ? first_time_.hardest() : trained_.hardest();
  int next = own_.empty() ? 1 : own_.back().spots + 1;
  while (next % 6 != hard % 6) ++next;
  std::vector<CostEstimate> estimates;
  for (int spots = next; spots <= std::min(std::max(next, series_.first_open()), kMaxSpots);
       ++spots) {
    const bool under_way = view_ && run_of(view_->store(), series_.label(spots));
    if ((spots == next || spots == series_.first_open() || under_way) && !is_solved(spots))
      estimates.push_back(estimate(spots));
  }
  return estimates;
}

}  // namespace sprouts
