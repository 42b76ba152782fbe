#include "master/cli/study_monitor.h"

#include "common/base/clock.h"
#include "common/base/failure.h"
#include "common/base/quantities.h"
#include "common/host/host.h"
#include "master/cli/console.h"

namespace sprouts {

StudyMonitor::StudyMonitor(const SessionOptions& options)
    : seconds_(options.time_limit_seconds),
      bytes_(choose_resources({1, options.memory_bytes}, 1, 1).memory_bytes) {}

StudyMonitor::~StudyMonitor() { clear_progress(); }

bool StudyMonitor::out_of_time() const { return seconds_ && seconds_since_start() >= *seconds_; }

bool StudyMonitor::out_of_memory() const { return resident_bytes() > bytes_ - bytes_ / 8; }

void StudyMonitor::check(std::uint64_t done, const char* noun) const {
  if (out_of_time()) {
    throw Failure(ExitCode::kStopped, "the time limit came after " + count_text(done, noun) +
                                          "; a study saves nothing, so give it more time");
  }
  if (out_of_memory()) {
    throw Failure(ExitCode::kBadInput, "this study needs more than the memory cap of " +
                                           bytes_text(bytes_) + "; raise --memory");
  }
  show(done, noun);
}

void StudyMonitor::show(std::uint64_t done, const char* noun) {
  if (!progress_due()) return;
  show_progress(seconds_text(seconds_since_start()) + ", " + count_text(done, noun));
}

}  // namespace sprouts
