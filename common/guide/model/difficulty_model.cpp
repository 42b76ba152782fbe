#include "common/guide/model/difficulty_model.h"

#include <cmath>
#include <numeric>
#include <utility>

#include "common/base/quick_math.h"

namespace sprouts::plane {
namespace {

constexpr float kStepsPerBit = 8;
// The least values of costs, and of all that may be negative.
constexpr float kLeastCostBits = 0;
constexpr float kLeastBits = -16;
// Most couples have a heap below this.
constexpr Nimber kUsualHeaps = 4;

std::uint8_t steps_of(float bits, float least) {
  const float steps = (bits - least) * kStepsPerBit + 0.5F;
  return static_cast<std::uint8_t>(std::min(std::max(steps, 0.F), 255.F));
}

float bits_in(std::uint8_t steps, float least) {
  return static_cast<float>(steps) / kStepsPerBit + least;
}

float chance_in(std::uint8_t steps) {
  const float odds = quick_exp2(bits_in(steps, kLeastBits));
  return odds / (1 + odds);
}

}  // namespace

void DifficultyModel::set_model(SharedModel model) {
  if (std::exchange(model_, model)->normal == model->normal) return;
  rows_.clear();
  salt_ = model->normal->salt();
}

DifficultyModel::Guess DifficultyModel::guess_about(const RegionGraph& land) {
  tree_.span(land);
  const Network& network = *model_->normal;
  const Outputs outputs = evaluate(tree_, network.fixed_weights(), network.memory(), trace_, rows_);
  NimberChances weights = nimber_bits(outputs);
  const float highest = std::ranges::max(weights);
  for (float& weight : weights) weight = quick_exp2(std::max(weight - highest, kLeastBits - 2));
  const float total = std::accumulate(weights.begin(), weights.end(), 0.F);
  Guess guess;
  for (std::size_t output = 0; output < kGuessedNimbers; ++output)
    guess.odds[output] =
        steps_of(quick_log2(weights[output] / (total - weights[output])), kLeastBits);
  const auto measures = [](float lose, float win, float reply) {
    return Guess::Measures{steps_of(lose, kLeastCostBits), steps_of(win, kLeastCostBits),
                           steps_of(reply, kLeastBits)};
  };
  float lose = 0;
  float win = 0;
  // With a parity of zero, a heap is its place.
  for (Nimber place = 0; place < kHeapsWithOutputs; ++place) {
    const auto bits = [&](Measure measure) { return bits_of(outputs, measure, place, 0); };
    guess.beside[place] =
        measures(bits(Measure::kLose), bits(Measure::kWin), bits(Measure::kReply));
    if (place < kUsualHeaps) win += bits(Measure::kWin);
  }
  for (Nimber output = 0; output < kGuessedNimbers; ++output)
    lose += weights[output] * bits_of(outputs, Measure::kLose, output, 0);
  guess.any = measures(lose / total, win / kUsualHeaps, outputs[kNimberUseOutput]);
  const auto slope = [&](Measure measure) {
    return steps_of(outputs[warmth_output(measure)], kLeastBits);
  };
  guess.per_warmth = {slope(Measure::kLose), slope(Measure::kWin), slope(Measure::kReply)};
  guess.untouched = static_cast<std::uint16_t>(tree_.branches().front().zeros);
  return guess;
}

Difficulty DifficultyModel::estimate(PlaneGame& game, KeyView key, Fingerprint fingerprint,
                                     Nimber heap, float warmth) {
  const auto make = [&] { return guess_about(game.graph_of(key)); };
  return difficulty_from(guesses_.find_or(fingerprint.high ^ salt_, make), key, heap, warmth);
}

Difficulty DifficultyModel::estimate(const RegionGraph& land, KeyView key, Nimber heap) {
  const auto make = [&] { return guess_about(land); };
  return difficulty_from(guesses_.find_or(fingerprint_of(key).high ^ salt_, make), key, heap, 0);
}

Difficulty DifficultyModel::difficulty_from(const Guess& guess, KeyView key, Nimber heap,
                                            float warmth) {
  using Measures = Guess::Measures;
  const unsigned parity = parity_of(key);
  const Measures cold = heap == kAnyHeap ? guess.any : guess.beside[heap_place(heap, parity)];
  const auto bits = [&](std::uint8_t Measures::*measure, float least) {
    return bits_in(cold.*measure, least) + warmth * bits_in(guess.per_warmth.*measure, kLeastBits);
  };
  Difficulty difficulty{cost_of(bits(&Measures::lose, kLeastCostBits)),
                        cost_of(bits(&Measures::win, kLeastCostBits)),
                        chance_in(guess.odds[nimber_output(heap, parity)]),
                        rarity_of(bits(&Measures::reply, kLeastBits))};
  difficulty.untouched = guess.untouched;
  if (heap != kAnyHeap) return difficulty;
  for (std::size_t nimber = 0; nimber < kGuessedNimbers; ++nimber)
    difficulty.nimbers[nimber] = chance_in(guess.odds[nimber ^ parity]);
  return difficulty;
}

}  // namespace sprouts::plane
