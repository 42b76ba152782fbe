#include "master/campaign/estimator.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "common/guide/outline/outline.h"
#include "master/campaign/open_search.h"
#include "master/run/stepping_stones.h"
#include "master/store/run_log.h"
#include "master/store/stored_model.h"

namespace sprouts {
namespace {

// Fewer expansions than this say little about their speed.
constexpr double kTimedExpansions = 20'000;
// A model guesses too low for a start that is larger than any that it has seen.
constexpr double kUnseenFactor = 5;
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
  const auto is_other = [&](const CostRow& row) {
    return (row.kind == CostKind::kTrained) != trained;
  };
  std::erase_if(measured, is_other);
  std::erase_if(own, is_other);
  if (Growth(own).hardest() >= Growth(measured).hardest())
    measured.insert(measured.end(), own.begin(), own.end());
  return Growth(measured);
}

std::string basis_of(const Projection& expected) {
  const bool scaled = expected.kind == CostKind::kScaled;
  const bool open = expected.kind == CostKind::kOpen;
  const std::string row = scaled ? "a cost that is scaled from a published proof"
                          : open ? "a measured search that did not end"
                                 : "a measured start";
  if (expected.steps > 0)
    return fmt::format("projected {} spots beyond {}", 6 * expected.steps, row);
  return open || scaled ? "from " + row : "from measured runs";
}

}  // namespace

Outlay outlay_of(const Range& left, double spent, double seconds_each, int cores) {
  Outlay outlay{.expansions = left, .core_hours = {}, .certify_core_hours = {}};
  outlay.speed_up = std::clamp(left.middle / kExpansionsForCore, 1.0, std::pow(cores, kScaling));
  outlay.core_hours = left * (seconds_each / 3600 * cores / outlay.speed_up);
  outlay.wall_hours = outlay.core_hours.middle / cores;
  outlay.memory_bytes = kBaseMemoryBytes + kMemoryBytesPerExpansion * (spent + left.middle);
  outlay.disk_bytes = kBaseDiskBytes + kStoreBytesPerExpansion * (spent + left.middle);
  return outlay;
}

Estimator::Estimator(Series series, const std::vector<CostRow>& measured, const Store* store,
                     int model_start, bool outlines)
    : series_(series),
      model_start_(model_start),
      outlines_(outlines),
      own_(store != nullptr ? costs_in(*store, series) : std::vector<CostRow>()),
      measured_(rows_of(series, measured)),
      first_time_(growth_of(measured_, own_, false)),
      trained_(growth_of(measured_, own_, true)) {
  if (store != nullptr) view_.emplace(*store);
}

Estimator::Estimator(Series series, const Store& store, bool outlines)
    : Estimator(series, shipped_costs(), &store, model_of(store, {})->largest_start(series.play()),
                outlines) {}

bool Estimator::is_solved(int spots) {
  return view_ && view_->look_up(series_.start(spots), series_.play()).complete;
}

bool Estimator::is_outlined(int spots) const {
  return outlines_ && Outline::shipped(series_.label(spots)).has_value();
}

std::optional<Projection> Estimator::added_by(int spots, int model_start) const {
  const std::optional<Projection> trained = trained_.of(spots);
  if (trained && (spots <= model_start || is_outlined(spots))) return trained;
  if (const std::optional<Projection> first_time = first_time_.of(spots)) return first_time;
  return first_time_.hardest() == 0 ? trained : std::nullopt;
}

// The costliest n sets the doubt, and the others rise and fall with it.
std::optional<Projection> Estimator::campaign(int after, int last, int model_start) const {
  std::optional<Projection> sum;
  double most = 0;
  for (int spots = last; spots > after; --spots) {
    // An outline needs none of the unsolved starts below its own.
    if (spots > model_start && is_outlined(last) && !is_outlined(spots)) continue;
    const std::optional<Projection> added = added_by(spots, model_start);
    // An easy n without a row of its own adds little to the hard one before it.
    if (!added && !sum && (last - spots >= 5 || !first_time_.factor())) return std::nullopt;
    if (!added) continue;
    if (!sum || added->expansions > most) {
      most = added->expansions;
      sum = {sum ? sum->expansions : 1,
             sum ? sum->cpu_seconds : 0,
             added->spread,
             added->steps,
             added->kind,
             spots == last ? added->least : 0};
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

void Estimator::add_certificate(int spots, double spent, Outlay& outlay) const {
  const double all = spent + outlay.expansions.middle;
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
  CostEstimate estimate{spots, {}, {}, {}, run ? run->totals.core_seconds / 3600 : 0};
  if (is_solved(spots)) {
    estimate.outlay.emplace();
    estimate.basis = kSolvedBasis;
    return estimate;
  }
  int solved = spots - 1;
  while (solved > 0 && !is_solved(solved)) --solved;
  // A run that is under way has taught the model its own start, which is no head start.
  const int model_start = run ? run->model_start : model_start_;
  const std::optional<Projection> expected = campaign(solved, spots, model_start);
  const double spent = run ? static_cast<double>(run->totals.expansions) : 0;
  const bool under_way = run && is_under_way(*run);
  if (!expected && !under_way) {
    estimate.basis = first_time_.factor()
                         ? "no basis: it is too far beyond every measured start"
                         : "no basis: it needs a campaign of twelve starts in a row in this game";
    return estimate;
  }

  Range left;
  if (expected) {
    // It takes at least what another search has spent on it in vain.
    const double least = std::max(spent, expected->least);
    left = remainder_of(std::log(expected->expansions), expected->spread, least) + (least - spent);
    estimate.basis = basis_of(*expected);
    estimate.basis += is_outlined(spots) ? ", with its outline"
                      : spots <= model_start && trained_.of(spots)
                          ? ", with a model that had learned from it"
                          : ", with a model that is new to it";
  }
  // A search that is far shorter than that one knows less.
  if (under_way && (!expected || spent >= expected->least)) {
    left = weighed_together(
        left, left_of_run(*view_, *run, false) * (spots > model_start ? kUnseenFactor : 1));
    estimate.basis += (expected ? "; and " : "") + basis_of_run(*run);
  }
  // By itself, a start whose proof does not hold that of a hard one can be far cheaper.
  if (!series_.misere && spots % 3 != 0 && solved < spots - 1) {
    const auto shortcut = campaign(0, std::max(1, halved_start(spots)), model_start);
    if (shortcut) left.low = std::min(left.low, shortcut->expansions);
  }
  const double seconds = spent >= kTimedExpansions || !expected
                             ? seconds_of_expansion(*run)
                             : seconds_per_expansion(spots, *expected);
  add_certificate(spots, spent, estimate.outlay.emplace(outlay_of(left, spent, seconds, cores)));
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
