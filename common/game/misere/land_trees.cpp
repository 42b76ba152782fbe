#include "common/game/misere/land_trees.h"

namespace sprouts::misere {

Tree LandTrees::tree_of(KeyView land, Game& plane) {
  if (base_ != nullptr) {
    if (const auto known = base_->lands_.find(land); known != base_->lands_.end())
      return known->second;
  }
  if (const auto known = lands_.find(land); known != lands_.end()) return known->second;

  ChildList children;
  plane.list_moves(land, children);
  std::vector<Tree> options;
  for (const ChildList::Child& child : children.children()) {
    Tree option = child.heap == 0 ? ReducedTrees::kEmpty : ReducedTrees::kOneMove;
    for (const ChildList::Land& part : children.lands(child)) {
      option = trees_.sum(option, tree_of(children.key(part), plane));
    }
    options.push_back(option);
  }
  const Tree tree = trees_.with_options(std::move(options));
  bytes_ += 96 + land.size();
  lands_.emplace(land, tree);
  return tree;
}

}  // namespace sprouts::misere
