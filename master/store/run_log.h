// How the runs on a store are doing: written by the session, read by `status` and `report`.
//
// A leg is one invocation's work on one target. Totals add up the legs, killed ones included.
#pragma once

#include "master/store/store.h"

namespace sprouts {

inline constexpr const char* kTotalsRecord = "totals";
inline constexpr const char* kRunPrefix = "run/";
inline constexpr const char* kLegPrefix = "leg/";

enum class RunState : std::uint8_t { kRunning, kSolved, kStopped, kFailed };

struct RunTotals {
  std::uint64_t legs = 0;
  double seconds = 0;
  double core_seconds = 0;
  double cpu_seconds = 0;  // Legs of version 1.0.0 add none.
  std::uint64_t expansions = 0;

  RunTotals& operator+=(const RunTotals& more);
  // No figure falls below zero.
  RunTotals& operator-=(const RunTotals& less);
};

// A smaller start that a leg has searched on its way. It bears that cost itself, as no leg.
struct StoneProgress {
  std::string label;
  RunTotals cost;
  std::string result;  // Empty while it is open.
  bool outlined = false;
};

struct LegProgress {
  // Since the leg began.
  double seconds = 0;
  double core_seconds = 0;  // Seconds times the search threads that were held.
  double cpu_seconds = 0;   // What all processes really used.
  std::uint64_t expansions = 0;
  // At present.
  double expansions_per_second = 0;
  int workers = 0;  // Processes.
  int threads = 0;  // Search threads, over all workers.
  double busy = 0;  // The share of those threads that have a job, from 0 to 1.
  std::uint64_t tree_nodes = 0;
  double proof_number = 0;  // Of the root.
  double disproof_number = 0;
  std::vector<StoneProgress> stones = {};  // Their costs are part of the leg's.
};

// What a leg works on. Each distinct label keeps a record for ever.
struct RunTarget {
  std::string label;         // As the user sees it: "0*17", "0*9 misere", "list part1.txt".
  std::string part_of = {};  // The label of a target that bears this one's cost too.
  // Once solved, it gives the place of the latest target back to an open one that has cost more.
  bool is_look = false;
  int model_start = 0;  // The largest start that the model has learned from.
  bool outlined = false;
};

// Each leg's cost under a name that no other store gives, so that a merge books it once.
struct BookedLeg {
  std::string target;
  std::string part_of;
  RunTotals cost;
};

struct RunStatus {
  std::string target;
  RunState state = RunState::kRunning;  // A leg that was killed stays at kRunning.
  std::string result;                   // Such as "win", or the message of a failure.
  std::string reason;                   // Why it was stopped, if it was.
  LegProgress leg;                      // The latest.
  std::uint64_t leg_facts = 0;          // Lands that entered the store or were solved in that leg.
  RunTotals totals;                     // With those of its parts.
  RunTotals in_stones;                  // What its legs have booked to its stepping stones.
  int model_start = 0;                  // As of the first leg.
  bool outlined = false;                // Whether any leg has followed an outline.
  std::string writer;                   // The lease under which that leg ran.
  double updated_at = 0;                // Unix time.
  double checkpoint_at = 0;             // Unix time, or 0 if there is none.

  RunTotals with_stones() const { return RunTotals(totals) += in_stones; }
};

// One point of the store's history. Times and counts run on from one leg and target to the next.
struct RunSample {
  std::string target;
  double seconds = 0;
  double core_seconds = 0;
  std::uint64_t expansions = 0;
  std::uint64_t facts = 0;
  int threads = 0;
  double busy = 0;  // The mean since the sample before.
};

// One leg. Each call is one small write and no sync, so once a second or more often is fine.
// Samples thin out by themselves as the history grows. For one thread at a time.
class RunLog {
 public:
  RunLog(Store& store, const RunTarget& target);
  RunLog(Store& store, const std::string& label) : RunLog(store, RunTarget{label}) {}

  void update(const LegProgress& progress);
  void checkpoint_saved();
  void finish(RunState state, const LegProgress& progress, const std::string& result = {},
              const std::string& reason = {});
  const RunStatus& status() const { return status_; }

 private:
  void write();
  void book_stones(std::vector<Record>& records, const std::string& leg_name);

  Store& store_;
  RunStatus status_;
  std::optional<RunStatus> whole_;      // As it was before this part.
  std::optional<RunStatus> displaced_;  // By a look.
  std::vector<RunStatus> stones_before_;
  std::size_t stones_done_ = 0;  // Whose records are final.
  RunTotals target_before_;
  RunTotals in_stones_before_;
  RunTotals store_before_;
  StoreCounts counts_before_;
  double sampled_at_ = 0;  // In the leg's seconds.
  double busy_seconds_ = 0;
};

std::optional<RunStatus> latest_run(const Store& store);
std::optional<RunStatus> run_of(const Store& store, const std::string& target);
std::vector<RunStatus> all_runs(const Store& store);
std::vector<BookedLeg> all_legs(const Store& store);
RunTotals store_totals(const Store& store);
std::vector<RunSample> run_history(const Store& store);

// The stored names, for record_text.h.
void fields(RunTotals& totals, const auto& field) {
  field("legs", totals.legs);
  field("seconds", totals.seconds);
  field("core_seconds", totals.core_seconds);
  field("cpu_seconds", totals.cpu_seconds);
  field("expansions", totals.expansions);
}

void fields(BookedLeg& leg, const auto& field) {
  fields(leg.cost, field);
  field("target", leg.target);
  field("part_of", leg.part_of);
}

void fields(RunStatus& run, const auto& field) {
  fields(run.totals, field);
  field("target", run.target);
  field("state", run.state);
  field("result", run.result);
  field("reason", run.reason);
  field("leg_seconds", run.leg.seconds);
  field("leg_core_seconds", run.leg.core_seconds);
  field("leg_cpu_seconds", run.leg.cpu_seconds);
  fields(run.in_stones,
         [&](const std::string& name, auto& figure) { field(("stones_" + name).c_str(), figure); });
  field("model_start", run.model_start);
  field("outlined", run.outlined);
  field("leg_expansions", run.leg.expansions);
  field("leg_facts", run.leg_facts);
  field("rate", run.leg.expansions_per_second);
  field("workers", run.leg.workers);
  field("threads", run.leg.threads);
  field("busy", run.leg.busy);
  field("tree_nodes", run.leg.tree_nodes);
  field("proof_number", run.leg.proof_number);
  field("disproof_number", run.leg.disproof_number);
  field("writer", run.writer);
  field("updated_at", run.updated_at);
  field("checkpoint_at", run.checkpoint_at);
}

void fields(RunSample& sample, const auto& field) {
  field("target", sample.target);
  field("seconds", sample.seconds);
  field("core_seconds", sample.core_seconds);
  field("expansions", sample.expansions);
  field("facts", sample.facts);
  field("threads", sample.threads);
  field("busy", sample.busy);
}

}  // namespace sprouts
