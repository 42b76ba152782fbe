#include "common/model/misere_model.h"

#include <utility>

namespace sprouts::misere {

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
  const plane::Outputs outputs =
      model_->misere ? evaluate(tree_, model_->misere->fixed_weights(), trace_, rows_)
                     : plane::Outputs{};
  const auto bits = [&](Reading reading) { return clues.bits(outputs, reading); };
  const float odds = quick_exp2(std::clamp(bits(Reading::kOdds), -kMostOddsBits, kMostOddsBits));
  return {plane::cost_of(bits(Reading::kLose)), plane::cost_of(bits(Reading::kWin)),
          odds / (1 + odds), plane::rarity_of(bits(Reading::kReply))};
}

Difficulty MisereModel::estimate(KeyView position, Fingerprint fingerprint) {
  if (lives_of(position) == 0) return {};
  const Guess& guess = guesses_.find_or(fingerprint.high, [&] { return guess_about(position); });
  return {guess.lose, guess.win, guess.chance, guess.rarity};
}

}  // namespace sprouts::misere
