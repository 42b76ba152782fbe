#include "common/paper/game_record.h"

#include <cassert>

#include "common/paper/choices.h"

namespace sprouts::paper {

std::string to_text(const Commentary& commentary) {
  std::string text = commentary.mark;
  for (const std::string& note : commentary.notes) text += (text.empty() ? "{" : " {") + note + '}';
  return text;
}

void GameRecord::add(Spelling move) {
  assert(move.reading.board.moves_made() == board().moves_made() + 1);
  moves.push_back(std::move(move.written));
  boards.push_back(std::move(move.reading.board));
  commentaries.emplace_back();
}

void GameRecord::take_back() {
  assert(!moves.empty());
  moves.pop_back();
  boards.pop_back();
  commentaries.pop_back();
  winner.reset();
}

std::optional<Player> GameRecord::winner_on_the_board() const {
  if (board().has_move()) return std::nullopt;
  return play == Play::kMisere ? to_move() : opponent_of(to_move());
}

std::string start_text(const GameRecord& game) {
  return std::to_string(game.boards[0].spots()) + (game.play == Play::kMisere ? '-' : '+');
}

std::string step_text(const GameRecord& game, std::size_t moves) {
  return moves == 0 ? start_text(game) : to_text(game.moves[moves - 1]);
}

std::string to_text(const GameRecord& game) {
  std::string text = start_text(game);
  const auto append = [&](const std::string& more) { text += more.empty() ? "" : ' ' + more; };
  append(game.heading);
  for (std::size_t made = 0; made <= game.moves.size(); ++made) {
    if (made > 0) append(step_text(game, made));
    append(to_text(game.commentaries[made]));
  }
  if (game.winner) append(numeral_of(*game.winner));
  return text;
}

std::optional<std::string> opening_text(const Position& start,
                                        const std::optional<std::string>& child) {
  const std::optional<int> spots = spots_of_start(start);
  if (!spots || !child) return std::nullopt;
  const Board board(*spots);
  for (const Choice& choice : choices_of(board)) {
    if (choice.position == child) return to_text(spell(board, choice.move).written);
  }
  return std::nullopt;
}

}  // namespace sprouts::paper
