#include "common/guide/model/misere_model.h"

#include <utility>

namespace sprouts::misere {
namespace {

constexpr float kMisereStepsPerBit = 256;

}  // namespace

void MisereModel::set_model(const SharedModel& model) {
  const SharedModel old = std::exchange(model_, model);
  if (old->normal == model->normal && old->misere == model->misere) return;
  reader_.set_model(model);
  rows_.clear();
  guesses_.clear();
}

MisereModel::Guess MisereModel::guess_about(KeyView position) {
  constexpr float kMostOddsBits = 16;
  const Clues clues = reader_.read(position, tree_);
  const plane::Outputs outputs = model_->misere ? evaluate(tree_, model_->misere->fixed_weights(),
                                                           model_->misere->memory(), trace_, rows_)
                                                : plane::Outputs{};
  const auto bits = [&](Reading reading) { return clues.bits(outputs, reading); };
  const float odds = quick_exp2(std::clamp(bits(Reading::kOdds), -kMostOddsBits, kMostOddsBits));
  const auto steps = [&](Reading reading, plane::Measure measure) {
    const auto of = [](float value) {
      return static_cast<std::int16_t>(std::clamp(value, -64.F, 64.F) * kMisereStepsPerBit);
    };
    return Guess::Bits{of(bits(reading)), of(outputs[warmth_output(measure)])};
  };
  return {odds / (1 + odds), steps(Reading::kLose, plane::Measure::kLose),
          steps(Reading::kWin, plane::Measure::kWin),
          steps(Reading::kReply, plane::Measure::kReply)};
}

Difficulty MisereModel::estimate(KeyView position, Fingerprint fingerprint, float warmth) {
  if (lives_of(position) == 0) return {};
  const Guess& guess = guesses_.find_or(fingerprint.high, [&] { return guess_about(position); });
  const auto bits = [&](Guess::Bits steps) {
    return (static_cast<float>(steps.cold) + warmth * static_cast<float>(steps.per_warmth)) /
           kMisereStepsPerBit;
  };
  return {plane::cost_of(bits(guess.lose)), plane::cost_of(bits(guess.win)), guess.chance,
          plane::rarity_of(bits(guess.reply))};
}

}  // namespace sprouts::misere
