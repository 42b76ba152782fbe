#include "master/run/meter.h"

namespace sprouts {

Meter::Meter(Engine& engine)
    : engine_(engine),
      counts_(engine.counts()),
      seconds_(seconds_since_start()),
      cpu_seconds_(engine.total_cpu_seconds()),
      busy_seconds_(engine.busy_seconds()),
      learning_seconds_(engine.learning_seconds()) {
  for (const Member& member : engine.master().roster()) jobs_.push_back(member.jobs);
}

Cost Meter::cost() const {
  const MasterCounts counts = engine_.counts();
  Cost cost;
  cost.expansions = counts.expansions - counts_.expansions;
  cost.jobs = counts.jobs - counts_.jobs;
  cost.tree_nodes = counts.nodes_made - counts_.nodes_made;
  for (std::size_t worker = 0; worker < jobs_.size(); ++worker) {
    cost.workers += engine_.master().roster()[worker].jobs > jobs_[worker] ? 1 : 0;
  }
  cost.seconds = seconds_since_start() - seconds_;
  cost.cpu_seconds = engine_.total_cpu_seconds() - cpu_seconds_;
  cost.core_seconds = cost.seconds * engine_.threads();
  cost.busy_seconds = std::min(cost.core_seconds, engine_.busy_seconds() - busy_seconds_);

  cost.learning_seconds = engine_.learning_seconds() - learning_seconds_;

  Counters counters = counts.counters;
  counters -= counts_.counters;
  for (const auto& [name, field] : kCounterFields) cost.counters[name] = counters.*field;
  for (std::size_t heap = 0; heap < counters.expansions_by_heap.size(); ++heap)
    cost.counters["expansions_at_heap_" + std::to_string(heap)] = counters.expansions_by_heap[heap];
  for (std::size_t size = 0; size < counters.expansions_by_lives.size(); ++size) {
    cost.counters["expansions_at_lives_" + std::to_string(size * Counters::kLivesPerClass)] =
        counters.expansions_by_lives[size];
  }
  // A question may also solve couples that an earlier one left open.
  cost.counters["abandoned_couples"] =
      counters.first_expansions - std::min(counters.first_expansions, counters.solved_couples);
  cost.counters["idle_milliseconds"] =
      static_cast<std::uint64_t>(1000 * (cost.core_seconds - cost.busy_seconds));
  return cost;
}

}  // namespace sprouts
