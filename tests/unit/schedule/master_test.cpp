// The master against workers that the test plays by hand.
#include "master/schedule/master.h"

#include <doctest/doctest.h>

#include <set>
#include <utility>

namespace sprouts {
namespace {

struct Bench {
  explicit Bench(int workers, int threads = 1, std::size_t graph_bytes = std::size_t{8} << 20)
      : master(games, options(workers, graph_bytes)), jobs(workers) {
    for (int worker = 0; worker < workers; ++worker) {
      master.receive(worker, Hello{1, threads, 1000, {}}, 0);
    }
    master.begin(Goal::losing_sum(games, {&sum, 1}, master.facts()));
  }

  static MasterOptions options(int workers, std::size_t graph_bytes) {
    MasterOptions options;
    options.workers = workers;
    options.has_store = true;
    options.graph_bytes = graph_bytes;
    options.lease_seconds = 10;
    return options;
  }

  Actions act(double now = 0) {
    Actions actions = master.act(now);
    for (const Envelope& envelope : actions.mail) {
      if (const auto* orders = std::get_if<Orders>(envelope.message.get())) {
        auto& held = jobs[envelope.workers.at(0)];
        held.insert(held.end(), orders->jobs.begin(), orders->jobs.end());
        cancelled.insert(orders->cancelled.begin(), orders->cancelled.end());
      }
    }
    return actions;
  }

  static Report report() {
    Report report;
    report.incarnation = 1;
    return report;
  }

  void finish(int worker, const Job& job, Knowledge knowledge, double now = 0) {
    Report message = report();
    message.results.push_back({job.id, 100, knowledge, {10, 10}, true, {}, {}});
    master.receive(worker, message, now);
  }

  void tell(int worker, const Fact& fact) {
    Report message = report();
    message.facts.add(fact);
    master.receive(worker, message, 0);
  }

  // The first job outlasts its budget, and its children go out.
  void open_root() {
    act();
    const Job first = jobs[0].at(0);
    jobs[0].clear();
    finish(0, first, {});
    act();
  }

  ModelledGames games;
  const Sum sum = games.encode(starting_position(12));
  Master master;
  std::vector<std::vector<Job>> jobs;
  std::set<std::uint64_t> cancelled;
};

TEST_CASE("a lone searcher gets the whole search as one job") {
  Bench bench(1);
  bench.act();
  REQUIRE(bench.jobs[0].size() == 1);
  CHECK(bench.jobs[0][0].couple.land == bench.sum.lands[0]);
  CHECK(bench.jobs[0][0].budget == Job::kUnlimited);
}

TEST_CASE("a leaf that outlasts its budget is expanded, and no two jobs share a couple") {
  Bench bench(2);
  bench.open_root();
  std::set<std::pair<Key, Nimber>> couples;
  for (const std::vector<Job>& held : bench.jobs) {
    CHECK_FALSE(held.empty());
    for (const Job& job : held) {
      CHECK(job.couple.land != bench.sum.lands[0]);
      CHECK(couples.emplace(job.couple.land, job.couple.heap).second);
    }
  }
}

TEST_CASE("a worker is told to split its job only while several others have none") {
  Bench bench(3);
  const auto short_of_leaves = [](const Actions& actions) {
    return std::get<Orders>(*actions.mail.at(0).message).thresholds.short_of_leaves;
  };
  CHECK_FALSE(short_of_leaves(Bench(2).act()));
  CHECK(short_of_leaves(bench.act()));
  const Job first = bench.jobs[0].at(0);
  CHECK(first.least_to_split < first.budget);
  bench.finish(0, first, {});
  CHECK_FALSE(short_of_leaves(bench.act()));
}

TEST_CASE("a job with alternatives has limits, and a leaf that reaches them is not expanded") {
  Bench bench(2);
  bench.open_root();
  const Job job = bench.jobs[0].at(0);
  CHECK(job.least < job.budget);
  CHECK(job.limits.lose < kNoLimit);
  const std::uint64_t expansions = bench.master.counts().expansions;
  Report report = Bench::report();
  report.results.push_back({job.id, job.least, {}, {1e6, 1e6}, false, {}, {}});
  bench.master.receive(0, report, 0);
  bench.act();
  CHECK(bench.master.counts().expansions == expansions);
  CHECK(bench.jobs[0].back().couple != job.couple);
}

TEST_CASE("the worker that makes a couple dear consults for it, beside its share of leaves") {
  Bench bench(2);
  bench.open_root();
  const Job job = bench.jobs[1].at(0);
  bench.jobs[1].clear();
  Report report = Bench::report();
  report.results.push_back({job.id, 200'000, {}, {1e6, 1e6}, false, {}, {}});
  bench.master.receive(1, report, 0);
  bench.act();
  REQUIRE(std::ranges::count_if(bench.jobs[1], &Job::consults) == 1);
  CHECK(bench.jobs[1].size() > 1);
  CHECK(std::ranges::none_of(bench.jobs[0], &Job::consults));
  const Job consultation = *std::ranges::find_if(bench.jobs[1], &Job::consults);
  CHECK(consultation.couple.land == bench.sum.lands[0]);
  CHECK(consultation.consults_after >= 200'000);

  bench.tell(0, {bench.sum.lands[0], Knowledge::exactly(bench.sum.heap), 20});
  bench.act();
  CHECK(bench.cancelled.contains(consultation.id));
}

TEST_CASE("jobs that no longer matter are cancelled") {
  Bench bench(2);
  bench.open_root();
  bench.tell(1, {bench.sum.lands[0], Knowledge::exactly(bench.sum.heap), 20});
  bench.act();
  CHECK(bench.master.solved());
  CHECK(bench.master.goal().losing_index() == 0);
  CHECK(bench.cancelled.size() == bench.jobs[0].size() + bench.jobs[1].size());
}

TEST_CASE("a stalled worker's lease passes on, and its late reply is harmless") {
  Bench bench(2);
  bench.act();
  const Job first = bench.jobs[0].at(0);
  CHECK(bench.act(9).warnings.empty());
  CHECK(bench.jobs[1].empty());
  CHECK(bench.act(11).warnings.size() == 1);
  CHECK(bench.cancelled.contains(first.id));
  CHECK(bench.jobs[1].at(0).couple == first.couple);

  bench.finish(0, first, {}, 12);
  bench.finish(0, first, {}, 12);
  bench.act(12);
  CHECK(bench.master.counts().jobs == 0);
  CHECK(bench.master.roster()[0].active());
}

TEST_CASE("facts that contradict each other stop the run with code 70") {
  Bench bench(2);
  bench.tell(0, {"\1\5land", Knowledge::exactly(1), 5});
  ExitCode code = ExitCode::kDone;
  try {
    bench.tell(1, {"\1\5land", Knowledge::exactly(2), 5});
  } catch (const Failure& failure) {
    code = failure.code();
  }
  CHECK(code == ExitCode::kInternal);
}

TEST_CASE("a costly fact is saved and goes to the other worker, once") {
  Bench bench(2);
  bench.act();
  const Fact fact{"\1\5land", Knowledge::exactly(1), 25};
  bench.tell(0, fact);
  bench.tell(0, fact);
  const Actions actions = bench.act();
  CHECK((*actions.save.begin()).owned() == fact);
  REQUIRE(actions.mail.size() == 1);
  CHECK(actions.mail[0].workers == std::vector<int>{1});
  CHECK(std::get<TableUpdate>(*actions.mail[0].message).facts.size() == 1);
}

TEST_CASE("updates to a worker that does not keep up are bounded, and saving is not") {
  Bench bench(2);
  std::size_t sent = 0;
  std::size_t saved = 0;
  for (int i = 0; i < 1000; ++i) {
    bench.tell(0, {"\1\5" + std::to_string(i) + Key(10'000, 'x'), Knowledge::exactly(1), 25});
    const Actions actions = bench.act();
    saved += actions.save.size();
    for (const Envelope& envelope : actions.mail) {
      if (const auto* update = std::get_if<TableUpdate>(envelope.message.get())) {
        sent += update->facts.bytes().size();
      }
    }
  }
  CHECK(saved == 1000);
  CHECK(sent > 1'000'000);
  CHECK(sent < 3'000'000);
}

TEST_CASE("a checkpoint brings the graph back without a job on what was expanded") {
  Bench before(2);
  before.open_root();
  Bench after(3);
  after.master.begin(Goal::losing_sum(after.games, {&after.sum, 1}, after.master.facts()),
                     decode_checkpoint(encode_checkpoint(before.master.checkpoint())));
  after.act();
  CHECK(after.jobs[0].at(0).couple == before.jobs[0].at(0).couple);
}

TEST_CASE("the graph keeps to its memory, and work still goes out") {
  constexpr std::size_t kLimit = 200'000;
  Bench bench(2, 1, kLimit);
  std::size_t largest = 0;
  for (int round = 0; round < 300; ++round) {
    bench.act();
    REQUIRE_FALSE((bench.jobs[0].empty() && bench.jobs[1].empty()));
    for (int worker = 0; worker < 2; ++worker) {
      for (const Job& job : std::exchange(bench.jobs[worker], {})) bench.finish(worker, job, {});
    }
    largest = std::max(largest, bench.master.graph()->bytes());
  }
  CHECK(largest > kLimit / 2);
  CHECK(largest < 2 * kLimit);
}

TEST_CASE("a slow store puts look-ups off, and none is dropped without a warning") {
  Bench bench(1);
  Report report = Bench::report();
  report.wanted.assign(LookUpBacklog::kLandsPerDoubling, "\1\2land");
  const auto doublings = [](const Actions& actions) {
    return std::get<Orders>(*actions.mail.back().message).thresholds.look_up_doublings;
  };
  bench.master.receive(0, report, 0);
  const Actions first = bench.act();
  CHECK(doublings(first) == 1);
  bench.master.answer(first.look_ups.at(0), {});
  CHECK(doublings(bench.act()) == 0);

  for (std::size_t asked = 0; asked < LookUpBacklog::kMostLands; asked += report.wanted.size()) {
    bench.master.receive(0, report, 0);
    const Actions actions = bench.act();
    REQUIRE(actions.look_ups.size() == 1);
    REQUIRE(actions.warnings.empty());
  }
  bench.master.receive(0, report, 0);
  const Actions last = bench.act();
  CHECK(last.look_ups.empty());
  CHECK(last.warnings.at(0).starts_with("the store cannot keep up"));
  CHECK(bench.master.counts().counters.look_ups_dropped == report.wanted.size());
}

}  // namespace
}  // namespace sprouts
