#include "master/campaign/growth.h"

#include <algorithm>
#include <cmath>

namespace sprouts {
namespace {

// Two runs of one n differ by chance: half or twice the median, four times in five.
constexpr double kRunSpread = 0.55;
// Another solver's proof may grow three times more or less than our search.
constexpr double kScaledSpread = 0.9;
// A few steps may agree by chance, so their spread is taken as this much, over the root of their
// count.
constexpr double kLeastStepSpread = 1.8;
constexpr double kLeastFactor = 2;
// The step from a trivial start is steeper than those that follow, and counts only alone. In normal
// play it is also capped, since a model soon flattens the growth.
constexpr double kTrivialExpansions = 1000;
constexpr double kMostFirstFactor = 8;
constexpr int kStepsWeighed = 3;
// Nine draws in ten are below this many deviations.
constexpr double kHighDeviations = 1.2816;

}  // namespace

Range remainder_of(double log_median, double spread, double spent) {
  const auto share_above = [](double deviations) {
    return std::erfc(deviations / std::sqrt(2.0)) / 2;
  };
  const double open = spent > 0 ? share_above((std::log(spent) - log_median) / spread) : 1;
  const auto left_with = [&](double share) {
    double low = -8;
    double high = 8;
    while (high - low > 1e-6)
      (share_above((low + high) / 2) > share * open ? low : high) = (low + high) / 2;
    return std::max(0.0, std::exp(log_median + spread * low) - spent);
  };
  return {left_with(0.9), left_with(0.5), left_with(0.1)};
}

Range weighed_together(const Range& first, const Range& second) {
  if (first.low <= 0) return second;
  const auto weight = [](const Range& range) {
    return std::pow(std::log(range.high / range.low), -2);
  };
  const double share = weight(first) / (weight(first) + weight(second));
  return second * std::pow(first.middle / second.middle, share);
}

Growth::Growth(std::span<const CostRow> rows) {
  std::map<int, CostRow> solved;
  std::map<int, CostRow> open;
  for (const CostRow& row : rows) {
    if (row.kind == CostKind::kScaled) {
      bases_.try_emplace(row.spots, Projection{.expansions = row.expansions,
                                               .cpu_seconds = row.cpu_seconds,
                                               .spread = kScaledSpread,
                                               .kind = row.kind});
    } else if (row.kind != CostKind::kOpen) {
      solved[row.spots] = row;
      bases_[row.spots] = {row.expansions, row.cpu_seconds, kRunSpread, 0, row.kind};
    } else if (row.expansions > open[row.spots].expansions) {
      open[row.spots] = row;
    }
  }
  fit_steps(solved);
  for (const auto& [spots, row] : open) {
    if (!solved.contains(spots)) raise_by(row);
  }
}

// The projection becomes what it is, given that the total is more than was spent.
void Growth::raise_by(const CostRow& open) {
  const std::optional<Projection> before = of(open.spots);
  if (!before) return;
  if (open.expansions <= before->expansions) {
    bases_.try_emplace(open.spots, *before).first->second.least = open.expansions;
    return;
  }
  const Range left =
      remainder_of(std::log(before->expansions + 1), before->spread, open.expansions);
  const double median = open.expansions + left.middle;
  const double spread = std::log((open.expansions + left.high) / median) / kHighDeviations;
  bases_[open.spots] = {.expansions = median,
                        .cpu_seconds = open.cpu_seconds * median / open.expansions,
                        .spread = std::max(spread, kRunSpread),
                        .kind = CostKind::kOpen,
                        .least = open.expansions};
}

void Growth::fit_steps(const std::map<int, CostRow>& rows) {
  for (const auto& [spots, row] : rows) {
    if (hardest_ == 0 || row.expansions >= rows.at(hardest_).expansions) hardest_ = spots;
  }
  std::vector<double> steps;  // Their logarithms, the latest first.
  for (int later = hardest_, spots = later - 6; spots > 0 && std::ssize(steps) < kStepsWeighed;
       spots -= 6) {
    if (!rows.contains(spots)) continue;
    const double times = (rows.at(later).expansions + 1) / (rows.at(spots).expansions + 1);
    const double step = std::log(times) * 6 / (later - spots);
    const bool is_trivial = rows.at(spots).expansions < kTrivialExpansions;
    if (is_trivial && !steps.empty()) break;
    steps.push_back(
        is_trivial && !rows.at(spots).misere ? std::min(step, std::log(kMostFirstFactor)) : step);
    later = spots;
  }
  steps_seen_ = static_cast<int>(steps.size());
  if (steps.empty()) return;

  double mean = 0;
  for (const double step : steps) mean += step / steps_seen_;
  double variance = 0;
  for (const double step : steps)
    variance += (step - mean) * (step - mean) / std::max(steps_seen_ - 1, 1);
  factor_ = std::max(kLeastFactor, std::exp(mean));
  step_spread_ = std::max(kLeastStepSpread / std::sqrt(steps_seen_), std::sqrt(variance));
}

std::optional<Projection> Growth::of(int spots) const {
  for (int steps = 0; steps <= (factor_ ? kMostSteps : 0); ++steps) {
    const auto row = bases_.find(spots - 6 * steps);
    if (row == bases_.end()) continue;
    const Projection& base = row->second;
    if (steps == 0) return base;
    const double times = std::pow(*factor_, steps);
    // Each step is a new draw, and an error in their mean adds up over all of them.
    const double draws = steps + static_cast<double>(steps * steps) / steps_seen_;
    // An expansion takes longer in proportion to the size of its land.
    const double slowing = static_cast<double>(spots) / std::max(row->first, 1);
    return Projection{base.expansions * times, base.cpu_seconds * times * slowing,
                      std::hypot(base.spread, step_spread_ * std::sqrt(draws)), steps + base.steps,
                      base.kind};
  }
  return std::nullopt;
}

}  // namespace sprouts
