#include "master/store/store.h"
#include "tests/support/test_paths.h"
#include "tests/unit/store/sample_facts.h"

namespace sprouts {

TEST_CASE("facts of later generations can be left out, also after the store is opened again") {
  const test::TempFolder folder;
  const std::vector<Fact> early = test::sample_facts(0, 10);
  const std::vector<Fact> middle = test::sample_facts(10, 100);
  const std::vector<Fact> late = test::sample_facts(200, 1000);
  {
    Store store(folder.path());
    store.put(early);
    store.begin_generation();
    store.put(middle);
    CHECK(store.horizon_of({{middle[0].land}}, true) == kLastGeneration);
  }
  Store store(folder.path());
  store.put(late);
  const std::array lands{early[0].land, middle[0].land, late[0].land};
  for (const std::size_t count : {1, 2, 3}) {
    const Sum sum{{lands.begin(), lands.begin() + count}};
    CHECK(store.look_up(lands, store.horizon_of(sum, false)).size() == count);
  }
  CHECK(store.horizon_of({{early[0].land, test::sample_land(150)}}, true) == kLastGeneration);

  const Generation horizon = store.horizon_of({{middle[0].land}}, true);
  store.put(test::sample_facts(150, 1), horizon);
  const std::vector<Fact> all = store.scan_facts_until(horizon, variant_of(lands[0]), {}, 5000);
  CHECK(all.size() == early.size() + middle.size() + late.size() + 1);
  CHECK(std::ranges::count(all, Knowledge(), &Fact::knowledge) == late.size());
}

TEST_CASE("an outcome keeps its generation when a later search finds the nimber") {
  const test::TempFolder folder;
  const Key land = test::sample_land(5000);
  Store store(folder.path());
  std::size_t stored = 0;
  const auto put_in_new_generation = [&](Knowledge knowledge) {
    store.put(test::sample_facts(stored, stored + 10));
    stored += stored + 10;
    store.begin_generation();
    store.put(std::array{Fact{land, knowledge, 1}});
  };
  put_in_new_generation(Knowledge::other_than(0));
  put_in_new_generation({});
  const Generation of_outcome = store.horizon_of({{land}}, false);
  CHECK(of_outcome < kLastGeneration);
  put_in_new_generation(Knowledge::other_than(1));
  put_in_new_generation(Knowledge::exactly(2));
  put_in_new_generation({});
  CHECK(store.find(land) == Knowledge::exactly(2));
  CHECK(store.horizon_of({{land}}, false) == of_outcome);
  CHECK(store.horizon_of({{land}}, true) > of_outcome);
  CHECK(store.horizon_of({{land}, 2}, false) > of_outcome);
}

}  // namespace sprouts
