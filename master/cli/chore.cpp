#include "master/cli/chore.h"

#include "master/cli/driver/log.h"
#include "master/cli/driver/signals.h"
#include "master/cli/quantities.h"

namespace sprouts {

Chore::Chore(std::string name, const CommonOptions& common, bool catches_signals)
    : name_(std::move(name)), options_(common.run) {
  if (catches_signals) catch_stop_signals();
}

void Chore::operator()(std::uint64_t records) const {
  const double seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - begun_).count();
  if (stop_signal() != 0 || seconds > options_.time_limit_seconds.value_or(seconds)) {
    throw Failure(ExitCode::kStopped, "stopped while " + name_ + "; run the same command again");
  }
  if (options_.progress && progress_due()) {
    show_progress(name_ + ": " + count_text(records, "record") + ", " + seconds_text(seconds));
  }
}

}  // namespace sprouts
