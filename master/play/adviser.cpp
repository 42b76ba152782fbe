#include "master/play/adviser.h"

#include "common/base/dice.h"
#include "common/paper/choices.h"

namespace sprouts {

std::optional<paper::Spelling> best_move(const paper::GameRecord& game, Adviser& adviser,
                                         std::uint64_t seed) {
  const Advice advice = adviser.advise(game);
  if (advice.winning_move) return paper::spell(game.board(), *advice.winning_move);
  if (advice.outcome != Outcome::kLoss) return std::nullopt;
  const std::vector<paper::Choice> choices = paper::choices_of(game.board());
  Dice dice(seed * kMaxLives + game.moves.size());
  return paper::spell(game.board(), dice.pick(choices).move);
}

}  // namespace sprouts
