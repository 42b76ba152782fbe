#include "master/play/search_adviser.h"

#include "common/base/dice.h"
#include "common/game/notation.h"
#include "common/host/work_guard.h"
#include "common/paper/choices.h"

namespace sprouts {
namespace {

BestLine line_of_positions(Session& session, std::string position, Play play, std::uint64_t seed) {
  Dice dice(seed);
  BestLine line;
  std::optional<std::size_t> first = session.find_loss({&position, 1}, play);
  if (!first) return line;
  for (bool wins = first != 0;; wins = !wins) {
    const std::vector<std::string> children = Session::moves(position);
    line.complete = children.empty();
    if (line.complete) return line;
    const auto child = wins ? session.find_loss(children, play) : dice.below(children.size());
    if (!child) return line;
    position = children.at(*child);
    std::erase(position, ' ');  // Spaces separate the positions of a line.
    line.text += (line.text.empty() ? "" : " ") + position;
  }
}

}  // namespace

Advice SearchAdviser::advise(const paper::GameRecord& game) {
  Advice advice{outcome(game.board(), game.play), {}};
  if (advice.outcome == Outcome::kWin) advice.winning_move = winning_move(game.board(), game.play);
  return advice;
}

Outcome SearchAdviser::outcome(const paper::Board& board, Play play) {
  if (!board.has_move()) return play == Play::kMisere ? Outcome::kWin : Outcome::kLoss;
  const std::string position = paper::position_text(board);
  // A start is worth a checkpoint.
  if (board.moves_made() == 0) return session_.solve({position, play, false, false}).outcome;
  const std::optional<std::size_t> loss = session_.find_loss({&position, 1}, play);
  if (!loss) return Outcome::kUnknown;
  return *loss == 0 ? Outcome::kLoss : Outcome::kWin;
}

std::optional<paper::Move> SearchAdviser::winning_move(const paper::Board& board, Play play) {
  std::vector<paper::Choice> choices;
  try {
    const WorkGuard guard([this](std::size_t) { return session_.stop_reason(); });
    choices = paper::choices_of(board);
  } catch (const Interrupted&) {
    return std::nullopt;
  }
  std::vector<std::string> positions;
  for (const paper::Choice& choice : choices) positions.push_back(choice.position);
  const std::optional<std::size_t> loss = session_.find_loss(positions, play);
  if (!loss) return std::nullopt;
  if (*loss == choices.size())
    throw Failure(ExitCode::kInternal, "a position that wins has no winning move");
  return choices[*loss].move;
}

BestLine best_line(Session& session, const Position& position, Play play, std::uint64_t seed) {
  const std::optional<int> spots = spots_of_start(position);
  if (!spots) return line_of_positions(session, to_text(position), play, seed);
  paper::GameRecord game(*spots, play);
  SearchAdviser adviser(session);
  while (game.board().has_move()) {
    std::optional<paper::Spelling> move = best_move(game, adviser, seed);
    if (!move) break;
    game.add(std::move(*move));
  }
  game.winner = game.winner_on_the_board();
  return {to_text(game), game.winner.has_value()};
}

}  // namespace sprouts
