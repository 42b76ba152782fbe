// An effort threshold that keeps a stream of facts near a rate. Each step up about halves it.
#pragma once

#include <algorithm>

#include "common/proof/fact.h"

namespace sprouts {

class Throttle {
 public:
  explicit Throttle(Effort start) : threshold_(start) {}

  Effort threshold() const { return threshold_; }

  void count(Effort effort) { passed_ += effort >= threshold_ ? 1 : 0; }

  // Allows that many more facts: the rate times what has gone by, in seconds or in expansions.
  void allow(double facts) {
    allowed_ += facts;
    if (std::max(allowed_, passed_) < kWindow) return;
    if (passed_ > allowed_ && threshold_ < kHighest) ++threshold_;
    if (passed_ * kSlack < allowed_ && threshold_ > 1) --threshold_;
    allowed_ = passed_ = 0;
  }

 private:
  static constexpr double kWindow = 512;
  static constexpr double kSlack = 3;
  // A fact that cost ten million expansions passes whatever the load.
  static constexpr Effort kHighest = 24;

  Effort threshold_;
  double passed_ = 0;
  double allowed_ = 0;
};

}  // namespace sprouts
