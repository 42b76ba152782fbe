// The searches of one play and surface, out of all that a store has logged.
#pragma once

#include "master/campaign/series.h"
#include "master/inspect/store_view.h"
#include "master/store/run_log.h"

namespace sprouts {

struct SeriesRuns {
  RunTotals totals;
  double open_core_seconds = 0;    // The part of them that went into targets that are still open.
  std::vector<RunSample> history;  // As if the store had seen no other search.
  // The label of the latest target that is open, or else of the costliest. Empty without a search.
  std::string foremost;
};

SeriesRuns read_series_runs(StoreView& view, const Series& series);

}  // namespace sprouts
