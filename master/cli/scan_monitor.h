// Progress and stopping for a pass over the records of a file or a store.
#pragma once

#include "common/base/clock.h"
#include "common/base/quantities.h"
#include "common/host/signals.h"
#include "master/cli/common_options.h"
#include "master/cli/console.h"

namespace sprouts {

// Call the result every few thousand records. After a signal or the time limit it throws Failure
// with kStopped. `name` reads like "exporting". Work that may wait for a pipe, and has nothing to
// tidy, leaves signals to end the process.
inline auto scan_monitor(const std::string& name, const CommonOptions& common,
                         bool catches_signals = true) {
  if (catches_signals) catch_stop_signals();
  return [name, &common](std::uint64_t records) {
    if (const std::string reason = common.stop_reason(); !reason.empty())
      throw Failure(ExitCode::kStopped,
                    "stopped while " + name + " (" + reason + "); run the same command again");
    if (progress_due()) {
      show_progress(name + ": " + (records > 0 ? count_text(records, "record") + ", " : "") +
                    seconds_text(seconds_since_start()));
    }
  };
}

}  // namespace sprouts
