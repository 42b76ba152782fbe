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
    CHECK(store.horizon_of({&middle[0].land, 1}) == kLastGeneration);
  }
  Store store(folder.path());
  store.put(late);
  const std::array lands{early[0].land, middle[0].land, late[0].land};
  for (const std::size_t count : {1, 2, 3})
    CHECK(store.look_up(lands, store.horizon_of(std::span(lands).first(count))).size() == count);
  CHECK(store.horizon_of(std::array{early[0].land, test::sample_land(150)}) == kLastGeneration);

  const Generation horizon = store.horizon_of({&middle[0].land, 1});
  store.put(test::sample_facts(150, 1), horizon);
  const std::vector<Fact> all = store.scan_facts_until(horizon, variant_of(lands[0]), {}, 5000);
  CHECK(all.size() == early.size() + middle.size() + late.size() + 1);
  CHECK(std::ranges::count(all, Knowledge(), &Fact::knowledge) == late.size());
}

}  // namespace sprouts
