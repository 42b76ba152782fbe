// Questions to Slurm. No answer means that a time limit is unknown, not absent.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/base/log.h"

namespace sprouts {

// What squeue prints with these options, without its heading. Empty if there is no answer.
std::string ask_squeue(const std::vector<std::string>& options);
// When to stop, in seconds from now, so as to be done before Slurm ends the job. Nothing outside a
// job and in one without a limit; also, with a warning, if Slurm does not tell.
std::optional<double> slurm_time_limit(const Log& log);

}  // namespace sprouts
