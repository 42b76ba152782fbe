// Complete game trees of small positions, whole or partial, with each move labelled by the
// connectors that it uses up. A tree is the set of its moves, and equal trees share one number.
// A tree's children have smaller numbers than it has.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "common/game/position.h"
#include "common/study/land_source.h"

namespace sprouts {

using Tree = std::uint32_t;

class GameTrees {
 public:
  static constexpr Tree kEmpty = 0;
  static constexpr std::uint64_t kUnlimited = UINT64_MAX;

  struct Move {
    Connectors used;
    Tree child;

    auto operator<=>(const Move&) const = default;
  };

  explicit GameTrees(std::unique_ptr<LandSource> source = partial_lands());

  // Nothing if that takes more than `budget` new moves. Finished subtrees are kept either way.
  std::optional<Tree> tree_of(const Position& position, std::uint64_t budget = kUnlimited);
  // Tells `spend` of each few new moves. That may throw to end the work.
  using Spend = std::function<void(std::uint64_t moves)>;
  Tree tree_of(const Position& position, const Spend& spend);

  // Sorted, so that those which use no connector come first. They last as long as this object.
  std::span<const Move> moves(Tree tree) const { return moves_[tree]; }
  std::size_t size() const { return moves_.size(); }
  // Calls visit(position, tree) for every land met so far.
  template <typename Visit>
  void for_each_land(Visit visit) const {
    for (const auto& [land, tree] : lands_) visit(source_->decode(land), tree);
  }

 private:
  Tree intern(std::vector<Move>& moves);
  Tree tree_of_lands(std::span<const std::string> lands);
  Tree tree_of_land(const std::string& land);
  Tree sum(Tree a, Tree b);

  std::unique_ptr<LandSource> source_;
  const Spend* spend_ = nullptr;
  std::deque<std::vector<Move>> moves_;
  std::unordered_map<std::string_view, Tree> by_moves_;  // Views of the bytes in moves_.
  std::unordered_map<std::string, Tree> lands_;
  std::unordered_map<std::uint64_t, Tree> sums_;
};

}  // namespace sprouts
