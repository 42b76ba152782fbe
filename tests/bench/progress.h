// Shows how a simulated cluster is doing, at intervals of its work.
#pragma once

#include <cstdio>
#include <utility>

#include "tests/sim/virtual_cluster.h"

namespace sprouts::sim {

class Progress {
 public:
  Progress(VirtualCluster& cluster, double spacing) : cluster_(cluster), spacing_(spacing) {}

  void show_if_due() {
    const auto expansions = static_cast<double>(cluster_.master().expansions());
    if (spacing_ == 0 || expansions < shown_expansions_ + spacing_) return;
    const double seconds = cluster_.now() - std::exchange(shown_at_, cluster_.now());
    const Tally tally = cluster_.tally();
    const MasterCounts counts = cluster_.master().counts();
    const auto share = [&](std::uint64_t count) {
      return 100 * static_cast<double>(count) / expansions;
    };
    std::printf(
        "%8.3f s: %.0fk expansions, %.0f%% busy, master %.0f%%, %.0f jobs/s, %zu nodes; "
        "so far %.0f%% overtaken, %.0f%% cancelled, %.0f%% repeated\n",
        shown_at_, expansions / 1e3,
        100 * (tally.search_seconds - tally_.search_seconds) / seconds /
            cluster_.master().threads(),
        100 * (tally.master_seconds - tally_.master_seconds) / seconds,
        static_cast<double>(counts.jobs - std::exchange(jobs_, counts.jobs)) / seconds,
        cluster_.master().graph()->size(), share(counts.counters.overtaken_expansions),
        share(counts.counters.cancelled_expansions), share(counts.counters.repeated_expansions));
    std::fflush(stdout);
    tally_ = tally;
    shown_expansions_ = expansions;
  }

  // At the end of a goal.
  void show_totals() const {
    if (spacing_ == 0) return;
    const double seconds = cluster_.now();
    std::printf("In all %.3f s and %.0fk expansions, %.0f%% busy, master %.0f%%\n", seconds,
                static_cast<double>(cluster_.master().expansions()) / 1e3,
                100 * cluster_.tally().search_seconds / seconds / cluster_.master().threads(),
                100 * cluster_.tally().master_seconds / seconds);
    std::fflush(stdout);
  }

 private:
  VirtualCluster& cluster_;
  double spacing_;
  double shown_expansions_ = 0;
  double shown_at_ = 0;
  std::uint64_t jobs_ = 0;
  Tally tally_;
};

}  // namespace sprouts::sim
