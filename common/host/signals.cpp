#include "common/host/signals.h"

#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <utility>

#include "common/base/clock.h"

namespace sprouts {
namespace {

constexpr auto kStopSignals =
    std::to_array<std::pair<int, const char*>>({{SIGUSR1, "USR1"},
                                                {SIGUSR2, "USR2"},
                                                {SIGTERM, "TERM"},
                                                {SIGINT, "INT"},
                                                {SIGHUP, "HUP"},
                                                {SIGALRM, "ALRM"},
                                                {SIGXCPU, "XCPU, for its limit on CPU time"},
                                                {SIGPIPE, "PIPE, for a closed pipe"}});

std::atomic<int> first_signal{0};

bool near_cpu_limit() {
  static const rlim_t limit = [] {
    rlimit limits{};
    return getrlimit(RLIMIT_CPU, &limits) == 0 ? limits.rlim_max : RLIM_INFINITY;
  }();
  if (limit == RLIM_INFINITY) return false;
  const auto seconds = static_cast<double>(limit);
  return cpu_seconds() > seconds - std::min(seconds / 2, std::max(2.0, seconds / 50));
}

void note_signal(int number) {
  int none = 0;
  first_signal.compare_exchange_strong(none, number);
}

}  // namespace

void catch_stop_signals() {
  struct sigaction action {};
  action.sa_handler = note_signal;
  action.sa_flags = SA_RESTART;
  sigemptyset(&action.sa_mask);
  for (const auto& [number, name] : kStopSignals) {
    struct sigaction present {};
    sigaction(number, nullptr, &present);
    if (present.sa_handler != SIG_IGN) sigaction(number, &action, nullptr);
  }
}

std::string process_stop_reason() {
  if (const int caught = first_signal.load(std::memory_order_relaxed)) {
    return std::string("got the signal ") +
           std::ranges::find(kStopSignals, caught, &std::pair<int, const char*>::first)->second;
  }
  return near_cpu_limit() ? "neared its limit on CPU time" : "";
}

}  // namespace sprouts
