#include "common/host/slurm.h"

#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <ctime>
#include <limits>
#include <sstream>
#include <string>
#include <vector>

#include "common/base/quantities.h"
#include "common/host/child_process.h"
#include "common/host/host.h"

namespace sprouts {
namespace {

// The user's SQUEUE_* variables filter even a question about one job.
std::optional<ChildResult> ask_time_left(std::uint64_t job) {
  std::vector<std::string> words{"-u", "SLURM_CLUSTERS"};
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string setting = *entry;
    if (!setting.starts_with("SQUEUE_")) continue;
    words.insert(words.end(), {"-u", setting.substr(0, setting.find('='))});
  }
  words.insert(words.end(), {"squeue", "-h", "-o", "%L", "-j", std::to_string(job)});
  return ask_program(words, 10);
}

constexpr double kNoSlurmLimit = std::numeric_limits<double>::infinity();

std::optional<double> slurm_seconds_left(std::uint64_t job) {
  const auto now = static_cast<std::uint64_t>(std::time(nullptr));
  if (const std::uint64_t end = environment_number("SLURM_JOB_END_TIME"); end > now) {
    return static_cast<double>(end - now);
  }
  const std::optional<ChildResult> reply = ask_time_left(job);
  if (!reply || reply->exit_code != 0) return std::nullopt;
  std::optional<double> least;  // The first job of an array lists them all.
  std::istringstream lines(reply->output);
  for (std::string line; std::getline(lines, line);) {
    const std::string word = line.substr(0, line.find(' '));
    const std::optional<double> left = word == "UNLIMITED" ? kNoSlurmLimit : read_slurm_time(word);
    if (left && (!least || *left < *least)) least = left;
  }
  return least;
}

}  // namespace

std::optional<double> slurm_time_limit(const Log& log) {
  const std::uint64_t job = environment_number("SLURM_JOB_ID");
  if (job == 0) return std::nullopt;
  const std::optional<double> left = slurm_seconds_left(job);
  if (!left) {
    log.warning("squeue does not tell how long Slurm job " + std::to_string(job) +
                " has left; to save before its limit, this run needs USR1 or --time-limit");
  }
  if (!left || *left == kNoSlurmLimit) return std::nullopt;
  return std::max(*left / 2, *left - std::clamp(*left / 20, 15.0, 120.0));
}

std::optional<double> read_slurm_time(std::string_view text) {
  double seconds = 0;
  for (const double unit : {1.0, 60.0, 3600.0, 86400.0}) {
    const std::size_t cut = text.find_last_of(":-");
    const std::optional<std::uint64_t> part = whole_number<std::uint64_t>(text.substr(cut + 1));
    if (!part) return std::nullopt;
    seconds += static_cast<double>(*part) * unit;
    if (cut == std::string_view::npos) return seconds;
    text = text.substr(0, cut);
  }
  return std::nullopt;
}

}  // namespace sprouts
