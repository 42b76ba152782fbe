#include "master/store/run_log.h"

#include "master/store/ledger.h"
#include "master/store/run_booking.h"
#include "tests/unit/store/sample_facts.h"

namespace sprouts::test {
namespace {

LegProgress after(double seconds, double busy = 1) {
  LegProgress progress;
  progress.seconds = seconds;
  progress.core_seconds = 4 * seconds;
  progress.expansions = static_cast<std::uint64_t>(1000 * seconds);
  progress.busy = busy;
  return progress;
}

}  // namespace

TEST_CASE("legs add up, killed ones included") {
  const TempFolder folder;
  Store store(folder.path());
  CHECK(!latest_run(store));
  {
    RunLog killed(store, "0*9");
    killed.checkpoint_saved();
    killed.update(after(10));
  }
  RunLog(store, "0*3").finish(RunState::kSolved, after(1), "win");
  put_one(store, sample_land(0), Knowledge::other_than(3));
  RunLog log(store, "0*9");
  store.put(sample_facts(0, 5));
  log.finish(RunState::kStopped, after(5, 0.5));

  const RunStatus run = latest_run(store).value();
  CHECK(run.target == "0*9");
  CHECK(run.state == RunState::kStopped);
  CHECK(run.totals.legs == 2);
  CHECK(run.totals.core_seconds == 60);
  CHECK(run.totals.expansions == 15000);
  CHECK(run.leg_facts == 5);
  CHECK(run.checkpoint_at > 0);
  CHECK(run_of(store, "0*3").value().result == "win");
  CHECK(store_totals(store).seconds == 16);
  const auto history = run_history(store);
  REQUIRE(history.size() == 3);
  CHECK(std::tie(history[2].seconds, history[2].facts, history[2].busy) == std::tuple(16, 5U, 0.5));
}

TEST_CASE("a merge books a part to its whole, and a leg that was copied half done only once") {
  const TempFolder here;
  const TempFolder there;
  Store ours(here.path());
  Store theirs(there.path());
  // As version 1.0.0 left it in both.
  const Record old{"run/0*9", R"({"target":"0*9","state":2,"legs":1,"expansions":500})"};
  for (Store* store : {&ours, &theirs}) store->put_record(old);
  RunLog part(theirs, RunTarget{"list part2.txt", "0*9"});
  part.update(after(2));
  CHECK(book_runs(ours, theirs).expansions == 2000);
  part.finish(RunState::kSolved, after(5));
  CHECK(book_runs(ours, theirs).expansions == 3000);
  CHECK(book_runs(ours, theirs).expansions == 0);
  CHECK(book_runs(theirs, ours).expansions == 0);
  for (const Store* store : {&ours, &theirs}) {
    const RunStatus whole = run_of(*store, "0*9").value();
    CHECK(std::tie(whole.totals.legs, whole.totals.expansions) == std::tuple(2U, 5500U));
    CHECK(whole.state == RunState::kStopped);
    CHECK(store_totals(*store).core_seconds == 20);
  }
}

TEST_CASE("the history of a long run stays short") {
  const TempFolder folder;
  Store store(folder.path());
  RunLog log(store, "0*63");
  for (int minute = 1; minute <= 4000; ++minute) log.update(after(60 * minute));
  const auto history = run_history(store);
  CHECK(history.size() < 800);
  CHECK(history.back().seconds > 0.99 * 60 * 4000);
}

TEST_CASE("the ledger is in order of spots, and keeps games apart") {
  const TempFolder folder;
  Store store(folder.path());
  for (const auto& [spots, genus] : {std::pair(100, 1), {9, 1}, {20, 1}, {3, 10}, {4, -1}}) {
    LedgerEntry entry;
    entry.spots = spots;
    entry.genus = genus;
    entry.command = "a \"quoted\"\nword";
    put_ledger_entry(store, entry);
  }
  const auto ledger = read_ledger(store, 1, false);
  REQUIRE(ledger.size() == 3);
  CHECK(std::tie(ledger[0].spots, ledger[1].spots, ledger[2].spots) == std::tuple(9, 20, 100));
  CHECK(ledger[0].command == "a \"quoted\"\nword");
  CHECK(read_ledger(store, 1, true).empty());
}

}  // namespace sprouts::test
