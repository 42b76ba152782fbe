// Works out the reduced trees of small lands, and remembers them.
#pragma once

#include <string_view>
#include <unordered_map>

#include "common/game/game.h"
#include "common/game/misere/reduced_trees.h"

namespace sprouts::misere {

class LandTrees {
 public:
  struct KeyHash {
    using is_transparent = void;
    std::size_t operator()(KeyView key) const { return std::hash<KeyView>()(key); }
  };
  using ByLand = std::unordered_map<Key, Tree, KeyHash, std::equal_to<>>;

  LandTrees() = default;
  // Goes on from the work of another, which must outlive it, and shares its numbers for trees.
  explicit LandTrees(const LandTrees* base) : base_(base), trees_(base->trees_) {}

  // `plane` has the rules of rules.h. Any listing of moves that it had begun ends.
  Tree tree_of(KeyView land, Game& plane);

  ReducedTrees& trees() { return trees_; }
  // Neither of these counts the base.
  const ByLand& lands() const { return lands_; }
  std::size_t bytes() const {
    return bytes_ + trees_.bytes() - (base_ ? base_->trees_.bytes() : 0);
  }

 private:
  const LandTrees* base_ = nullptr;
  ReducedTrees trees_;
  ByLand lands_;
  std::size_t bytes_ = 0;
};

}  // namespace sprouts::misere
