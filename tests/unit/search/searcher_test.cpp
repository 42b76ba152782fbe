#include "common/search/searcher.h"

#include <doctest/doctest.h>

#include <numeric>
#include <random>

#include "common/game/notation.h"
#include "common/game/plane/plane_game.h"
#include "common/host/work_guard.h"
#include "tests/support/partial_model.h"
#include "tests/support/sanitized.h"

namespace sprouts {
namespace {

Couple start_of(int spots) {
  const Sum sum = Games().encode(starting_position(spots));
  return {sum.lands.at(0), sum.heap};
}

bool wins(Searcher& searcher, int spots) {
  const Couple start = start_of(spots);
  searcher.start(start);
  searcher.finish();
  return !searcher.knowledge().is(start.heap);
}

// A change of this number is a change of the search: say so in the commit, and run the benchmarks.
TEST_CASE("the search's signature") {
  SearchTables tables(std::size_t{256} << 20);
  Searcher searcher(tables, {});
  for (int spots = 2; spots <= 17; ++spots) CHECK(wins(searcher, spots) == (spots % 6 >= 3));
  CHECK(searcher.expansions() == 13779);
}

TEST_CASE("the guesses of effort save work, and without them the answers are the same") {
  const auto work = [](const SharedModel& model) {
    SearchTables tables(std::size_t{256} << 20);
    Searcher searcher(tables, {.model = model});
    for (int spots = 2; spots <= (kSanitized ? 9 : 12); ++spots)
      CHECK(wins(searcher, spots) == (spots % 6 >= 3));
    return searcher.expansions();
  };
  CHECK(work(shipped_model()) < work(test::model_without(test::Guesses::kOfEffort)));
}

TEST_CASE("the shipped model guesses most of the nimbers that a search finds without its help") {
  SearchTables tables(std::size_t{64} << 20);
  Searcher searcher(tables, {.model = test::model_without(test::Guesses::kOfNimbers)});
  searcher.set_report_threshold(0);
  REQUIRE(!wins(searcher, 12));
  ModelledGames games;
  int found = 0;
  int guessed = 0;
  for (const Fact& fact : searcher.take_facts()) {
    if (!fact.knowledge.exact()) continue;
    ++found;
    guessed += games.difficulty(fact.land, fact.knowledge.least()).chance > 0.5F ? 1 : 0;
  }
  CHECK(guessed > found * 3 / 4);
}

TEST_CASE("a blank or a random model, however wild, changes no answer") {
  std::mt19937 random(1);
  for (const float most : {0.F, 0.3F, 32.F}) {
    const auto network = blank_model()->normal->draft();
    for (plane::Activations& row : network->weights.rows()) {
      for (float& weight : row) weight += most * (static_cast<float>(random() % 2001) / 1000 - 1);
    }
    SearchTables tables(std::size_t{64} << 20);
    Searcher searcher(
        tables,
        {.model = decode_model(encode_model({network_from(*network), network_from(*network)}))});
    for (int spots = 2; spots <= 7; ++spots) CHECK(wins(searcher, spots) == (spots % 6 >= 3));
    for (int spots = 2; spots <= 7; ++spots) {
      searcher.start(
          {searcher.games().encode(starting_position(spots), Play::kMisere).lands.at(0), 0});
      searcher.finish();
      CHECK(searcher.knowledge().is_not(0) == (spots == 5 || spots == 6));
    }
  }
}

TEST_CASE("a reply of the book is tried first, and a false one changes no answer") {
  const Couple start = start_of(8);
  ChildList list;
  Games().of(start.land).list_moves(start.land, list);
  REQUIRE(list.children().size() > 1);
  for (const ChildList::Child& child : list.children()) {
    REQUIRE(child.land_count == 1);
    const ChildList::Land& land = list.lands(child).front();
    const auto network = shipped_model()->normal->draft();
    network->book = ReplyBook({ReplyBook::entry_of(land.fingerprint, 8, child.heap ^ start.heap)});
    SearchTables tables(std::size_t{64} << 20);
    Searcher searcher(tables, {.model = std::make_shared<Model>(Model{network_from(*network)})});
    searcher.start(start);
    searcher.advance(1);
    CHECK(fingerprint_of(searcher.line(0).at(1).couple.land) == land.fingerprint);
    searcher.finish();
    CHECK(searcher.knowledge().is(start.heap));
  }
}

TEST_CASE("an outline that is false throughout changes no answer") {
  const Couple start = start_of(8);
  SearchTables honest(std::size_t{64} << 20);
  Searcher first(honest, {});
  first.set_report_threshold(0);
  first.start(start);
  first.finish();
  std::vector<Ribbon::Entry> lies;
  for (const Fact& fact : first.take_facts())
    lies.push_back({fingerprint_of(fact.land), static_cast<Nimber>(fact.knowledge.is(0) ? 1 : 0)});
  const Outline outline = Outline::decode(Outline::encode({}, lies).bytes);
  SearchTables tables(std::size_t{64} << 20);
  Searcher misled(tables, {.outlines = std::make_shared<std::vector<Outline>>(1, outline)});
  misled.start(start);
  misled.finish();
  CHECK(misled.knowledge() == first.knowledge());
  CHECK(misled.expansions() > first.expansions());
}

TEST_CASE("the size of a slice does not change the search") {
  std::vector<std::uint64_t> counts;
  for (const std::uint64_t slice : {1U, 97U}) {
    SearchTables tables(std::size_t{64} << 20);
    Searcher searcher(tables, {});
    for (searcher.start(start_of(11)); !searcher.advance(slice);) {
    }
    counts.push_back(searcher.expansions());
  }
  CHECK(counts[0] == counts[1]);
}

TEST_CASE("tables and caches that forget nearly everything only slow both searches down") {
  for (const SearchKind kind : {SearchKind::kDfpn, SearchKind::kAlphaBeta}) {
    SearchTables tables(std::size_t{8} << 10);
    Searcher searcher(tables, {.kind = kind, .cache_bytes = 0});
    CHECK(!wins(searcher, 7));
    CHECK(wins(searcher, 9));
  }
}

TEST_CASE("the counters add up, and show what small tables and caches cost") {
  const auto counters_with = [](std::size_t table_bytes, std::size_t cache_bytes) {
    SearchTables tables(table_bytes);
    Searcher searcher(tables, {.cache_bytes = cache_bytes});
    CHECK(!wins(searcher, 12));
    Counters counters = searcher.take_counters();
    tables.count(counters);
    CHECK(counters.first_expansions + counters.repeated_expansions == searcher.expansions());
    CHECK(std::reduce(counters.expansions_by_heap.begin(), counters.expansions_by_heap.end()) ==
          searcher.expansions());
    CHECK(std::reduce(counters.expansions_by_lives.begin(), counters.expansions_by_lives.end()) ==
          searcher.expansions());
    // The start has 36 lives.
    CHECK(counters.expansions_by_lives[3] > 0);
    CHECK(counters.expansions_by_lives[4] == 0);
    CHECK(counters.solved_couples <= counters.first_expansions);
    CHECK(counters.table_hits > 0);
    CHECK(counters.table_misses > 0);
    CHECK(searcher.take_counters().table_hits == 0);
    return counters;
  };
  const Counters ample = counters_with(std::size_t{64} << 20, std::size_t{64} << 20);
  const Counters tight = counters_with(std::size_t{16} << 10, 0);
  CHECK(ample.table_evictions == 0);
  CHECK(tight.table_evictions > 0);
  CHECK(ample.cache_hits > 0);
  CHECK(tight.cache_hits == 0);
  CHECK(tight.repeated_expansions > ample.repeated_expansions);
}

TEST_CASE("a search that is interrupted in the midst of its expansions still finds the answer") {
  SearchTables tables(std::size_t{64} << 20);
  Searcher searcher(tables, {});
  int checks = 0;
  int interruptions = 0;
  const WorkGuard guard([&](std::size_t) { return ++checks % 2 == 0 ? "stop" : ""; });
  for (bool solved = false; !solved;) {
    try {
      solved = !wins(searcher, 14);
      REQUIRE(solved);
    } catch (const Interrupted&) {
      ++interruptions;
    }
  }
  CHECK(interruptions > 5);
}

TEST_CASE("a search that is suspended again and again still ends") {
  SearchTables tables(std::size_t{64} << 20);
  Searcher searcher(tables, {});
  int stops = 0;
  for (searcher.start(start_of(12)); !searcher.advance(100); searcher.start(start_of(12))) {
    CHECK(searcher.suspend().lose > 0);
    ++stops;
  }
  CHECK(stops > 5);
  CHECK(searcher.knowledge().is(0));
}

TEST_CASE("a search ends at once when another has solved its couple") {
  SearchTables tables(std::size_t{64} << 20);
  Searcher searcher(tables, {});
  const Couple start = start_of(14);
  searcher.start(start);
  REQUIRE(!searcher.advance(500));
  tables.learn({start.land, Knowledge::exactly(start.heap)});
  const std::uint64_t before = searcher.expansions();
  searcher.leave_settled_couples();
  CHECK(searcher.advance(1));
  CHECK(searcher.expansions() == before);
  CHECK(searcher.take_counters().overtaken_expansions == before);
}

TEST_CASE("false hints change no answer, and cost more work than true ones") {
  const int spots = kSanitized ? 8 : 13;
  SearchTables first(std::size_t{64} << 20);
  Searcher learner(first, {});
  learner.set_report_threshold(0);
  REQUIRE(!wins(learner, spots));
  const std::vector<Fact> facts = learner.take_facts();
  std::array<std::uint64_t, 2> work{};
  for (const int lie : {0, 1}) {
    SearchTables tables(std::size_t{64} << 20);
    for (const Fact& fact : facts) {
      if (fact.knowledge.exact())
        tables.hint(fact.land, static_cast<Nimber>(fact.knowledge.least() ^ lie));
    }
    Searcher searcher(tables, {});
    CHECK(!wins(searcher, spots));
    work[lie] = searcher.expansions();
  }
  CHECK(work[0] < work[1]);
}

TEST_CASE("a sum turns to its larger land once the smaller shows a high nimber") {
  ModelledGames games;
  const Sum small = games.encode(read_position("0*4.A.12|0.1aAa"));
  const Sum large = games.encode(read_position("0*3.A|0*8.A.1a1a"));
  const Sum both{{small.lands.at(0), large.lands.at(0)}, 0};
  FactTable facts(std::size_t{1} << 20);
  Expansion expansion;
  expansion.assign(games, {&both, 1}, facts);
  REQUIRE(expansion.options().front().land == small.lands[0]);
  for (Nimber value = 0; value < 8; ++value)
    facts.add(fingerprint_of(small.lands[0]), Knowledge::other_than(value), 1);
  expansion.refresh(facts);
  CHECK(expansion.options().front().land == large.lands[0]);
}

TEST_CASE("the lead of a favourite reply fades as its parent's cost grows") {
  ModelledGames games;
  const FactTable facts(std::size_t{1} << 20);
  Expansion expansion;
  const Couple start = start_of(15);
  const auto lead_after = [&](float spent) {
    expansion.note_spent(spent);
    const auto [least, most] = std::ranges::minmax(expansion.options(), {}, &Option::doubt);
    return most.doubt / least.doubt;
  };
  expansion.expand(games, start.land, fingerprint_of(start.land), 0, facts);
  const float fresh = lead_after(0);
  CHECK(lead_after(kFadeFrom) == fresh);
  const float fading = lead_after(4 * kFadeFrom);
  const float faded = lead_after(1e7F);
  CHECK(fading < fresh);
  CHECK(faded < fading);
  CHECK(lead_after(1e12F) == faded);
  // The searcher uses an expansion again for other couples.
  expansion.expand(games, start.land, fingerprint_of(start.land), 0, facts);
  CHECK(lead_after(0) == fresh);
}

TEST_CASE("a choice finds the sum that loses, with any heap") {
  SearchTables tables(std::size_t{64} << 20);
  Searcher searcher(tables, {});
  ModelledGames games;
  // 3 and 4 spots have nimber 1, and 6 spots has 0.
  std::vector<Sum> sums{games.encode(read_position("0*3+0*6")), games.encode(read_position("0*6")),
                        games.encode(read_position("0*3+0*4"))};
  sums[1].heap ^= 29;
  searcher.start_choice(sums);
  REQUIRE(searcher.advance(100'000));
  CHECK(searcher.losing_choice() == 2);
  searcher.start_choice(std::span(sums).first(2));
  REQUIRE(searcher.advance(100'000));
  CHECK(!searcher.losing_choice());
}

}  // namespace
}  // namespace sprouts
