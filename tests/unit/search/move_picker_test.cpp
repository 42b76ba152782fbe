#include <doctest/doctest.h>

#include "common/game/notation.h"
#include "common/search/expansion.h"
#include "common/search/search_tables.h"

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

}  // namespace
}  // namespace sprouts
