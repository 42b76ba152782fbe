// The whole engine in one process, on a real store.
#include "master/session/session.h"

#include <doctest/doctest.h>

#include <array>
#include <csignal>
#include <fstream>
#include <thread>

#include "common/host/memory_plan.h"
#include "common/search/searcher.h"
#include "master/store/run_log.h"
#include "tests/support/test_paths.h"

namespace sprouts {
namespace {

SessionOptions on(const test::TempFolder& folder, int threads = 1) {
  SessionOptions options;
  options.db = folder.path() / "db";
  options.threads = threads;
  options.memory_bytes = std::uint64_t{256} << 20;
  return options;
}

std::string start_text(int spots) { return to_text(starting_position(spots)); }

Answer solve(const SessionOptions& options, int spots) {
  Session session(options);
  return session.solve({start_text(spots)});
}

TEST_CASE("with one search the master adds no expansion") {
  const test::TempFolder folder;
  const MemoryPlan memory(on(folder).memory_bytes, true, 1, false);
  SearchTables tables(memory.worker_tables);
  Searcher searcher(tables, {.cache_bytes = memory.thread_cache});
  searcher.start({Games().encode(starting_position(8)).lands.at(0), 0});
  searcher.finish();
  const Answer answer = solve(on(folder), 8);
  CHECK(answer.outcome == Outcome::kLoss);
  CHECK(answer.cost.expansions == searcher.expansions());
}

TEST_CASE(
    "a session of two threads that changes its play while it learns gives the right answers") {
  const test::TempFolder folder;
  SessionOptions options = on(folder, 2);
  options.memory_bytes = std::uint64_t{1} << 30;
  options.model = "blank";
  options.learning = true;
  Session session(options);
  CHECK(session.solve({"0*10"}).outcome == Outcome::kWin);
  CHECK(session.solve({.position = "0*10", .play = Play::kMisere}).outcome == Outcome::kWin);
  CHECK(session.solve({"0*8"}).outcome == Outcome::kLoss);
}

TEST_CASE("a second run has the answer and the move without an expansion") {
  const test::TempFolder folder;
  const Answer first = solve(on(folder), 10);
  const Answer second = solve(on(folder), 10);
  CHECK(first.cost.expansions > 0);
  CHECK(second.cost.expansions == 0);
  CHECK(second.outcome == Outcome::kWin);
  REQUIRE(second.winning_move.has_value());
  const std::vector<std::string> move{second.winning_move.value_or("")};
  CHECK(Session(on(folder)).values(move, Play::kNormal).at(0) == 0);
}

TEST_CASE("threads agree on a row of questions") {
  const test::TempFolder folder;
  Session session(on(folder, 5));
  std::vector<std::string> starts;
  for (int spots = 0; spots <= 11; ++spots) {
    starts.push_back(start_text(spots));
    const Answer answer = session.solve({starts.back()});
    CHECK(answer.outcome == (spots % 6 >= 3 ? Outcome::kWin : Outcome::kLoss));
    CHECK(answer.winning_move.has_value() == (spots % 6 >= 3));
  }
  starts.resize(9);
  const std::vector<std::optional<int>> expected{0, 0, 0, 1, 1, 1, 0, 0, 0};
  CHECK(session.values(starts, Play::kNormal) == expected);
}

TEST_CASE("legs with any number of threads add up to an answer") {
  const test::TempFolder folder;
  Answer answer;
  std::uint64_t legs = 0;
  while (!answer.complete) {
    REQUIRE(++legs < 200);
    SessionOptions options = on(folder, std::array{5, 1, 2}.at(legs % 3));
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
  SessionOptions options = on(folder);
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

TEST_CASE("a session gives nimbers and moves, and looks up only what is known") {
  const test::TempFolder folder;
  {
    Session session(on(folder));
    CHECK(session.look_up("0*2.12").outcome == Outcome::kUnknown);
    CHECK(session.nimber("0*2.12") == 3);
    CHECK(session.solve({"0*5", Play::kMisere}).outcome == Outcome::kWin);
    CHECK_THROWS_AS(session.solve({"0*"}), Failure);
    CHECK_THROWS_AS(session.solve({"0*3", Play::kMisere, true}), Failure);
  }
  Session session(on(folder));
  CHECK(session.look_up("12.0.0").nimber == 3);
  CHECK(session.look_up("0*2.12+0*2.12").outcome == Outcome::kLoss);
  CHECK(session.look_up("0*5", Play::kMisere).outcome == Outcome::kWin);
  CHECK_FALSE(session.look_up("0*14").complete);
  CHECK(Session::moves("0*3") == std::vector<std::string>{"0.1a1a", "0.AB|0.AB", "0*2.AB|AB"});
}

TEST_CASE("a session certifies, and a cancelled certificate leaves no file") {
  const test::TempFolder folder;
  const auto file = folder.path() / "proof.cert";
  const auto session = std::make_unique<Session>(on(folder));
  REQUIRE(session->solve({"0*13"}).complete);
  session->cancel();
  CHECK_THROWS_AS(session->certify({"0*13"}, file), Failure);
  CHECK_FALSE(std::filesystem::exists(file));
  const Certificate certificate = session->certify({"0*13"}, file);
  CHECK(certificate.claim == "0*13 loss");
  CHECK(certificate.bytes == std::filesystem::file_size(file));
}

TEST_CASE("a question that is cancelled from its progress callback can be asked again") {
  const test::TempFolder folder;
  SessionOptions options = on(folder);
  std::optional<Session> session;
  std::vector<std::string> labels;
  std::string said;
  options.log.sink = [&](LogLevel, std::string_view message) { said += message; };
  options.progress = [&](const Progress& progress) {
    if (labels.empty()) session->cancel();
    labels.push_back(progress.label);
  };
  session.emplace(options);
  const Answer stopped = session->solve({"0*13"});
  CHECK(stopped.outcome == Outcome::kUnknown);
  CHECK(stopped.reason == "cancelled");
  CHECK(said.starts_with("stopped: cancelled"));
  CHECK(labels.at(0) == "0*13");
  CHECK(session->solve({"0*13"}).outcome == Outcome::kLoss);
}

TEST_CASE("two sessions in two threads keep apart, and take over no signal") {
  const test::TempFolder first_folder;
  const test::TempFolder second_folder;
  Session endless(on(first_folder, 2));
  Answer stopped;
  std::thread other([&] { stopped = endless.solve({"0*123"}); });
  CHECK(solve(on(second_folder), 9).outcome == Outcome::kWin);
  endless.cancel();
  other.join();
  CHECK(stopped.reason == "cancelled");
  struct sigaction action {};
  sigaction(SIGUSR1, nullptr, &action);
  CHECK((action.sa_handler == SIG_DFL));
}

TEST_CASE("a cap that is too small makes no store") {
  const test::TempFolder folder;
  SessionOptions options = on(folder);
  options.memory_bytes = 1 << 20;
  CHECK_THROWS_AS(solve(options, 3), Failure);
  CHECK(std::filesystem::is_empty(folder.path()));
}

}  // namespace
}  // namespace sprouts
