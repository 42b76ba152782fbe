#include "common/study/complete_game.h"

#include "common/game/notation.h"
#include "common/game/surface/flat_position.h"
#include "common/study/mex.h"

namespace sprouts {
namespace {

constexpr std::uint64_t kMovesBetweenPolls = 50'000;
constexpr int kLongestGame = 63;

}  // namespace

CompleteGame::CompleteGame(const Position& start, const std::function<void(std::size_t)>& poll) {
  if (surface::flatten(start).lives() > kLongestGame) {
    throw Failure(ExitCode::kBadInput, "the position is too large to be played out in full");
  }
  std::uint64_t since_poll = 0;
  root_ = trees_.tree_of(start, [&](std::uint64_t moves) {
    since_poll += moves;
    if (!poll || since_poll < kMovesBetweenPolls) return;
    since_poll = 0;
    poll(trees_.size());
  });
}

// A land's own tree may occur only inside sums, so the count is of what the root reaches.
std::uint64_t CompleteGame::count_trees() const {
  std::vector<bool> reached(root_ + std::size_t{1});
  reached[root_] = true;
  std::uint64_t count = 0;
  for (Tree tree = root_ + 1; tree-- > 0;) {
    if (!reached[tree]) continue;
    ++count;
    for (const GameTrees::Move move : trees_.moves(tree)) reached[move.child] = true;
  }
  return count;
}

std::vector<int> CompleteGame::lengths() const {
  std::vector<std::uint64_t> sets(root_ + std::size_t{1});  // Bit k: a game of k moves.
  sets[GameTrees::kEmpty] = 1;
  for (Tree tree = 0; tree <= root_; ++tree) {
    for (const GameTrees::Move move : trees_.moves(tree)) sets[tree] |= sets[move.child] << 1U;
  }
  std::vector<int> result;
  for (int length = 0; length <= kLongestGame; ++length) {
    if (((sets[root_] >> length) & 1U) != 0) result.push_back(length);
  }
  return result;
}

Census CompleteGame::census() const {
  std::vector<Nimber> nimbers;
  for (Tree tree = 0; tree < trees_.size(); ++tree) {
    Mex mex;
    for (const GameTrees::Move move : trees_.moves(tree)) mex.add(nimbers[move.child]);
    nimbers.push_back(mex.value());
  }
  Census result;
  trees_.for_each_land([&](const Position& land, Tree tree) {
    result.add(surface::flatten(land).lives(), nimbers[tree], [&] { return to_text(land); });
  });
  return result;
}

}  // namespace sprouts
