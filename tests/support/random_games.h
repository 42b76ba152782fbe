// Seeded games in which any legal move may be made.
#pragma once

#include "common/base/dice.h"
#include "common/paper/game_record.h"

namespace sprouts::test {

// The board must have a move.
inline paper::Move random_move(const paper::Board& board, Dice& dice) {
  std::vector<std::pair<int, paper::Site>> sites;
  const std::vector<paper::Face>& faces = board.map().faces;
  for (int face = 0; face < std::ssize(faces); ++face) {
    for (int walk = 0; walk < std::ssize(faces[face]); ++walk) {
      for (int index = 0; index < std::ssize(faces[face][walk]); ++index) {
        if (board.lives(faces[face][walk][index].vertex) > 0)
          sites.push_back({face, {walk, index}});
      }
    }
  }
  for (;;) {
    const auto [face, from] = dice.pick(sites);
    const auto [other_face, to] = dice.pick(sites);
    const int start = board.spot_at(face, from);
    if (face != other_face || (start == board.spot_at(face, to) && board.lives(start) < 2))
      continue;
    paper::Move move{face, from, to, dice.coin(), {}};
    // Or else the loops that players favour would be rare.
    if (board.lives(start) >= 2 && dice.below(4) == 0) move.to = from;
    for (int walk = 0; move.splits() && walk < std::ssize(faces[face]); ++walk) {
      if (walk != from.walk && dice.coin()) move.enclosed.push_back(walk);
    }
    return move;
  }
}

inline paper::GameRecord random_game(int spots, Dice& dice, std::size_t most_moves = 1000) {
  paper::GameRecord game(spots, Play::kNormal);
  while (game.board().has_move() && game.moves.size() < most_moves)
    game.add(paper::spell(game.board(), random_move(game.board(), dice), true));
  return game;
}

}  // namespace sprouts::test
