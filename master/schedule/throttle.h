// An effort threshold that keeps a stream of facts near a rate. Each step up about halves it.
#pragma once

#include <algorithm>

#include "common/facts/fact.h"

namespace sprouts {

class Throttle {
 public:
  // It steps down only after that many slack windows in a row. Where the senders hear of a step
  // late, a quicker descent would end in a flood.
  explicit Throttle(Effort start, int patience = 1) : threshold_(start), patience_(patience) {}

  Effort threshold() const { return threshold_; }

  void count(Effort effort) { passed_ += effort >= threshold_ ? 1 : 0; }

  // Allows that many more facts: the rate times what has gone by, in seconds or in expansions.
  void allow(double facts) {
    allowed_ += facts;
    if (std::max(allowed_, passed_) < kWindow) return;
    if (passed_ > allowed_ && threshold_ < kHighest) ++threshold_;
    slack_windows_ = passed_ * kSlack < allowed_ ? slack_windows_ + 1 : 0;
    if (slack_windows_ == patience_) {
      slack_windows_ = 0;
      if (threshold_ > 1) --threshold_;
    }
    allowed_ = passed_ = 0;
  }

 private:
  static constexpr double kWindow = 512;
  static constexpr double kSlack = 3;
  // A fact that cost ten million expansions passes whatever the load.
  static constexpr Effort kHighest = 24;

  Effort threshold_;
  int patience_;
  int slack_windows_ = 0;
  double passed_ = 0;
  double allowed_ = 0;
};

}  // namespace sprouts
