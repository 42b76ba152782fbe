// How long Slurm lets this process run. No answer means that the limit is unknown, not absent.
#pragma once

#include <optional>
#include <string_view>

#include "common/base/log.h"

namespace sprouts {

// When to stop, in seconds from now, so as to be done before Slurm ends the job. Nothing outside a
// job and in one without a limit; also, with a warning, if Slurm does not tell.
std::optional<double> slurm_time_limit(const Log& log);
// Reads squeue's [days-][hours:]minutes:seconds.
std::optional<double> read_slurm_time(std::string_view text);

}  // namespace sprouts
