// How likely it is that work on a child is needed, while its better siblings are being worked on.
//
// One thread would come to a child only if each better one turned out to win, or grew harder than
// it. The cost of starting early is minus the logarithm of that chance, so costs add up along a
// path. Under a couple that looks lost every child is needed and the cost stays near zero; under
// one that looks won, the alternatives to the likely reply are dear.
#pragma once

#include <cmath>
#include <limits>

#include "common/facts/couple.h"
#include "master/schedule/schedule_settings.h"

namespace sprouts {

class Speculation {
 public:
  static constexpr float kNoWork = std::numeric_limits<float>::infinity();

  explicit Speculation(const ScheduleSettings& settings)
      : scale_(static_cast<float>(settings.odds_scale)),
        power_(static_cast<float>(settings.odds_power)) {}

  // Children are offered in rising order of their `lose`. A busy one is then passed.
  float cost(ProofNumbers child) const { return std::fmax(0.0F, weight_ - moment_ / child.lose); }
  void pass(ProofNumbers child, float appeal) {
    const float weight =
        std::log1p(scale_ * std::sqrt(appeal) * std::pow(child.win / child.lose, power_));
    weight_ += weight;
    moment_ += weight * child.lose * kOvertaking;
  }

 private:
  // The chance that a losing child is overtaken by its equal before it is solved.
  static constexpr float kOvertaking = 0.5F;

  float scale_;
  float power_;
  float weight_ = 0;
  float moment_ = 0;
};

}  // namespace sprouts
