#include "common/study/random_play.h"

#include <algorithm>
#include <numeric>
#include <string>

#include "common/base/failure.h"
#include "common/paper/board.h"

namespace sprouts {
namespace {

// Plays by kRandomPlayRule.
class RandomPlayer {
 public:
  RandomPlayer(int spots, Dice& dice) : board_(spots), dice_(dice) { count_moves(0); }

  const paper::Board& board() const { return board_; }

  // False if no move is left.
  bool play() {
    const std::size_t total = std::accumulate(moves_.begin(), moves_.end(), std::size_t{0});
    if (total == 0) return false;
    paper::Move move = pick_ends(static_cast<int>(dice_.weighted(moves_, total)));
    const int walks = move.splits() ? static_cast<int>(board_.map().faces[move.face].size()) : 0;
    for (int walk = 0; walk < walks; ++walk) {
      if (walk != move.from.walk && dice_.coin()) move.enclosed.push_back(walk);
    }
    board_.play(move);
    // The ends of the line may lie on other faces too.
    for (int face = 0; face < std::ssize(moves_); ++face) {
      if (moves_[face] > 0) count_moves(face);
    }
    if (move.splits()) count_moves(static_cast<int>(moves_.size()));
    return true;
  }

 private:
  void list_live_sites(int face) {
    sites_.clear();
    const paper::Face& walks = board_.map().faces[face];
    for (int walk = 0; walk < std::ssize(walks); ++walk) {
      for (int index = 0; index < std::ssize(walks[walk]); ++index) {
        if (board_.lives(walks[walk][index].vertex) > 0) sites_.push_back({walk, index});
      }
    }
  }

  // A spot with two corners has one life, so those two cannot be joined.
  void count_moves(int face) {
    list_live_sites(face);
    moves_.resize(std::max<std::size_t>(moves_.size(), face + 1));
    meetings_.resize(board_.spots());
    moves_[face] = 0;
    for (std::size_t earlier = 0; earlier < sites_.size(); ++earlier) {
      const int spot = board_.spot_at(face, sites_[earlier]);
      moves_[face] += earlier - meetings_[spot]++ + (board_.lives(spot) >= 2 ? 1 : 0);
    }
    for (const paper::Site site : sites_) meetings_[board_.spot_at(face, site)] = 0;
  }

  paper::Move pick_ends(int face) {
    list_live_sites(face);
    for (;;) {
      const std::size_t first = dice_.below(sites_.size());
      const std::size_t second = dice_.below(sites_.size());
      const int spot = board_.spot_at(face, sites_[first]);
      const bool legal = first == second
                             ? board_.lives(spot) >= 2
                             : first < second && spot != board_.spot_at(face, sites_[second]);
      if (legal) return {face, sites_[first], sites_[second], false, {}};
    }
  }

  paper::Board board_;
  Dice& dice_;
  std::vector<std::size_t> moves_;  // For each face.
  std::vector<paper::Site> sites_;
  std::vector<std::size_t> meetings_;  // For each spot. Zero between calls of count_moves.
};

Adjacency adjacency_of(const paper::PlaneMap& map) {
  Adjacency adjacency(map.vertices);
  const std::vector<int> tails = paper::tails_of_darts(map);
  for (int dart = 0; dart < std::ssize(tails); ++dart)
    adjacency[tails[dart]].push_back(tails[paper::reverse_of(dart)]);
  return adjacency;
}

}  // namespace

std::vector<Role> mark_roles(const Adjacency& adjacency) {
  std::vector<Role> roles(adjacency.size(), Role::kPharisee);
  const auto require = [](bool holds, const char* fault) {
    if (!holds) throw Failure(ExitCode::kInternal, std::string("a finished game has ") + fault);
  };
  const auto claim = [&](std::size_t neighbour) {
    require(adjacency[neighbour].size() == 3, "a survivor with a live neighbour");
    require(roles[neighbour] == Role::kPharisee, "two survivors that share a neighbour");
    roles[neighbour] = Role::kNeighbour;
  };
  for (std::size_t spot = 0; spot < adjacency.size(); ++spot) {
    const auto& adjacent = adjacency[spot];
    if (adjacent.size() == 3) continue;
    require(adjacent.size() == 2, "a spot that is neither dead nor left with one life");
    roles[spot] = Role::kSurvivor;
    claim(adjacent[0]);
    if (adjacent[0] != adjacent[1]) {
      claim(adjacent[1]);
      continue;
    }
    for (const std::size_t next : adjacency[adjacent[0]]) {
      if (next != spot) claim(next);
    }
  }
  return roles;
}

void RandomSample::play_game(int spots, Dice& dice) {
  RandomPlayer player(spots, dice);
  while (player.play()) continue;
  const int moves = player.board().moves_made();
  const std::vector<Role> roles = mark_roles(adjacency_of(player.board().map()));
  const auto count = [&](Role role) {
    return static_cast<int>(std::count(roles.begin(), roles.end(), role));
  };
  if (4 * (moves - 2 * spots) != count(Role::kPharisee)) {
    throw Failure(ExitCode::kInternal, "a game of " + std::to_string(moves) + " moves left " +
                                           std::to_string(count(Role::kPharisee)) + " pharisees");
  }
  lengths.add(moves);
  survivors.add(count(Role::kSurvivor));
  pharisees.add(count(Role::kPharisee));
  if (moves % 2 == 1) ++first_player_wins;
}

}  // namespace sprouts
