#include "common/game/misere/stand_ins.h"

#include <algorithm>
#include <optional>

namespace sprouts::misere {
namespace {

// Measured: the six-spot game takes twenty times as long to work out and adds almost no tree that
// is needed, and the trees of larger lands cost more time than they save.
constexpr int kTableSpots = 5;
constexpr int kMaxSmallLives = 10;

}  // namespace

struct StandIns::Table {
  LandTrees lands;
  std::vector<std::optional<StandIn>> by_tree;
  Key one_move;

  Table() {
    const auto plane = make_plane_game(std::size_t{8} << 20);
    one_move = plane->encode({{Region{{{1}}}}}).lands.at(0);
    lands.tree_of(plane->encode(starting_position(kTableSpots)).lands.at(0), *plane);

    std::vector<std::pair<KeyView, Tree>> simplest_first(lands.lands().begin(),
                                                         lands.lands().end());
    std::ranges::sort(simplest_first, {}, [](const auto& entry) {
      return std::tuple(lives_of(entry.first), entry.first.size(), entry.first);
    });
    offer({}, ReducedTrees::kEmpty);
    for (const auto& [land, tree] : simplest_first) offer(land, tree);
  }

  void offer(KeyView land, Tree tree) {
    if (tree < by_tree.size() && by_tree[tree]) return;
    const Tree with_one_move = lands.trees().sum(tree, ReducedTrees::kOneMove);
    by_tree.resize(lands.trees().size());
    by_tree[tree] = {land, false};
    by_tree[with_one_move] = {land, true};
  }
};

const StandIns::Table& StandIns::table() {
  static const Table instance;
  return instance;
}

StandIns::StandIns(std::size_t cache_bytes)
    : cache_bytes_(cache_bytes / 4 * 3),
      plane_(make_plane_game(cache_bytes / 8)),
      lands_(&table_.lands),
      found_(cache_bytes / 8) {}

const StandIn* StandIns::find(KeyView land) {
  if (lands_.bytes() > cache_bytes_) lands_ = LandTrees(&table_.lands);
  const Tree tree = lands_.tree_of(land, *plane_);
  if (tree >= table_.by_tree.size() || !table_.by_tree[tree]) return nullptr;
  const StandIn& found = *table_.by_tree[tree];
  return found.land.empty() || lives_of(found.land) <= lives_of(land) ? &found : nullptr;
}

StandIn StandIns::of(KeyView land) {
  if (lives_of(land) > kMaxSmallLives) return {land};
  std::optional<const StandIn*>& found = found_[land];
  if (!found) found = find(land);
  return *found != nullptr ? **found : StandIn{land};
}

KeyView StandIns::one_move() const { return table_.one_move; }

}  // namespace sprouts::misere
