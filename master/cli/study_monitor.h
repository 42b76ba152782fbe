// The time limit, the memory cap and the progress line of a command that works in this process
// alone and has nothing to save.
#pragma once

#include "common/base/clock.h"
#include "common/base/quantities.h"
#include "common/host/host.h"
#include "master/cli/common_options.h"
#include "master/cli/console.h"

namespace sprouts {

class StudyMonitor {
 public:
  explicit StudyMonitor(const CommonOptions& common) : common_(common), cap_(common.memory_cap()) {}

  // True a little before the cap, since tables grow between two looks.
  bool out_of_memory() const { return resident_bytes() > cap_ - cap_ / 8; }

  // Throws Failure if time or memory has run out. Otherwise it may show "DONE NOUNs" as progress.
  void check(std::uint64_t done, const char* noun) const {
    if (common_.out_of_time()) {
      throw Failure(ExitCode::kStopped, "the time limit came after " + count_text(done, noun) +
                                            "; a study saves nothing, so give it more time");
    }
    if (out_of_memory()) {
      throw Failure(ExitCode::kBadInput, "this study needs more than the memory cap of " +
                                             bytes_text(cap_) + "; raise --memory");
    }
    show(done, noun);
  }

  static void show(std::uint64_t done, const char* noun) {
    if (!progress_due()) return;
    show_progress(seconds_text(seconds_since_start()) + ", " + count_text(done, noun));
  }

 private:
  const CommonOptions& common_;
  std::uint64_t cap_;
};

}  // namespace sprouts
