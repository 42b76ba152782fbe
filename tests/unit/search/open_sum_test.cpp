#include "common/search/open_sum.h"

#include <doctest/doctest.h>

#include "common/game/games.h"
#include "common/game/notation.h"

namespace sprouts {
namespace {

TEST_CASE("known lands join the heap, and one open land needs no search to choose") {
  const Sum sum = Games().encode(read_position("0*9+0*10+0*11"));
  REQUIRE(sum.lands.size() == 3);
  ChildList list;
  for (const Key& land : sum.lands) list.add_land(land);
  list.finish_child(4);
  FactTable facts(std::size_t{1} << 16);
  const auto open = [&] {
    return open_sum(list, list.children().front(), 2,
                    [&](Fingerprint land) { return facts.find(land); });
  };

  facts.add(fingerprint_of(sum.lands[0]), Knowledge::exactly(1), 1);
  facts.add(fingerprint_of(sum.lands[1]), Knowledge::other_than(0), 1);
  const Sum left = open().value_or(Sum{});
  CHECK(left.lands == std::vector{sum.lands[1], sum.lands[2]});
  CHECK(left.heap == 7);

  facts.add(fingerprint_of(sum.lands[2]), Knowledge::exactly(1), 1);
  CHECK(!open());
}

}  // namespace
}  // namespace sprouts
