// When a rank looks for messages, and when a worker reports. Open MPI's blocking calls burn a core,
// so every rank polls and naps. The real ranks and the simulator both pace themselves here. Times
// are in seconds, on any one clock.
#pragma once

#include <algorithm>
#include <cstddef>

namespace sprouts {

inline constexpr double kNapSeconds = 0.001;

// A rank takes this many messages at most, and then speaks again.
inline constexpr std::size_t kMostMessagesAtOnce = 256;

// Between messages that go to or from every worker, and are not urgent.
inline double gathering_seconds(int workers) { return 100e-6 * workers; }

// After a poll that brought nothing. The more threads may be waiting, the shorter.
inline double master_nap(int threads, bool in_transit) {
  constexpr double kPatientThreads = 32;
  const double nap = kNapSeconds * kPatientThreads / std::max<double>(threads, kPatientThreads);
  return in_transit ? std::min(nap, 0.0003) : nap;
}

class WorkerPolling {
 public:
  // The more workers, the rarer the reports with no result in them.
  explicit WorkerPolling(int workers)
      : report_seconds_(std::max(0.002, gathering_seconds(workers))) {}

  void note_orders(double now) { spoken_to_at_ = now; }

  // Until the next poll, unless a result comes first.
  double nap(double now, bool occupied, bool in_transit) const {
    if (occupied) return kNapSeconds;
    // Just after a result, with no job in hand, the core is free and the next job is on its way.
    if (now - result_at_ < kEagerSeconds) return kEagerNapSeconds;
    return now - spoken_to_at_ > kIdleAfterSeconds && !in_transit ? kIdleNapSeconds : kNapSeconds;
  }

  // If it says yes, the report counts as sent.
  bool reports(double now, bool urgent, bool has_news) {
    if (!urgent && now - reported_at_ < (has_news ? report_seconds_ : kHeartbeatSeconds))
      return false;
    reported_at_ = now;
    if (urgent) result_at_ = now;
    return true;
  }

 private:
  static constexpr double kEagerNapSeconds = 0.00005;
  static constexpr double kEagerSeconds = 0.005;
  static constexpr double kIdleNapSeconds = 0.01;
  static constexpr double kIdleAfterSeconds = 1;
  static constexpr double kHeartbeatSeconds = 0.25;

  double report_seconds_;
  double spoken_to_at_ = 0;
  double reported_at_ = 0;
  double result_at_ = 0;
};

}  // namespace sprouts
