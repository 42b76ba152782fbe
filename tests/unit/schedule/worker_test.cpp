// The worker's state machine, stepped by hand.
#include "worker/worker.h"

#include <doctest/doctest.h>

namespace sprouts {
namespace {

Couple start(int spots) {
  const Sum sum = Games().encode(starting_position(spots));
  return {sum.lands.at(0), sum.heap};
}

SharedMessage job(std::uint64_t id, int spots, std::uint64_t budget) {
  Orders orders;
  orders.jobs.push_back({id, start(spots), budget, 1});
  orders.thresholds = {6, 6, true, false};
  return share(orders);
}

Report run_dry(Worker& worker) {
  for (bool idle = false; !idle;) {
    idle = true;
    for (int thread = 0; thread < worker.threads(); ++thread) idle &= worker.step(thread).idle;
  }
  return worker.take_report();
}

TEST_CASE("a job ends at its budget, with numbers for the children") {
  Worker worker({});
  worker.receive(job(1, 21, 300));
  const Report report = run_dry(worker);
  REQUIRE(report.results.size() == 1);
  CHECK_FALSE(report.results[0].knowledge.settles(0));
  CHECK(report.results[0].expansions >= 300);
  CHECK(report.results[0].expansions < 330);
  CHECK_FALSE(report.results[0].child_estimates.empty());
}

TEST_CASE("a briefing gives the worker's own options, whatever the master's model") {
  Worker worker({});
  worker.receive(job(1, 21, 300));
  const Briefing briefing = run_dry(worker).results.at(0).briefing;
  const auto options_by = [&](SharedModel model, BriefingUse use) {
    ModelledGames games(std::size_t{1} << 20, std::move(model));
    Expansion expansion;
    const Key land = start(21).land;
    expansion.expand(games, land, fingerprint_of(land), 0, worker.tables().facts(),
                     {.briefing = use});
    std::map<Key, float> options;
    for (const Option& option : expansion.options())
      options[Key(option.land)] = option.initial.lose;
    return options;
  };
  const auto own = options_by(shipped_model(), {});
  CHECK(options_by(blank_model(), {}) != own);
  Briefing lacking;
  CHECK(options_by(blank_model(), {&briefing, &lacking}) == own);
  CHECK(lacking.guesses.empty());
  CHECK(!briefing.children.children().empty());
}

TEST_CASE("a consultation solves analogues within its budget, and tells what they say") {
  Worker worker({});
  worker.receive(job(1, 11, Job::kUnlimited));
  run_dry(worker);
  Orders orders;
  orders.jobs.push_back({.id = 2, .couple = start(17), .budget = 1000, .consults_after = 1e7F});
  worker.receive(share(orders));
  const Report report = run_dry(worker);
  REQUIRE(report.results.size() == 1);
  const JobResult& result = report.results[0];
  CHECK(result.expansions > 100);
  CHECK(result.expansions < 1100);
  CHECK_FALSE(result.outlasted);
  CHECK_FALSE(result.knowledge.settles(0));
  CHECK(std::ranges::any_of(result.analogies, &Analogy::loses));
}

TEST_CASE("a job that has reached a limit ends after its least work") {
  Worker worker({});
  Orders orders;
  orders.jobs.push_back({1, start(21), 100'000, 1, 200, {kNoLimit, 1}});
  worker.receive(share(orders));
  const Report report = run_dry(worker);
  REQUIRE(report.results.size() == 1);
  CHECK_FALSE(report.results[0].outlasted);
  CHECK(report.results[0].expansions >= 200);
  CHECK(report.results[0].expansions < 400);
}

TEST_CASE("while the master is short of leaves, a job is outlasted once it may be split") {
  Worker worker({});
  Orders orders;
  orders.jobs.push_back({.id = 1, .couple = start(27), .budget = 100'000, .least_to_split = 200});
  SUBCASE("from the start") {}
  SUBCASE("later") {
    worker.receive(share(orders));
    for (int step = 0; step < 3; ++step) worker.step(0);
    const Report before = worker.take_report();
    CHECK(before.expansions > 200);
    CHECK(before.results.empty());
  }
  orders.thresholds.short_of_leaves = true;
  worker.receive(share(orders));
  const Report report = run_dry(worker);
  REQUIRE(report.results.size() == 1);
  CHECK(report.results[0].outlasted);
  CHECK_FALSE(report.results[0].child_estimates.empty());
  CHECK(report.results[0].expansions >= 200);
  CHECK(report.results[0].expansions < 600);
}

TEST_CASE("facts that the master would not pass on go to peers, and spare them the search") {
  Worker finder({.workers = 2});
  finder.receive(
      share(Orders{{}, {{1, start(8), Job::kUnlimited, 1}}, {.report = 4, .relay = 4}, {}}));
  const Report report = run_dry(finder);
  CHECK(finder.take_peer_facts(10'000).empty());
  const FactBatch cheap = finder.take_peer_facts(1);
  REQUIRE_FALSE(cheap.empty());
  for (const FactView fact : cheap) CHECK(fact.effort < 4);
  for (const FactView fact : report.facts) CHECK(fact.effort >= 4);
  CHECK(finder.take_peer_facts(1).empty());

  Worker peer({.workers = 2});
  peer.receive(share(PeerFacts{1, cheap}));
  CHECK(peer.step(0).facts_learned == cheap.size());
  CHECK_FALSE(peer.has_news());
  peer.receive(job(1, 8, Job::kUnlimited));
  CHECK(run_dry(peer).expansions < report.expansions);
}

TEST_CASE("a worker that is behind drops its peers' facts, counts them, and then takes more") {
  PeerFacts large;
  for (int i = 0; i < 100; ++i)
    large.facts.add(Fact{"\1\5" + std::to_string(i) + Key(10'000, 'x'), Knowledge::exactly(1), 1});
  const SharedMessage message = share(std::move(large));
  Worker worker({.workers = 2});
  for (int i = 0; i < 20; ++i) worker.receive(message);
  CHECK(run_dry(worker).counters.facts_dropped == 1500);
  worker.receive(message);
  CHECK(worker.step(0).facts_learned == 100);
}

TEST_CASE("tables are kept between jobs, and a job that comes twice runs once") {
  Worker worker({});
  worker.receive(job(1, 8, Job::kUnlimited));
  worker.receive(job(1, 8, Job::kUnlimited));
  worker.receive(job(2, 8, Job::kUnlimited));
  const Report report = run_dry(worker);
  REQUIRE(report.results.size() == 2);
  CHECK(report.results[0].knowledge.is(0));
  CHECK(report.results[1].knowledge.is(0));
  CHECK(report.results[1].expansions == 0);
}

TEST_CASE("a request waits for cancelled jobs, and brings their numbers and cheap facts") {
  Worker worker({.threads = 2});
  worker.receive(job(1, 27, Job::kUnlimited));
  for (int step = 0; step < 20; ++step) worker.step(step % 2);
  CHECK(worker.take_report().busy_threads == 2);

  worker.receive(share(Orders{{1}, {}, {6, 6, true, false}, {1, {}, 1000, 10}}));
  worker.step(0);
  CHECK(worker.step(0).idle);
  CHECK(worker.take_report().request == 0);
  const Report report = run_dry(worker);
  CHECK(report.request == 1);
  CHECK(report.results.empty());
  CHECK_FALSE(report.estimates.empty());
  CHECK(report.reserve.size() == 10);
}

TEST_CASE("a look-up that was put off is asked for once the store has caught up") {
  Worker worker({});
  Orders orders{{}, {{1, start(33), Job::kUnlimited, 1}}, {6, 6, true, true, 0, 10}, {}};
  worker.receive(share(orders));
  for (int step = 0; step < 20; ++step) worker.step(0);
  CHECK(worker.take_report().wanted.empty());
  orders.thresholds.look_up_doublings = 0;
  worker.receive(share(orders));
  worker.step(0);
  CHECK_FALSE(worker.take_report().wanted.empty());
}

TEST_CASE("a false hint changes no answer") {
  Worker worker({});
  TableUpdate update;
  update.hints.add(Fact{start(6).land, Knowledge::exactly(1), 0});
  worker.receive(share(update));
  worker.receive(job(1, 6, Job::kUnlimited));
  CHECK(run_dry(worker).results.at(0).knowledge.is(0));
}

TEST_CASE("a full reserve keeps the costliest facts") {
  FactReserve reserve(4000);
  for (int i = 0; i < 1000; ++i) {
    reserve.add({"\1\5land", Knowledge::exactly(0), static_cast<Effort>(i % 10 == 0 ? 4 : 2)});
  }
  CHECK(reserve.floor() == 3);
  CHECK(reserve.take(1000).size() == 100);
}

}  // namespace
}  // namespace sprouts
