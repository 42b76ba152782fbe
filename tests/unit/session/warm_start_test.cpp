#include "master/run/warm_start.h"

#include <doctest/doctest.h>

#include <map>

#include "tests/unit/store/sample_facts.h"

namespace sprouts {
namespace {

struct WarmedWorker {
  std::map<Key, Effort> facts;
  bool must_look_up = false;
};

// The store has 100 facts of each effort.
WarmedWorker warmed_worker(std::uint64_t capacity) {
  const test::TempFolder folder;
  Store store(folder.path() / "db");
  store.put(test::sample_facts(0, 3200));
  ModelledGames games;
  Master master(games, {});
  master.receive(0, Hello{1, 1, capacity, {}}, 0);
  StoreThread thread(store, std::size_t{1} << 20);
  WarmStart warm_start(store, thread, master);
  warm_start.cover(std::array{test::sample_land(0)});
  while (warm_start.advance(1'000'000)) thread.take_replies(true);
  WarmedWorker worker{.facts = {}, .must_look_up = warm_start.has_more()};
  for (const Envelope& envelope : master.act(0).mail) {
    const auto* update = std::get_if<TableUpdate>(envelope.message.get());
    if (update == nullptr) continue;
    for (const FactView fact : update->facts) worker.facts[Key(fact.land)] = fact.effort;
  }
  return worker;
}

TEST_CASE("a store that fits is sent whole") {
  const WarmedWorker worker = warmed_worker(8000);
  CHECK(worker.facts.size() == 3200);
  CHECK_FALSE(worker.must_look_up);
}

TEST_CASE("of a store that does not fit, the costliest facts are sent") {
  const WarmedWorker worker = warmed_worker(2000);
  CHECK(worker.facts.size() == 1000);
  for (const auto& [land, effort] : worker.facts) REQUIRE(effort >= 22);
  CHECK(worker.must_look_up);
}

}  // namespace
}  // namespace sprouts
