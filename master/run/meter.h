// Measures what a question costs, from the engine's totals before and after.
#pragma once

#include "master/run/engine.h"

namespace sprouts {

class Meter {
 public:
  explicit Meter(Engine& engine);
  Cost cost() const;

 private:
  Engine& engine_;
  MasterCounts counts_;
  std::vector<std::uint64_t> jobs_;  // By worker.
  double seconds_;
  double cpu_seconds_;
  double busy_seconds_;
  double learning_seconds_;
};

}  // namespace sprouts
