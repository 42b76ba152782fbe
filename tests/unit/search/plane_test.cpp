#include <doctest/doctest.h>

#include <random>
#include <set>

#include "common/base/failure.h"
#include "common/game/games.h"
#include "common/game/notation.h"
#include "common/game/plane/plane_game.h"
#include "common/study/matching.h"

namespace sprouts {
namespace {

using Rules = std::span<const std::string_view>;

std::unique_ptr<plane::PlaneGame> make_game(Rules rules = {}, std::size_t cache_bytes = 1U << 24) {
  return std::make_unique<plane::PlaneGame>(cache_bytes, rules);
}

ChildList children_of(Game& game, const Key& land) {
  ChildList children;
  game.list_moves(land, children);
  return children;
}

Key key_of(Game& game, std::string_view text) {
  return game.encode(read_position(text)).lands.at(0);
}

std::set<Key> child_lands(Game& game, const Key& land) {
  const ChildList children = children_of(game, land);
  std::set<Key> lands;
  for (const ChildList::Land& child : children.lands()) lands.emplace(children.key(child));
  return lands;
}

TEST_CASE("every rule is proved") {
  Matcher matcher;
  REQUIRE(plane::standard_rules().size() > 100);
  for (std::string_view rule : plane::standard_rules()) {
    CAPTURE(rule);
    Nimber heap = 0;
    if (const std::size_t at = rule.find(" + *"); at != std::string_view::npos) {
      heap = static_cast<Nimber>(std::stoi(std::string(rule.substr(at + 4))));
      rule = rule.substr(0, at);
    }
    const std::size_t equals = rule.find(" = ");
    CHECK(matcher.match(read_partial_position(rule.substr(0, equals)),
                        read_partial_position(rule.substr(equals + 3)), Play::kNormal, heap));
  }
}

TEST_CASE("a rule replaces its group, adds its heap, and may cut a land in two") {
  constexpr std::array<std::string_view, 2> kRules{"1A = 2A + *1", "2AC|2BC = 2A+2B + *1"};
  const auto game = make_game(kRules);
  const auto plain = make_game();
  CHECK(game->encode(read_position("0*5.A|1A")) == Sum{{key_of(*plain, "0*5.A|2A")}, 1});
  Sum cut = plain->encode(read_position("0*4.A|2A+0*5.A|2A"));
  cut.heap = 1;
  CHECK(game->encode(read_position("0*4.A|2AC|2BC|0*5.B")) == cut);
}

TEST_CASE("the children of a large region include every division of its untouched spots") {
  const auto game = make_game();
  const std::set<Key> lands = child_lands(*game, key_of(*game, "0*20.1A|0*7.A"));
  for (int inside = 0; inside <= 20; ++inside) {
    const auto zeros = [](int count) {
      return count == 0 ? "" : "0*" + std::to_string(count) + ".";
    };
    // A loop on the `1`, and the cut from it to A, which frees the other region.
    CHECK(lands.contains(key_of(*game, zeros(inside) + "B|" + zeros(20 - inside) + "BA|0*7.A")));
    CHECK(lands.contains(key_of(*game, zeros(inside) + "BC|" + zeros(20 - inside) + "BC")));
  }
}

TEST_CASE("random games from 255 spots keep their lives and their keys, whatever the cache holds") {
  const auto roomy = make_game();
  const auto cramped = make_game({}, 0);
  std::mt19937 random(5);
  // Loops that keep nearly all the spots together, so that edges pass 255 and moves stay few.
  std::string chain = "0*100.Z(26)Z(27)";
  for (int edge = 26; edge < 330; edge += 2) {
    const auto name = [&](int offset) { return "Z(" + std::to_string(edge + offset) + ")"; };
    chain += '|' + name(0) + name(1) + (edge < 328 ? '.' + name(2) + name(3) : "");
  }
  for (const std::string& start : {std::string("0*255"), chain}) {
    Key land = key_of(*roomy, start);
    for (int move = 0; move < 6; ++move) {
      const std::set<Key> lands = child_lands(*roomy, land);
      CHECK(lands == child_lands(*cramped, land));
      land = *std::next(lands.rbegin(),
                        static_cast<int>(random() % std::min<std::size_t>(lands.size(), 20)));
      const Sum again = roomy->encode(read_position(to_text(roomy->decode(land))));
      REQUIRE(again.lands.size() == 1);
      CHECK(again.lands[0].size() == land.size());
      CHECK(lives_of(again.lands[0]) == lives_of(land));
    }
  }
}

// What no choice of spelling changes: for each land, its lives and its regions' spots.
std::multiset<std::string> outlines_of(Game& game, const Key& land) {
  const ChildList children = children_of(game, land);
  std::multiset<std::string> outlines;
  for (const ChildList::Child& child : children.children()) {
    std::multiset<std::string> parts;
    for (const Key& part : children.sum(child).lands) {
      std::string text = to_text(game.decode(part));
      std::ranges::sort(text);
      parts.insert(std::to_string(lives_of(part)) + text);
    }
    std::string outline;
    for (const std::string& part : parts) outline += part + '+';
    outlines.insert(outline);
  }
  return outlines;
}

TEST_CASE("cached pieces give the children that fresh ones do") {
  const auto roomy = make_game();
  const auto cramped = make_game({}, 0);
  std::mt19937 random(11);
  std::size_t keys = 0;
  std::size_t respelled = 0;
  for (int game = 0; game < 150; ++game) {
    Key land = key_of(*roomy, "0*" + std::to_string(4 + game % 23));
    for (int move = 0; move < 12; ++move) {
      CAPTURE(to_text(roomy->decode(land)));
      const std::set<Key> lands = child_lands(*roomy, land);
      const std::set<Key> fresh = child_lands(*cramped, land);
      if (lands != fresh) REQUIRE(outlines_of(*roomy, land) == outlines_of(*cramped, land));
      keys += lands.size();
      for (const Key& key : lands) respelled += fresh.contains(key) ? 0 : 1;
      if (lands.empty() || lands.size() > 150) break;
      land = *std::next(lands.rbegin(), static_cast<int>(random() % (lands.size() / 2 + 1)));
    }
  }
  // A tie gives a few lands two keys.
  CHECK(keys > 30'000);
  CHECK(respelled * 200 < keys);
}

TEST_CASE("pieces that differ only in how their ports are joined keep their own keys") {
  const auto game = make_game();
  std::set<Key> keys;
  const std::array lands{"AB.CD.1|AB.CD.2",
                         "AB.CD.1|AC.BD.2",
                         "1ABCD|2ABCD",
                         "1ABCD|2ACBD",
                         "0.1ABCD|AB|CD",
                         "0.1ABCD|AD|BC",
                         "0*3.1A|0*4.2A",
                         "0*4.1A|0*3.2A",
                         "0*4.1A|0*4.2A",
                         "0*5.A|0*3.A.B|0*4.B",
                         "0*3.A|0*5.A.B|0*4.B",
                         "0*5.A|0*4.A.B|0*3.B",
                         "0.AB.C|0.AB.D|0.1C|0.12D",
                         "0.AC.B|0.AD.B|0.1C|0.12D"};
  for (const char* text : lands) {
    const Key key = key_of(*game, text);
    CHECK(key == key_of(*make_game(), text));
    keys.insert(key);
  }
  CHECK(keys.size() == lands.size());
}

TEST_CASE("a land has the same key beside any other") {
  const auto game = make_game();
  const Key alone = key_of(*game, "0*3.A|0*30.A");
  for (const char* other : {"0*7.B|0*3.B", "0*2.B|0*2.B", "0*4.B|0*40.B", "0*2.B|0*5.B.C|0*9.C"}) {
    const Sum sum = game->encode(read_position(std::string("0*3.A|0*30.A+") + other));
    CHECK(std::ranges::count(sum.lands, alone) == 1);
    CHECK(std::ranges::count(sum.lands, key_of(*game, other)) == 1);
  }
}

TEST_CASE("a key's bytes are those of format 1") {
  const auto game = make_game();
  using namespace std::string_literals;
  CHECK(key_of(*game, "0*7") == "\x01\x15\x07\x00"s);
  CHECK(to_text(game->decode("\x01\x0b\x02\x0b\x00\x00\x21\x34\x0d\x01"s)) == "0*2.A|12aAa");
}

TEST_CASE("a damaged key is refused or decodes to a position") {
  const auto game = make_game();
  const Key sound = key_of(*game, "0*2.1aAa.BC|2ABD|0.CD");
  std::mt19937 random(9);
  int refused = 0;
  for (int trial = 0; trial < 5000; ++trial) {
    Key key = sound.substr(0, trial % 5 == 0 ? 2 + random() % sound.size() : sound.size());
    key[2 + random() % (key.size() - 1) - 1] =
        static_cast<char>(random() % 4 == 0 ? random() : random() % 16);
    try {
      CHECK(!game->decode(key).regions.empty());
    } catch (const Failure& failure) {
      CHECK(failure.code() == ExitCode::kStorage);
      ++refused;
    }
  }
  CHECK(refused > 1000);
}

TEST_CASE("a region with too many moves is an error, not a shorter list") {
  std::string hub;
  std::string rest;
  for (char name = 'A'; name <= 'Y'; ++name) {
    hub += std::string{name, '.'};
    rest += std::string{'|', '2', name};
  }
  const auto game = make_game();
  CHECK_THROWS_AS(children_of(*game, key_of(*game, hub + '1' + rest)), Failure);
}

}  // namespace
}  // namespace sprouts
