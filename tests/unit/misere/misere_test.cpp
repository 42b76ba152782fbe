#include <doctest/doctest.h>

#include <fstream>
#include <random>
#include <set>

#include "common/base/failure.h"
#include "common/game/misere/misere_game.h"
#include "common/game/notation.h"
#include "common/search/searcher.h"
#include "tests/support/test_paths.h"
#include "tests/unit/checker/checker_run.h"

namespace sprouts::misere {
namespace {

constexpr std::size_t kCache = std::size_t{32} << 20;

Key key_of(Game& game, const std::string& text) {
  return game.encode(read_position(text)).lands.at(0);
}

std::set<Key> children_of(Game& game, const Key& key) {
  ChildList list;
  game.list_moves(key, list);
  std::set<Key> keys;
  for (const ChildList::Land& land : list.lands()) keys.emplace(list.key(land));
  return keys;
}

bool wins_by_minimax(const Position& position, std::map<std::string, bool>& known) {
  const std::string text = to_text(position);
  if (known.contains(text)) return known[text];
  const std::vector<Position> children = moves_of(position);
  const auto loses = [&](const Position& child) { return !wins_by_minimax(child, known); };
  return known[text] = children.empty() || std::ranges::any_of(children, loses);
}

class MisereSolver {
 public:
  explicit MisereSolver(SearchKind kind = SearchKind::kDfpn) : searcher_(tables_, {.kind = kind}) {}

  std::string outcome(const Position& position) {
    searcher_.start({games_.encode(position, Play::kMisere).lands.at(0), 0});
    searcher_.finish();
    return searcher_.knowledge().is(0) ? "L" : "W";
  }

 private:
  Games games_;
  SearchTables tables_{std::size_t{64} << 20};
  Searcher searcher_;
};

TEST_CASE("reduced trees follow misere Nim") {
  ReducedTrees trees;
  const Tree zero = ReducedTrees::kEmpty;
  const Tree one = ReducedTrees::kOneMove;
  const Tree two = trees.with_options({zero, one});
  const Tree three = trees.with_options({two, one, zero, one});
  CHECK(trees.wins(zero));
  CHECK_FALSE(trees.wins(one));
  CHECK(trees.sum(one, one) == zero);
  CHECK(trees.sum(two, one) == three);
  CHECK(trees.with_options({zero, one, three}) == two);
  CHECK(trees.with_options({one, two}) == zero);
  // Both moves could be taken back, but the game loses and the empty game wins.
  CHECK(trees.with_options({two, three}) == trees.sum(two, two));
  CHECK_FALSE(trees.wins(trees.sum(two, two)));
}

TEST_CASE("the checker proves every misere rule") {
  checker::test::Lines lemmas;
  for (const std::string_view rule : rules()) {
    const bool has_heap = rule.ends_with(" + *1");
    lemmas.push_back("lemma " + std::string(rule.substr(0, rule.size() - (has_heap ? 5 : 0))) +
                     (has_heap ? "+1" : ""));
  }
  REQUIRE(lemmas.size() > 100);
  CHECK(checker::test::check_claim("! misere win", lemmas).err == "");
}

TEST_CASE("both searches give the published misere outcomes") {
  for (const SearchKind kind : {SearchKind::kDfpn, SearchKind::kAlphaBeta}) {
    MisereSolver solver(kind);
    std::string outcomes;
    for (int spots = 0; spots <= 9; ++spots) outcomes += solver.outcome(starting_position(spots));
    CHECK(outcomes == "WWLLLWWLLL");
  }
}

REFERENCE_CASE("every land of the five-spot game has its misere outcome", "five-spot-lands.tsv") {
  MisereSolver solver;
  std::ifstream file(test::shared_data("five-spot-lands.tsv"));
  file.ignore(1000, '\n');
  int rows = 0;
  for (std::string text, nimber, outcome; file >> text >> nimber >> outcome; ++rows) {
    CAPTURE(text);
    CHECK(solver.outcome(read_position(text)) == outcome);
  }
  CHECK(rows == 17252);
}

TEST_CASE("sums have the outcomes that plain minimax gives") {
  const std::vector<std::string> lands{"1",    "0",     "0*2",  "1a2a",    "2AB|AB", "12.2",
                                       "1.12", "2A|2A", "1222", "1AB|2AB", "0.1",    "1a1a"};
  MisereSolver solver;
  std::map<std::string, bool> known;
  std::mt19937 random(5);
  for (int round = 0; round < 60; ++round) {
    std::string text = lands[random() % lands.size()];
    for (auto more = 1 + random() % 2; more > 0; --more)
      text += "+" + lands[random() % lands.size()];
    CAPTURE(text);
    CHECK((solver.outcome(read_position(text)) == "W") ==
          wins_by_minimax(read_position(text), known));
  }
  CHECK(solver.outcome(read_position("1222A.12B|2A|2B")) == "L");
  CHECK(solver.outcome(read_position("1222A.B21|2A|2B")) == "W");
}

TEST_CASE("equal games share a key, and games that only have equal nimbers do not") {
  MisereGame game(kCache);
  CHECK(key_of(game, "0*6+1+AB|AB+0") == key_of(game, "0*6"));
  CHECK(key_of(game, "0*6+1") != key_of(game, "0*6"));
  CHECK(key_of(game, "0*6+0*2") != key_of(game, "0*6"));
  CHECK(key_of(game, "2AB|AB+2AB|AB") != key_of(game, "!"));
}

TEST_CASE("keys decode, and do not depend on what the game saw before") {
  MisereGame experienced(kCache);
  MisereGame forgetful(1 << 16);
  std::mt19937 random(7);
  for (int round = 0; round < 12; ++round) {
    for (Key key = key_of(experienced, "0*8"); lives_of(key) > 0;) {
      const std::set<Key> children = children_of(experienced, key);
      REQUIRE(children == children_of(forgetful, key));
      // A land may have two keys, so the round trip is judged by what it keeps in any case.
      const Key again = forgetful.encode(experienced.decode(key)).lands.at(0);
      CHECK(lives_of(again) == lives_of(key));
      CHECK(again.size() == key.size());
      key = *std::next(children.begin(), static_cast<int>(random() % children.size()));
    }
  }
}

TEST_CASE("kept moves are all the moves, wherever earlier listings stopped") {
  // A game that records its replacements keeps nothing.
  MisereGame plain(kCache);
  std::vector<Replacement> replacements;
  plain.record_replacements(&replacements);
  for (const std::size_t bytes : {kCache, std::size_t{1} << 16}) {
    MisereGame game(bytes);
    std::mt19937 random(3);
    for (int round = 0; round < 12; ++round) {
      for (Key key = key_of(game, "0*7+0*3.A|0*2.A+0*4+0*4"); lives_of(key) > 0;) {
        for (int stop = 0; stop < 3; ++stop) {
          ChildList list;
          game.begin_moves(key);
          for (auto batches = 1 + random() % 8; batches > 0; --batches) game.next_moves(list);
          if (stop != 1) game.note_refutation(random() % list.children().size());
        }
        const std::set<Key> children = children_of(plain, key);
        if (random() % 2 == 0) REQUIRE(children_of(game, key) == children);
        key = *std::next(children.begin(), static_cast<int>(random() % children.size()));
      }
    }
  }
}

TEST_CASE("a land's last refutation comes first in the next position that holds it") {
  MisereGame game(kCache);
  ChildList list;
  game.list_moves(key_of(game, "0*9"), list);
  list.clear();
  game.begin_moves(key_of(game, "0*9"));
  while (list.children().size() < 4) REQUIRE(game.next_moves(list));
  game.note_refutation(3);
  const Key expected = key_of(game, to_text(game.decode(list.key(3))) + "+1");
  list.clear();
  game.list_moves(key_of(game, "0*9+1"), list);
  CHECK(list.key(0) == expected);
}

TEST_CASE("a guess does not depend on the lands that were read before") {
  ModelledGames experienced(kCache);
  ModelledGames forgetful(1 << 14);
  const Key parent = key_of(experienced.of(Variant::kMisere), "0*7+0*3.A|0*2.A+0*4");
  for (const Key& child : children_of(experienced.of(parent), parent))
    CHECK(experienced.difficulty(child, 0).lose == forgetful.difficulty(child, 0).lose);
}

TEST_CASE("a damaged misere key is refused") {
  MisereGame game(kCache);
  const Key key = key_of(game, "0*7.1a1a");
  for (std::size_t size = 0; size < key.size(); ++size) {
    if (size != 2) CHECK_THROWS_AS(game.decode(key.substr(0, size)), Failure);
  }
  CHECK_THROWS_AS(game.decode(key + "x"), Failure);
  CHECK_THROWS_AS(game.decode(key.substr(4)), Failure);
}

}  // namespace
}  // namespace sprouts::misere
