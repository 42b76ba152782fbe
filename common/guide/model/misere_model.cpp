#include "common/guide/model/misere_model.h"

#include <utility>

namespace sprouts::misere {
namespace {

constexpr float kMisereStepsPerBit = 256;

// The network of normal play gives the clues.
std::uint64_t salt_of(const Model& model) {
  return model.normal->salt() ^ (model.misere ? model.misere->salt() : 0);
}

}  // namespace

MisereModel::MisereModel(const SharedModel& model, std::size_t cache_bytes, Guesses& guesses)
    : model_(model),
      salt_(salt_of(*model)),
      reader_(model, cache_bytes / 3 * 2),
      rows_(cache_bytes / 3),
      guesses_(guesses) {}

void MisereModel::set_model(const SharedModel& model) {
  model_ = model;
  if (std::exchange(salt_, salt_of(*model)) == salt_of(*model)) return;
  reader_.set_model(model);
  rows_.clear();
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
  const Guess guess =
      guesses_.find_or(fingerprint.high ^ salt_, [&] { return guess_about(position); });
  const auto bits = [&](Guess::Bits steps) {
    return (static_cast<float>(steps.cold) + warmth * static_cast<float>(steps.per_warmth)) /
           kMisereStepsPerBit;
  };
  return {plane::cost_of(bits(guess.lose)), plane::cost_of(bits(guess.win)), guess.chance,
          plane::rarity_of(bits(guess.reply))};
}

}  // namespace sprouts::misere
