#include <doctest/doctest.h>

#include "common/game/notation.h"
#include "common/guide/analogues.h"
#include "common/search/expansion.h"
#include "common/search/searcher.h"

namespace sprouts {
namespace {

TEST_CASE("a sum asks for the likely nimber of its easier land, until that proves dear") {
  ModelledGames games;
  SearchTables tables(std::size_t{16} << 20);
  const auto land_of = [&](int spots) {
    return games.encode(starting_position(spots)).lands.at(0);
  };
  const Sum sum = games.encode(read_position("0*9+0*20"));
  Expansion expansion;
  expansion.assign(games, {&sum, 1}, tables.facts());
  const auto asks_for = [&](int spots, Nimber heap) {
    REQUIRE(expansion.options().size() == 1);
    const Option& option = expansion.options()[0];
    return option.fingerprint == fingerprint_of(land_of(spots)) && option.heap == heap;
  };
  CHECK(asks_for(9, 1));
  CHECK(!expansion.reconsider(0, kLeastOverrun / 2));
  CHECK(asks_for(9, 1));
  CHECK(expansion.reconsider(0, 1e9F));
  CHECK(asks_for(20, 0));
}

// The facts that these tests plant need not be true, since nothing is solved from them.
struct Planted {
  Key land_of(const char* text) { return games.encode(read_position(text)).lands.at(0); }
  void plant(const char* text, Knowledge known) {
    facts.add(fingerprint_of(land_of(text)), known, 1);
  }
  void expand(const char* text, Guidance guidance = {}) {
    const Key land = land_of(text);
    expansion.expand(games, land, fingerprint_of(land), 0, facts, guidance);
  }
  std::size_t index_of(const char* text) {
    const auto options = expansion.options();
    const auto found = std::ranges::find(options, KeyView(land_of(text)), &Option::land);
    REQUIRE(found != options.end());
    return found - options.begin();
  }
  float doubt_of(const char* text) { return expansion.options()[index_of(text)].doubt; }
  auto questions() const { return std::ranges::count_if(expansion.options(), &Option::question); }

  ModelledGames games;
  FactTable facts{std::size_t{1} << 20};
  Expansion expansion;
};

TEST_CASE_FIXTURE(Planted, "the nearest analogue counts, in any region, but no tiny one") {
  const auto known = [&](const char* text) {
    return known_of_analogues(games, land_of(text), facts);
  };
  plant("0*4.AB|0*12.AB", Knowledge::exactly(3));
  CHECK(known("0*10.AB|0*12.AB").empty());
  plant("0*5.AB|0*12.AB", Knowledge::exactly(1));
  CHECK(known("0*23.AB|0*12.AB").is(1));
  CHECK(known("0*5.AB|0*18.AB").is(1));
  CHECK(known("0*20.AB|0*12.AB").empty());
  plant("0*17.AB|0*12.AB", Knowledge::other_than(1));
  CHECK(known("0*23.AB|0*12.AB") == Knowledge::other_than(1));
  CHECK(least_analogue(games, land_of("0*23.AB|0*12.AB")) == land_of("0*5.AB|0*12.AB"));
  CHECK(!least_analogue(games, land_of("0*10.AB|0*9.AB")));
}

TEST_CASE_FIXTURE(Planted, "a dear couple favours a neglected reply whose analogue loses") {
  constexpr const char* kReply = "0*14.AB|0*8.AB";
  constexpr const char* kRival = "0*15.AB|0*7.AB";
  expand("0*23");
  expansion.note_spent(100 * kDearCouple);
  const float usual = doubt_of(kRival);
  plant("0*8.AB|0*8.AB", Knowledge::exactly(0));
  plant("0*9.AB|0*7.AB", Knowledge::other_than(0));
  expand("0*23");
  expansion.note_spent(100 * kDearCouple);
  CHECK(doubt_of(kRival) == doctest::Approx(usual * kDoubtOfWonAnalogue));
  const float neglected = doubt_of(kReply);
  CHECK(neglected <= 0.01F);
  expansion.reconsider(index_of(kReply), 49 * kDearCouple);
  CHECK(doubt_of(kReply) == doctest::Approx(50 * neglected));
  CHECK(questions() == 0);
}

TEST_CASE_FIXTURE(Planted, "a dear couple that should win asks about analogues, within a budget") {
  constexpr const char* kReply = "0*14.AB|0*8.AB";
  constexpr const char* kQuestion = "0*8.AB|0*8.AB";
  plant("0*17", Knowledge::other_than(0));
  expand("0*23");
  const std::size_t moves = expansion.open_moves();
  expansion.note_spent(kDearCouple / 2);
  CHECK(questions() == 0);
  expansion.note_spent(100 * kDearCouple);
  REQUIRE(questions() > 1);
  CHECK(expansion.open_moves() == moves);
  CHECK(doubt_of(kQuestion) == 1);
  expansion.reconsider(index_of(kQuestion), 100 * kDearCouple * kQuestionShare);
  CHECK(doubt_of(kQuestion) == kNoLimit);

  CHECK(doubt_of(kReply) > 0.01F);
  const auto before = questions();
  plant(kQuestion, Knowledge::exactly(0));
  expansion.refresh(facts);
  CHECK(questions() < before);
  CHECK(doubt_of(kReply) <= 0.01F);
  CHECK(!expansion.settled());
}

TEST_CASE_FIXTURE(Planted, "a question that the facts settle is not asked, and its answer counts") {
  constexpr const char* kReply = "0*20.AB|0*8.AB";
  plant("0*23", Knowledge::other_than(0));
  // The nearer analogue hides the least one from the look-up, and does not settle the couple.
  plant("0*14.AB|0*8.AB", Knowledge::other_than(1));
  expand("0*29");
  expansion.note_spent(100 * kDearCouple);
  const float usual = doubt_of(kReply);
  const auto asked = questions();
  plant("0*8.AB|0*8.AB", Knowledge::exactly(1));
  expand("0*29");
  expansion.note_spent(100 * kDearCouple);
  CHECK(questions() < asked);
  CHECK(doubt_of(kReply) == doctest::Approx(usual * kDoubtOfWonAnalogue));
}

TEST_CASE_FIXTURE(Planted, "a picker that consults nothing heeds the analogies of another") {
  constexpr const char* kReply = "0*14.AB|0*8.AB";
  constexpr const char* kRival = "0*15.AB|0*7.AB";
  plant("0*8.AB|0*8.AB", Knowledge::exactly(0));
  plant("0*9.AB|0*7.AB", Knowledge::other_than(0));
  expand("0*23");
  expansion.note_spent(100 * kDearCouple);
  const std::vector<Analogy> analogies = expansion.analogies();
  const float reply = doubt_of(kReply);
  const float rival = doubt_of(kRival);

  expand("0*23", {.consults = false});
  expansion.note_spent(100 * kDearCouple);
  CHECK(expansion.analogies().empty());
  CHECK(doubt_of(kReply) > reply);
  expansion.heed(analogies);
  CHECK(doubt_of(kReply) == reply);
  CHECK(doubt_of(kRival) == rival);
}

TEST_CASE("a search that asks about analogues solves them, and finds the same outcome") {
  // The moves of the smaller land that are open soon after the larger is begun.
  const auto left_open = [](float spent) {
    ModelledGames games;
    SearchTables tables(std::size_t{16} << 20);
    Searcher searcher(tables, {});
    const Key smaller = games.encode(read_position("0*10.1a1a")).lands.at(0);
    const Key land = games.encode(read_position("0*16.1a1a")).lands.at(0);
    tables.restore({couple_id(fingerprint_of(land), 0), {}, 0, spent});
    searcher.start({smaller, 0});
    searcher.finish();
    searcher.start({land, 0});
    searcher.advance(3000);
    ChildList moves;
    games.of(smaller).list_moves(smaller, moves);
    const auto open = std::ranges::count_if(moves.lands(), [&](const ChildList::Land& move) {
      return !tables.facts().find(move.fingerprint).settles(0);
    });
    searcher.finish();
    CHECK(searcher.knowledge().is_not(0));
    return open;
  };
  CHECK(left_open(100 * kDearCouple) < left_open(1));
}

}  // namespace
}  // namespace sprouts
