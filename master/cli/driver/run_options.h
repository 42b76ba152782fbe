// What a user may set about a run. A zero or an absent value means "choose for me".
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "common/proof/search_kind.h"

namespace sprouts {

struct RunOptions {
  std::optional<std::filesystem::path> db;  // Without one, nothing is read or saved.
  int threads = 0;                          // Of each worker process.
  std::uint64_t memory_bytes = 0;           // The cap of each process.
  // From the start of the process. Under Slurm the default comes from the job's limit.
  std::optional<double> time_limit_seconds;
  std::uint64_t expansion_limit = 0;  // Of this invocation; it stops like the time limit.
  SearchKind search = SearchKind::kDfpn;
  std::uint64_t seed = 0;
  double checkpoint_seconds = 60;
  // A worker process that says nothing for this long ends the run, with everything saved.
  double silence_seconds = 120;
  bool progress = true;  // On standard error.
};

}  // namespace sprouts
