// A game from its start: the moves as written, and the board after each.
#pragma once

#include "common/game/play.h"
#include "common/paper/readings.h"

namespace sprouts::paper {

enum class Player : std::uint8_t { kFirst, kSecond };

// Who makes the move that follows this many.
inline Player player_after(std::size_t moves) {
  return moves % 2 == 0 ? Player::kFirst : Player::kSecond;
}
inline Player opponent_of(Player player) {
  return player == Player::kFirst ? Player::kSecond : Player::kFirst;
}
inline const char* numeral_of(Player player) { return player == Player::kFirst ? "I" : "II"; }

// What an analyst has written of a board. It is users' text, and decides nothing.
struct Commentary {
  std::string mark;                // "N" if the next player is said to win, "P", or empty.
  std::vector<std::string> notes;  // Each on one line, without its outer braces.

  bool operator==(const Commentary&) const = default;
};

// "N {a quiet start}", or nothing.
std::string to_text(const Commentary& commentary);

struct GameRecord {
  GameRecord(int spots, Play convention)
      : play(convention), boards{Board(spots)}, commentaries(1) {}

  const Board& board() const { return boards.back(); }
  Player to_move() const { return player_after(moves.size()); }
  void add(Spelling move);
  void take_back();
  // By the rules, once no move is left.
  std::optional<Player> winner_on_the_board() const;

  Play play;
  std::string heading;  // The names and the date, with their brackets. It is users' text.
  std::vector<WrittenMove> moves;
  std::vector<Board> boards;             // One more than there are moves.
  std::vector<Commentary> commentaries;  // One for each board.
  std::optional<Player> winner;          // As recorded.
};

// "14+" or "17-".
std::string start_text(const GameRecord& game);
// The move that leads to the board after so many moves, or for none the start.
std::string step_text(const GameRecord& game, std::size_t moves);
// One line.
std::string to_text(const GameRecord& game);

// The first move that gives this position. Nothing unless `start` is a start on the plane.
std::optional<std::string> opening_text(const Position& start,
                                        const std::optional<std::string>& child);

}  // namespace sprouts::paper
