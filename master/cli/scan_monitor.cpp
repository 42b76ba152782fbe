#include "master/cli/scan_monitor.h"

#include "common/base/clock.h"
#include "common/base/quantities.h"
#include "common/host/signals.h"
#include "master/cli/console.h"

namespace sprouts {

ScanMonitor::ScanMonitor(std::string name, const CommonOptions& common, bool catches_signals)
    : name_(std::move(name)), common_(common) {
  if (catches_signals) catch_stop_signals();
}

void ScanMonitor::operator()(std::uint64_t records) const {
  const std::string reason = common_.stop_reason();
  if (!reason.empty())
    throw Failure(ExitCode::kStopped,
                  "stopped while " + name_ + " (" + reason + "); run the same command again");
  if (progress_due()) {
    show_progress(name_ + ": " + (records > 0 ? count_text(records, "record") + ", " : "") +
                  seconds_text(seconds_since_start()));
  }
}

}  // namespace sprouts
