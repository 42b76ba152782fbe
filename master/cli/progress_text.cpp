#include "master/cli/progress_text.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "common/base/quantities.h"
#include "master/cli/console.h"

namespace sprouts {
namespace {

// The lines of a log are minutes apart, and their last second often falls on a checkpoint.
double rate_since_last_line(const Progress& now) {
  constexpr double kLeastSeconds = 5;
  static Progress shown;
  const Progress last = std::exchange(shown, now);
  if (now.label != last.label || now.seconds < last.seconds + kLeastSeconds ||
      now.expansions < last.expansions) {
    return now.expansions_per_second;
  }
  return static_cast<double>(now.expansions - last.expansions) / (now.seconds - last.seconds);
}

}  // namespace

void show_session_progress(const Progress& progress) {
  if (!progress_due()) return;
  if (progress.certifying) {
    show_progress(fmt::format(
        "certifying {}: {}, down to {} lives, {} waiting, {} searched again, {}", progress.label,
        count_text(progress.lines, "line"), progress.lives,
        brief_text(static_cast<double>(progress.waiting)),
        brief_text(static_cast<double>(progress.expansions)), seconds_text(progress.seconds)));
    return;
  }
  constexpr std::size_t kLabelColumns = 20;
  const auto seconds = static_cast<long>(progress.seconds);
  // Three digits and a suffix, so that the live line keeps still.
  show_progress(fmt::format(
      "{:.{}}{} {}:{:02}:{:02}  {} expansions/s  {} facts  {}/{} busy{}  pn {} dn {}",
      progress.label, kLabelColumns, progress.label.size() > kLabelColumns ? "..." : "",
      seconds / 3600, seconds / 60 % 60, seconds % 60, brief_text(rate_since_last_line(progress)),
      brief_text(static_cast<double>(progress.facts)),
      std::lround(progress.busy * progress.threads), progress.threads,
      progress.focus.empty() ? "" : "  at " + progress.focus, brief_text(progress.proof_number),
      brief_text(progress.disproof_number)));
}

void log_counters(const Cost& cost) {
  for (const auto& [name, count] : cost.counters)
    log_debug(fmt::format("{:<24}{:>15}", name, count_text(count)));
}

}  // namespace sprouts
