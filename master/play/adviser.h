// Whoever knows how to win: a search, or a certificate.
#pragma once

#include "common/base/dice.h"
#include "common/paper/choices.h"
#include "common/paper/game_record.h"
#include "master/session/session.h"

namespace sprouts {

struct Advice {
  Outcome outcome = Outcome::kUnknown;      // For the player to move.
  std::optional<paper::Move> winning_move;  // Absent from a win only after a stop.
};

class Adviser {
 public:
  virtual ~Adviser() = default;

  // The game's last board must have a move.
  virtual Advice advise(const paper::GameRecord& game) = 0;
};

// The winning move, or else the one that the seed picks, since all lose alike. Nothing after a
// stop.
inline std::optional<paper::Spelling> best_move(const paper::GameRecord& game, Adviser& adviser,
                                                std::uint64_t seed) {
  const Advice advice = adviser.advise(game);
  if (advice.winning_move) return paper::spell(game.board(), *advice.winning_move);
  if (advice.outcome != Outcome::kLoss) return std::nullopt;
  const std::vector<paper::Choice> choices = paper::choices_of(game.board());
  Dice dice(seed * kMaxLives + game.moves.size());
  return paper::spell(game.board(), dice.pick(choices).move);
}

}  // namespace sprouts
