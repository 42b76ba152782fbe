// What larger n will cost, from the growth so far.
//
// Cost repeats with period six: one n in six is hard, and the others mostly reuse its facts. So
// each n is compared with n - 6, and the growth is that of whole blocks of six.
#pragma once

#include <array>

#include "master/store/ledger.h"

namespace sprouts {

struct Forecast {
  int last = 0;                           // The largest n that it rests on.
  double growth = 0;                      // For each six spots.
  std::array<double, 6> last_block = {};  // Core-seconds of last - 5 to last.

  // Of every n above `last`, up to `spots`.
  double core_seconds_up_to(int spots) const;
};

// Rests on the latest twelve or eighteen consecutive n of a ledger that is in order.
std::optional<Forecast> forecast_of(std::span<const LedgerEntry> ledger);

// "n=45 should take about ...". It also looks ahead to `goal`, if that is further than six spots.
std::string forecast_text(const Forecast& forecast, int goal);

}  // namespace sprouts
