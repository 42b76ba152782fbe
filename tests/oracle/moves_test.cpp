// `simplified` and `moves_of` must keep the whole game tree, which says far more than a nimber.
#include <doctest/doctest.h>

#include <unordered_map>

#include "common/game/games.h"
#include "common/game/notation.h"
#include "common/study/game_trees.h"
#include "tests/oracle/naive_game.h"
#include "tests/oracle/samples.h"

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

TEST_CASE("plane positions have the naive game's tree") { compare_trees(plane_samples(150, 8, 1)); }

TEST_CASE("surface positions have the naive game's tree") {
  std::vector<Position> samples = surface_samples(100, 7, 2);
  for (int genus = -5; genus <= 3; ++genus) samples.push_back(starting_position(2, genus));
  compare_trees(samples);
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
  for (const auto& samples : {plane_samples(100, 10, 4), surface_samples(60, 8, 5)}) {
    for (const Position& position : samples) {
      const Position other = disguised(position, dice);
      INFO(to_text(position), " and ", to_text(other));
      CHECK(listed.number(other) == listed.number(position));
    }
  }
}

}  // namespace
}  // namespace sprouts::oracle
