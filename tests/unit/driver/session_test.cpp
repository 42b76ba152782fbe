// The whole engine in one process, on a real store.
#include "master/cli/driver/session.h"

#include <doctest/doctest.h>

#include <array>
#include <fstream>

#include "master/cli/driver/log.h"
#include "master/cli/driver/memory_plan.h"
#include "master/store/run_log.h"
#include "tests/support/test_paths.h"
#include "worker/searcher.h"

namespace sprouts {
namespace {

RunOptions on(const test::TempFolder& folder, int threads = 1) {
  set_log_level(LogLevel::kError);
  RunOptions options;
  options.db = folder.path() / "db";
  options.threads = threads;
  options.memory_bytes = std::uint64_t{256} << 20;
  return options;
}

Answer solve(const RunOptions& options, int spots) {
  Session session(options);
  return session.solve({starting_position(spots), Play::kNormal, false, true, "target"});
}

TEST_CASE("with one search the master adds no expansion") {
  const test::TempFolder folder;
  const MemoryPlan memory(on(folder).memory_bytes, true, 1, false);
  SearchTables tables(memory.worker_tables);
  Searcher searcher(tables, {.cache_bytes = memory.thread_cache});
  searcher.start({Games().encode(starting_position(8)).lands.at(0), 0});
  while (!searcher.advance(100)) {
    if (tables.wants_to_grow()) tables.grow();
  }
  const Answer answer = solve(on(folder), 8);
  CHECK(answer.outcome == Outcome::kLoss);
  CHECK(answer.cost.expansions == searcher.expansions());
}

TEST_CASE("a second run has the answer and the move without an expansion") {
  const test::TempFolder folder;
  const Answer first = solve(on(folder), 10);
  const Answer second = solve(on(folder), 10);
  CHECK(first.cost.expansions > 0);
  CHECK(second.cost.expansions == 0);
  CHECK(second.outcome == Outcome::kWin);
  REQUIRE(second.winning_move.has_value());
  const std::vector<Position> move{second.winning_move.value_or(Position())};
  CHECK(Session(on(folder)).values(move, Play::kNormal).at(0) == 0);
}

TEST_CASE("threads agree on a row of questions") {
  const test::TempFolder folder;
  Session session(on(folder, 5));
  std::vector<Position> starts;
  for (int spots = 0; spots <= 11; ++spots) {
    starts.push_back(starting_position(spots));
    const Answer answer = session.solve({starts.back(), Play::kNormal, false, true, "n"});
    CHECK(answer.outcome == (spots % 6 >= 3 ? Outcome::kWin : Outcome::kLoss));
    CHECK(answer.winning_move.has_value() == (spots % 6 >= 3));
  }
  starts.resize(9);
  const std::vector<std::optional<Nimber>> expected{0, 0, 0, 1, 1, 1, 0, 0, 0};
  CHECK(session.values(starts, Play::kNormal) == expected);
}

TEST_CASE("legs with any number of threads add up to an answer") {
  const test::TempFolder folder;
  Answer answer;
  std::uint64_t legs = 0;
  while (!answer.complete) {
    REQUIRE(++legs < 200);
    RunOptions options = on(folder, std::array{5, 1, 2}.at(legs % 3));
    options.expansion_limit = 1000;
    options.checkpoint_seconds = 0.001;
    answer = solve(options, 13);
    CHECK(answer.outcome == (answer.complete ? Outcome::kLoss : Outcome::kUnknown));
  }
  CHECK(legs > 1);
  const Store store(folder.path() / "db");
  CHECK(store_totals(store).legs == legs);
}

TEST_CASE("damaged checkpoints cost no answer") {
  const test::TempFolder folder;
  RunOptions options = on(folder);
  options.expansion_limit = 200;
  for (int leg = 0; leg < 2; ++leg) REQUIRE_FALSE(solve(options, 12).complete);
  int damaged = 0;
  for (const auto& file : std::filesystem::directory_iterator(*options.db / "checkpoints")) {
    std::ofstream(file.path(), std::ios::app) << 'x';
    ++damaged;
  }
  CHECK(damaged == 2);
  CHECK(solve(on(folder), 12).outcome == Outcome::kLoss);
}

TEST_CASE("a cap that is too small makes no store") {
  const test::TempFolder folder;
  RunOptions options = on(folder);
  options.memory_bytes = 1 << 20;
  CHECK_THROWS_AS(solve(options, 3), Failure);
  CHECK(std::filesystem::is_empty(folder.path()));
}

}  // namespace
}  // namespace sprouts
