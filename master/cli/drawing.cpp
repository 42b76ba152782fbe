#include "master/cli/drawing.h"

#include <fmt/format.h>

#include "common/base/clock.h"
#include "common/base/quantities.h"
#include "common/host/host.h"
#include "common/host/memory_plan.h"
#include "common/host/signals.h"
#include "master/cli/console.h"

namespace sprouts {
namespace {

// What may be allocated between two checks, and what a session's plan has to spare.
constexpr std::uint64_t kSlackBytes = std::uint64_t{5} << 20;

std::string over_cap_reason(std::uint64_t cap) {
  return "the game or position needs more than the memory cap of " + bytes_text(cap) +
         "; raise --memory";
}

}  // namespace

WorkGuard guard_paper_work(const CommonOptions& common) {
  const std::uint64_t cap = common.memory_cap();
  return WorkGuard([&common, cap](std::size_t) -> std::string {
    if (common.out_of_time()) return "reached the time limit";
    if (resident_bytes() + kSlackBytes > cap) return over_cap_reason(cap);
    return process_stop_reason();
  });
}

SessionOptions with_memory_left(SessionOptions options, std::uint64_t bare_bytes) {
  const std::uint64_t held = std::max(resident_bytes(), bare_bytes) - bare_bytes;
  if (held < kSlackBytes || options.memory_bytes == 0) return options;
  if (options.memory_bytes < held + MemoryPlan::least_cap(std::max(options.threads, 1), false))
    throw Failure(ExitCode::kStopped, over_cap_reason(options.memory_bytes));
  options.memory_bytes -= held;
  return options;
}

Markup draw_within_limits(const Subject& subject, const CommonOptions& common) try {
  const double begun_at = seconds_since_start();
  double share = 0;
  const WorkGuard limits = guard_paper_work(common);
  const WorkGuard progress([&](std::size_t) {
    // In `play`, progress has long been due when a picture is asked for.
    constexpr double kQuietSeconds = 0.5;
    if (const double seconds = seconds_since_start() - begun_at;
        seconds > kQuietSeconds && progress_due()) {
      show_progress(fmt::format("drawing, {}: {:.0f}% of the spots are placed",
                                seconds_text(seconds), 100 * share));
    }
    return std::string();
  });
  return picture_of(subject, [&](double placed) { share = placed; });
} catch (const Interrupted& stop) {
  throw Failure(ExitCode::kStopped, std::string("the picture is not drawn: ") + stop.what());
}

}  // namespace sprouts
