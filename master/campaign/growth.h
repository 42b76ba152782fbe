// What a start is likely to add to a campaign, from what others added.
//
// Cost repeats with period six: one n in six is hard, and the others mostly reuse its facts. So
// each n is compared with n - 6. The steps between hard ones vary widely, and are taken as
// independent draws whose logarithms are normal.
#pragma once

#include <map>

#include "master/campaign/costs.h"

namespace sprouts {

struct Range {
  double low = 0;
  double middle = 0;
  double high = 0;

  Range operator*(double factor) const { return {low * factor, middle * factor, high * factor}; }
  Range operator+(double more) const { return {low + more, middle + more, high + more}; }
};

// What is left beyond `spent`, of a total whose logarithm is normal and that is known to be more.
// The range holds it four times in five.
Range remainder_of(double log_median, double spread, double spent);

// What two independent ranges for one amount say together. It is no narrower than the second.
Range weighed_together(const Range& first, const Range& second);

struct Projection {
  double expansions = 0;  // The median.
  double cpu_seconds = 0;
  double spread = 0;               // The standard deviation of the logarithm.
  int steps = 0;                   // Of six spots, beyond the row that it rests on.
  CostKind kind = CostKind::kNew;  // Of that row.
  double least = 0;                // What a search of this very start has spent without an end.
};

class Growth {
 public:
  // Further than this, a range would span so much as to say nothing.
  static constexpr int kMostSteps = 5;

  // Of two solved rows for one n, the later counts. An open one counts if it has outrun the median.
  explicit Growth(std::span<const CostRow> rows);

  std::optional<Projection> of(int spots) const;
  // The n that cost most, or 0 if there is no row.
  int hardest() const { return hardest_; }
  // For each six spots, if the rows show it.
  std::optional<double> factor() const { return factor_; }

 private:
  void fit_steps(const std::map<int, CostRow>& rows);
  void raise_by(const CostRow& open);

  std::map<int, Projection> bases_;
  int hardest_ = 0;
  std::optional<double> factor_;
  int steps_seen_ = 0;
  double step_spread_ = 0;
};

}  // namespace sprouts
