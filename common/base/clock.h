// Clocks, in seconds.
#pragma once

#include <algorithm>
#include <chrono>
#include <ctime>

namespace sprouts {

inline const auto kProcessStart = std::chrono::steady_clock::now();

inline double seconds_since_start() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - kProcessStart).count();
}

inline double unix_time() {
  return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

// Of this process, over all of its threads.
inline double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

inline std::chrono::microseconds duration_of(double seconds) {
  return std::chrono::microseconds(static_cast<long>(seconds * 1e6));
}

// Counts only the time in which it was being read. A process that was suspended, or busy with
// something else, must not take the gap for the silence of others.
class ActiveClock {
 public:
  double read() {
    const double now = seconds_since_start();
    watched_ += std::min(now - read_at_, kLongestStep);
    read_at_ = now;
    return watched_;
  }

 private:
  static constexpr double kLongestStep = 0.5;

  double read_at_ = seconds_since_start();
  double watched_ = 0;
};

}  // namespace sprouts
