// Shares out tasks that overlap. Work that tasks of two groups need is done twice, so tasks with
// much in common go together, as far as the balance allows.
#pragma once

#include <cstddef>
#include <vector>

namespace sprouts {

struct Overlaps {
  std::vector<double> weights;                  // Of each piece of work.
  std::vector<std::vector<std::size_t>> needs;  // For each task, its pieces, each once.
};

struct Grouping {
  std::vector<std::size_t> group_of;  // For each task.
  std::vector<double> loads;          // For each group, the weight of all that its tasks need.
};

// The same tasks, with the pieces that have the same users joined into one.
Overlaps joined(const Overlaps& overlaps);
// Lowers the sum of the squares of the loads, which punishes both repeated work and imbalance.
Grouping group_tasks(const Overlaps& overlaps, std::size_t groups);

}  // namespace sprouts
