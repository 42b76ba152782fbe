#include "common/guide/model/example.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "common/guide/model/outputs.h"

namespace sprouts {
namespace {

using plane::Measure;

constexpr float kMostBits = 40;
constexpr float kReplyWeight = 0.5F;

// How the outputs of normal play bear on one couple.
class NormalHead {
 public:
  NormalHead(const Example& example, const plane::Outputs& outputs)
      : example_(example), outputs_(outputs), parity_(plane::parity_of(example.land)) {
    const NimberChances value = plane::nimber_bits(outputs);
    const float highest = std::ranges::max(value);
    float total = 0;
    for (std::size_t output = 0; output < kGuessedNimbers; ++output) {
      chances_[output] = std::exp2(std::max(value[output] - highest, -kMostBits));
      total += chances_[output];
    }
    for (float& chance : chances_) chance /= total;
  }

  float chance_of_losing() const { return chances_[plane::nimber_output(example_.heap, parity_)]; }

  void add_outcome(Loss& loss) const {
    constexpr std::uint32_t kEven = 0x55555555;
    std::uint32_t possible = example_.nimbers;
    if (possible == 0) return;
    // The last two outputs stand for all larger nimbers.
    const std::uint32_t large = possible >> kGuessedNimbers;
    possible |= ((large & kEven) != 0 ? 1U : 0) << (kGuessedNimbers - 2);
    possible |= ((large & ~kEven) != 0 ? 1U : 0) << (kGuessedNimbers - 1);
    NimberChances right{};
    float total = 0;
    for (std::size_t output = 0; output < kGuessedNimbers; ++output) {
      if ((possible >> (output ^ parity_) & 1) != 0) right[output] = chances_[output];
      total += right[output];
    }
    loss.value -= std::log2(total);
    for (std::size_t output = 0; output < kGuessedNimbers; ++output)
      loss.slopes[output] = chances_[output] - right[output] / total;
  }

  float bits(Measure measure) const { return bits_of(outputs_, measure, example_.heap, parity_); }
  void add_slope(Measure measure, float slope, Loss& loss) const {
    for_outputs_of(measure, example_.heap, parity_,
                   [&](std::size_t output) { loss.slopes[output] += slope; });
  }

 private:
  const Example& example_;
  const plane::Outputs& outputs_;
  const unsigned parity_;
  NimberChances chances_;  // By output.
};

class MisereHead {
 public:
  MisereHead(const Example& example, const plane::Outputs& outputs, const misere::Clues& clues)
      : example_(example),
        outputs_(outputs),
        clues_(clues),
        odds_(std::exp2(std::clamp(clues.bits(outputs, Reading::kOdds), -kMostBits, kMostBits))) {}

  float chance_of_losing() const { return odds_ / (1 + odds_); }
  void add_outcome(Loss& loss) const {
    if (example_.nimbers == 0) return;
    const bool lost = example_.nimbers == 1;
    loss.value += std::log2(1 + (lost ? 1 / odds_ : odds_));
    spread(Reading::kOdds, chance_of_losing() - (lost ? 1.F : 0.F), loss);
  }

  float bits(Measure measure) const { return clues_.bits(outputs_, reading_of(measure)); }
  void add_slope(Measure measure, float slope, Loss& loss) const {
    spread(reading_of(measure), slope, loss);
  }

 private:
  using Reading = misere::Reading;

  static Reading reading_of(Measure measure) {
    if (measure == Measure::kReply) return Reading::kReply;
    return measure == Measure::kLose ? Reading::kLose : Reading::kWin;
  }
  void spread(Reading reading, float slope, Loss& loss) const {
    for (std::size_t clue = 0; clue < misere::Clues::kCount; ++clue)
      loss.slopes[misere::Clues::first_output(reading) + clue] += slope * clues_.values[clue];
  }

  const Example& example_;
  const plane::Outputs& outputs_;
  const misere::Clues& clues_;
  const float odds_;
};

// Adds up the parts of one example's loss.
template <typename Head>
class LossSum {
 public:
  LossSum(const Example& example, const plane::Outputs& outputs, const Head& head)
      : example_(example), outputs_(outputs), head_(head) {
    head.add_outcome(loss_);
    switch (example.kind) {
      case Example::Kind::kLost:
        add_cost(Measure::kLose);
        break;
      case Example::Kind::kWon:
        add_cost(Measure::kWin);
        break;
      case Example::Kind::kOpen:
        // The shares are taken as given: they have no slope.
        add_least_cost(Measure::kLose, head.chance_of_losing());
        add_least_cost(Measure::kWin, 1 - head.chance_of_losing());
        break;
      case Example::Kind::kReply:
        add_reply();
    }
  }

  const Loss& loss() const { return loss_; }

 private:
  void add_cost(Measure measure) {
    const float error = bits(measure) - example_.target;
    // A search pays the mean of a cost, which lies above the mean of its logarithm. So a guess that
    // is too low counts for more.
    const float tilt = error < 0 ? 2.F : 0.5F;
    add(measure, weight_of(measure), tilt * error * error / 2, tilt * error);
  }

  // The cost is only known to be larger. This is close to the loss of a normal error that is cut
  // off there. Without it, the dearest couples would never be seen, and so would look cheap.
  void add_least_cost(Measure measure, float share) {
    constexpr float kReach = 5;
    const float short_by = example_.target - bits(measure);
    const float near = std::clamp(short_by + kReach, 0.F, 2 * kReach);
    const float far = std::max(short_by - kReach, 0.F);
    add(measure, share * weight_of(measure),
        near * near * near / (12 * kReach) + far * (kReach + far / 2),
        -(near * near / (4 * kReach) + far));
  }

  void add_reply() {
    const float exponent = std::clamp(bits(Measure::kReply), -kMostBits, kMostBits);
    const float odds = std::exp2(exponent);
    add(Measure::kReply, kReplyWeight, std::log2(1 + odds) - example_.target * exponent,
        odds / (1 + odds) - example_.target);
  }

  // A choice of reply turns on the cost of a loss.
  static float weight_of(Measure measure) { return measure == Measure::kLose ? 0.1F : 0.05F; }
  float bits(Measure measure) const {
    return head_.bits(measure) + example_.warmth * outputs_[warmth_output(measure)];
  }
  void add(Measure measure, float weight, float value, float slope) {
    loss_.value += weight * value;
    head_.add_slope(measure, weight * slope, loss_);
    loss_.slopes[warmth_output(measure)] += weight * slope * example_.warmth;
  }

  const Example& example_;
  const plane::Outputs& outputs_;
  const Head& head_;
  Loss loss_;
};

}  // namespace

Loss loss_of(const Example& example, const plane::Outputs& outputs) {
  return LossSum(example, outputs, NormalHead(example, outputs)).loss();
}

Loss loss_of(const Example& example, const plane::Outputs& outputs, const misere::Clues& clues) {
  return LossSum(example, outputs, MisereHead(example, outputs, clues)).loss();
}

}  // namespace sprouts
