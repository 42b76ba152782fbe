// `simplified` and `moves_of` must keep the whole game tree, which says far more than a nimber.
#include <doctest/doctest.h>

#include <algorithm>
#include <unordered_map>

#include "common/game/games.h"
#include "common/game/notation.h"
#include "common/game/surface/move_maker.h"
#include "common/game/surface/simplifier.h"
#include "common/study/game_trees.h"
#include "tests/oracle/naive_game.h"
#include "tests/oracle/samples.h"
#include "tests/support/sanitized.h"

namespace sprouts::oracle {
namespace {

// Numbers trees by following moves_of, through the text of each child.
class ListedTrees {
 public:
  explicit ListedTrees(TreeTable& table) : table_(table) {}

  int number(const Position& position) {
    const std::string text = to_text(position);
    if (const auto found = known_.find(text); found != known_.end()) return found->second;
    std::set<int> children;
    for (const Position& child : moves_of(read_position(text))) children.insert(number(child));
    return known_[text] = table_.number(children);
  }

 private:
  TreeTable& table_;
  std::unordered_map<std::string, int> known_;
};

void compare_trees(const std::vector<Position>& samples) {
  TreeTable table;
  ListedTrees listed(table);
  GameTrees studied;
  std::vector<int> numbers;
  for (const Position& position : samples) {
    INFO(to_text(position));
    const int naive = table.number(NaivePosition(position));
    CHECK(listed.number(position) == naive);
    CHECK(listed.number(simplified(position)) == naive);

    const Tree tree = studied.tree_of(position).value();
    while (numbers.size() <= tree) {
      std::set<int> children;
      for (const auto move : studied.moves(static_cast<Tree>(numbers.size()))) {
        children.insert(numbers[move.child]);
      }
      numbers.push_back(table.number(children));
    }
    CHECK(numbers[tree] == naive);
  }
}

// Each region's genus and boundaries, with a name given as the way to its other corner on the same
// boundary, or as unknown.
using Skeleton = std::multiset<std::pair<int, std::multiset<Boundary>>>;

Boundary least_rotation(const Boundary& boundary) {
  Boundary text = boundary;
  const std::size_t size = boundary.size();
  for (std::size_t i = 0; i < size; ++i) {
    if (boundary[i] < kFirstName) continue;
    std::size_t way = 1;
    while (boundary[(i + way) % size] != boundary[i]) ++way;
    text[i] = kFirstName + static_cast<Spot>(way);
  }
  Boundary least = text;
  for (std::size_t i = 1; i < size; ++i) {
    std::rotate(text.begin(), text.begin() + 1, text.end());
    least = std::min(least, text);
  }
  return least;
}

Skeleton skeleton_of(const Position& position) {
  Skeleton skeleton;
  surface::Simplifier simplifier;
  const Position simple = surface::unflatten(simplifier.simplify(surface::flatten(position)));
  for (const Region& region : simple.regions) {
    std::multiset<Boundary> plain;
    std::multiset<Boundary> mirrored;
    for (const Boundary& boundary : region.boundaries) {
      const Boundary forward = least_rotation(boundary);
      const Boundary backward = least_rotation({boundary.rbegin(), boundary.rend()});
      plain.insert(region.genus < 0 ? std::min(forward, backward) : forward);
      mirrored.insert(backward);
    }
    skeleton.emplace(region.genus, region.genus < 0 ? plain : std::min(plain, mirrored));
  }
  return skeleton;
}

TEST_CASE("the naive game has the published numbers of game trees") {
  for (const auto& [spots, count] : {std::pair{2, 10U}, {3, 55U}}) {
    TreeTable table;
    table.number(NaivePosition(starting_position(spots)));
    CHECK(table.size() == count);
  }
}

TEST_CASE("the listed moves give the published numbers of game trees") {
  for (const auto& [spots, count] : {std::pair{2, 10U}, {3, 55U}, {4, 713U}, {5, 10461U}}) {
    TreeTable table;
    ListedTrees(table).number(starting_position(spots));
    CHECK(table.size() == count);
  }
}

TEST_CASE("plane positions have the naive game's tree") {
  compare_trees(plane_samples(sample_size(100), 8, 1));
}

TEST_CASE("surface positions have the naive game's tree") {
  std::vector<Position> samples = surface_samples(sample_size(60), 6, 2);
  for (int genus = -4; genus <= 2; ++genus) samples.push_back(starting_position(2, genus));
  compare_trees(samples);
}

// Which way a boundary faces shows only in positions too large to play out naively. Codes are not
// quite canonical, so children are compared by something coarser that cannot depend on spelling.
TEST_CASE("large surface positions have the naive game's children") {
  for (const Position& sample : surface_samples(sample_size(100), 13, 6)) {
    const Position position = simplified(sample);
    INFO(to_text(sample));
    CHECK(skeleton_of(position) == skeleton_of(sample));
    std::set<Skeleton> naive;
    std::set<Skeleton> listed;
    for (const NaivePosition& child : NaivePosition(position).children()) {
      naive.insert(skeleton_of(child.to_position()));
    }
    surface::MoveMaker().visit_all(
        surface::flatten(position), [&](const surface::FlatPosition& child, Spot, Spot) {
          listed.insert(skeleton_of(surface::unflatten(surface::Simplifier().simplify(child))));
        });
    CHECK(listed == naive);
  }
}

TEST_CASE("one boundary may be mirrored alone only beside a crosscap") {
  TreeTable table;
  const auto tree = [&](const char* text) {
    return ListedTrees(table).number(read_position(text));
  };
  CHECK_FALSE(table.wins_misere(tree("1222A.12B|2A|2B")));
  CHECK(table.wins_misere(tree("1222A.B21|2A|2B")));
  CHECK(to_text(simplified(read_position("1222A.12B@-1|2A|2B"))) ==
        to_text(simplified(read_position("1222A.B21@-1|2A|2B"))));
}

TEST_CASE("renaming, rotating, reordering and mirroring keep the game tree") {
  TreeTable table;
  ListedTrees listed(table);
  Dice dice(3);
  for (const auto& samples :
       {plane_samples(sample_size(100), 10, 4), surface_samples(sample_size(40), 7, 5)}) {
    for (const Position& position : samples) {
      const Position other = disguised(position, dice);
      INFO(to_text(position), " and ", to_text(other));
      CHECK(listed.number(other) == listed.number(position));
    }
  }
}

}  // namespace
}  // namespace sprouts::oracle
