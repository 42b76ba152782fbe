#include "common/host/slurm.h"

#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <ctime>
#include <limits>
#include <sstream>

#include "common/base/quantities.h"
#include "common/host/child_process.h"
#include "common/host/host.h"

namespace sprouts {
namespace {

constexpr double kNoSlurmLimit = std::numeric_limits<double>::infinity();

std::optional<double> slurm_seconds_left(std::uint64_t job) {
  const auto now = static_cast<std::uint64_t>(std::time(nullptr));
  if (const std::uint64_t end = environment_number("SLURM_JOB_END_TIME"); end > now) {
    return static_cast<double>(end - now);
  }
  std::optional<double> least;  // The first job of an array lists them all.
  std::istringstream lines(ask_squeue({"-o", "%L", "-j", std::to_string(job)}));
  for (std::string line; std::getline(lines, line);) {
    const std::string word = line.substr(0, line.find(' '));
    const std::optional<double> left = word == "UNLIMITED" ? kNoSlurmLimit : slurm_seconds(word);
    if (left && (!least || *left < *least)) least = left;
  }
  return least;
}

}  // namespace

std::string ask_squeue(const std::vector<std::string>& options) {
  // The user's SQUEUE_* variables filter even a question about one job, and SLURM_CLUSTERS
  // sends it to another cluster.
  std::vector<std::string> words{"-u", "SLURM_CLUSTERS"};
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string setting = *entry;
    if (!setting.starts_with("SQUEUE_")) continue;
    words.insert(words.end(), {"-u", setting.substr(0, setting.find('='))});
  }
  words.insert(words.end(), {"squeue", "-h"});
  words.insert(words.end(), options.begin(), options.end());
  const std::optional<ChildResult> reply = ask_program(words, 10);
  return reply && reply->exit_code == 0 ? reply->output : "";
}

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

}  // namespace sprouts
