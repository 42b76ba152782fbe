#include "master/schedule/sharing.h"

#include <doctest/doctest.h>

namespace sprouts {
namespace {

struct Flow {
  explicit Flow(int workers, bool has_store = true)
      : sharing({}, workers, has_store, true), roster(workers) {
    for (Member& member : roster) member.incarnation = 1;
  }

  Actions pass_on(Effort effort, bool news = true) {
    sharing.pass_on({"\1\2land", Knowledge::exactly(1), effort}, 0, news);
    Actions actions;
    sharing.flush(now, roster, actions);
    return actions;
  }

  Sharing sharing;
  Roster roster;
  double now = 0;
};

TEST_CASE("a fact is shared and saved by its effort, and never goes back to its finder") {
  Flow flow(3);
  const Thresholds thresholds = flow.sharing.thresholds();
  REQUIRE(thresholds.report < thresholds.save);
  CHECK(flow.pass_on(thresholds.report - 1).mail.empty());
  const Actions shared = flow.pass_on(thresholds.report);
  CHECK(shared.mail.at(0).workers == std::vector{1, 2});
  CHECK(shared.save.empty());
  CHECK(flow.pass_on(thresholds.save).save.size() == 1);
  CHECK(flow.sharing.counters().facts_received == 3);
  CHECK(flow.sharing.counters().facts_sent == 4);
  CHECK(flow.sharing.counters().facts_saved == 1);
}

TEST_CASE("old news is saved but not shared, and without a store nothing is saved") {
  const Actions old = Flow(2).pass_on(20, false);
  CHECK(old.mail.empty());
  CHECK(old.save.size() == 1);
  CHECK(Flow(2, false).pass_on(20).save.empty());
  CHECK(Flow(1).pass_on(20).mail.empty());
}

TEST_CASE("a worker that is behind or stalled misses a fact, and that is counted") {
  Flow flow(4);
  flow.roster[1].note_update(0, std::size_t{1} << 30);
  flow.roster[2].stalled = true;
  const Actions actions = flow.pass_on(20);
  CHECK(actions.mail.at(0).workers == std::vector{3});
  CHECK(actions.save.size() == 1);
  CHECK(flow.sharing.counters().facts_dropped == 2);
  flow.roster[1].learned(0);
  CHECK(flow.pass_on(20).mail.at(0).workers == std::vector{1, 3});
}

TEST_CASE("for many workers facts gather into one message, but are saved at once") {
  Flow flow(32);
  flow.now = 1;
  CHECK(flow.pass_on(20).mail.size() == 1);
  flow.now += 0.0001;
  const Actions early = flow.pass_on(20);
  CHECK(early.mail.empty());
  CHECK(early.save.size() == 1);
  flow.now += 0.01;
  const Actions due = flow.pass_on(20);
  REQUIRE(due.mail.size() == 1);
  CHECK(std::get<TableUpdate>(*due.mail[0].message).facts.size() == 2);
}

TEST_CASE("the master passes on all facts of many workers until they are too many") {
  const auto relay_after_a_stream = [](int workers, double seconds_apart) {
    Flow flow(workers);
    for (int fact = 0; fact < 20'000; ++fact) {
      flow.pass_on(5);
      flow.sharing.adapt(1, seconds_apart, false);
    }
    return flow.sharing.thresholds().relay;
  };
  CHECK(relay_after_a_stream(8, 1e-3) == 1);
  CHECK(relay_after_a_stream(8, 1e-6) == 6);
  CHECK(relay_after_a_stream(2, 1e-3) > 1);
  CHECK(relay_after_a_stream(1, 1e-6) == 0);
}

TEST_CASE("a store that is behind raises the effort that is saved") {
  const auto threshold_after_a_stream = [](bool store_behind) {
    Flow flow(1);
    for (int fact = 0; fact < 20'000; ++fact) {
      flow.pass_on(8);
      flow.sharing.adapt(100, 1e-4, store_behind);
    }
    return flow.sharing.thresholds().save;
  };
  CHECK(threshold_after_a_stream(false) <= 8);
  CHECK(threshold_after_a_stream(true) > threshold_after_a_stream(false));
}

}  // namespace
}  // namespace sprouts
