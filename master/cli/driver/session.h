// The blocking face of the solver, for the commands on rank 0. A session owns the store, the master
// and the workers, and answers any number of questions in a row with warm tables.
//
// A question that is stopped (time limit or signal) returns "unknown" with everything saved, and so
// does every later one that needs a search: print what is known and exit with ExitCode::kStopped.
// Every other fault is a Failure.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/game/games.h"
#include "common/proof/fact.h"
#include "master/cli/driver/run_options.h"

namespace sprouts {

class SearchTables;
class Store;

enum class Outcome : std::uint8_t { kUnknown, kWin, kLoss };

struct Question {
  Position position;
  Play play = Play::kNormal;
  bool want_nimber = false;  // Normal play only.
  bool want_move = false;    // For a win.
  std::string label;         // Shown by the progress line and by `status`, such as "0*17".
};

// What a question, or a whole session, has cost in this invocation.
struct Cost {
  std::uint64_t expansions = 0;  // Over all workers and the master.
  std::uint64_t jobs = 0;
  std::uint64_t tree_nodes = 0;
  std::uint64_t workers = 0;  // Worker processes that finished a job.
  double seconds = 0;
  double cpu_seconds = 0;   // Over all processes.
  double core_seconds = 0;  // Seconds times the search threads that were held.
  double busy_seconds = 0;  // The part of core_seconds that was spent on jobs.
};

struct Answer {
  Outcome outcome = Outcome::kUnknown;
  std::optional<Nimber> nimber;          // Whenever it is known, asked for or not.
  std::optional<Position> winning_move;  // One of moves_of(position).
  bool complete = false;                 // False if a stop left any part of the question open.
  Cost cost;
};

class Session {
 public:
  // Opens the store as its writer and catches USR1, TERM and INT. A memory cap that is too small
  // is refused before anything is changed.
  explicit Session(const RunOptions& options);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  // Has a checkpoint of its own in the store, and shows in `status`.
  Answer solve(const Question& question);

  // Many small questions at once, spread over the workers, without checkpoints. In misère play the
  // value is 0 for a loss and 1 for a win. A stop leaves some values absent.
  std::vector<std::optional<Nimber>> values(std::span<const Position> positions, Play play);

  // Makes everything durable and gives the store up. The destructor does so too, but can only log
  // a fault, so call this before reporting success.
  void close();

  bool stopped() const;
  Cost total_cost() const;
  std::uint64_t memory_bytes() const;  // The cap in force.
  int threads() const;                 // Of this process, had it been a worker.

  // Between questions nothing else touches these.
  Games& games();
  Store* store();          // Null without a db.
  SearchTables* tables();  // Null when the workers are other processes.

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sprouts
