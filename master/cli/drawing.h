// Records and pictures under a command's limits, with progress on the console.
#pragma once

#include "common/host/work_guard.h"
#include "master/cli/common_options.h"
#include "master/play/subject.h"

namespace sprouts {

// Stops the work on a record or a picture at a caught signal, at --time-limit and at the memory
// cap.
WorkGuard guard_paper_work(const CommonOptions& common);

// For a session that opens beside a record or a picture: takes what they hold from its cap.
// `bare_bytes` was the size of the process without them.
SessionOptions with_memory_left(SessionOptions options, std::uint64_t bare_bytes);

// A stop throws Failure with kStopped.
Markup draw_within_limits(const Subject& subject, const CommonOptions& common);

}  // namespace sprouts
