// Impartial games in misère play, each kept once in Conway's reduced form: a set of options, with
// no move that the opponent can simply take back. Two games are interchangeable in every sum
// exactly when they have the same reduced tree. A tree's options have smaller numbers than it has.
#pragma once

#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

namespace sprouts::misere {

using Tree = std::uint32_t;

class ReducedTrees {
 public:
  static constexpr Tree kEmpty = 0;
  static constexpr Tree kOneMove = 1;

  ReducedTrees();

  // The game with these options, in any order and with any repeats.
  Tree with_options(std::vector<Tree> options);
  Tree sum(Tree a, Tree b);

  bool wins(Tree tree) const { return nodes_[tree].wins; }
  std::size_t size() const { return nodes_.size(); }
  std::size_t bytes() const { return bytes_; }

 private:
  struct Node {
    std::vector<Tree> options;  // Ascending.
    bool wins;
  };

  bool reduces_to(const Node& game, Tree simpler) const;

  std::vector<Node> nodes_;
  std::map<std::vector<Tree>, Tree> by_options_;
  std::unordered_map<std::uint64_t, Tree> sums_;
  std::size_t bytes_ = 0;
};

}  // namespace sprouts::misere
