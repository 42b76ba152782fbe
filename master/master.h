// The master's state machine: messages and answers from the store go in, Actions come out. It knows
// no MPI, clock or disk; the time is an argument, and only a timed master heeds it.
//
// It outlives any one goal, so its facts and its workers' tables stay warm.
#pragma once

#include "master/graph.h"
#include "master/sharing.h"

namespace sprouts {

struct MasterOptions {
  int workers = 1;
  std::size_t table_bytes = std::size_t{16} << 20;
  std::size_t graph_bytes = std::size_t{64} << 20;
  bool has_store = false;
  bool timed = true;
  // A worker that has jobs and makes no expansion for this long loses them.
  double lease_seconds = 20;
  Tuning tuning;
};

struct MasterCounts {
  // Since the master started.
  std::uint64_t expansions = 0;
  std::uint64_t jobs = 0;  // Finished.
  std::uint64_t facts_heard = 0;
  std::uint64_t nodes_made = 0;
};

class Master {
 public:
  Master(Games& games, const MasterOptions& options);

  // A contradiction, or a worker's Fault, throws Failure.
  void receive(int worker, const Message& message, double now);
  // Facts from the store, which also go to the worker that wanted them, or to all.
  void recall(std::span<const Fact> facts, std::optional<int> worker);
  // Anything else that workers should know. In a stream, wait for has_room between lessons.
  void teach(Lesson lesson, int worker = kAllWorkers);
  bool has_room() const;
  bool all_taught() const;
  // Whether the store holds facts that the workers were not sent, and whether it is keeping up.
  void set_store_state(bool has_more, bool behind);

  void begin(Goal goal, const Checkpoint& checkpoint = {});
  // Jobs go out only while the master is not paused. Pausing cancels those that are out.
  void set_paused(bool paused);
  bool solved();
  const Goal& goal() const { return graph_->goal(); }
  // Saves what is known of these lands, however little it cost.
  void save(std::span<const Key> lands);

  // Asks every worker. The limits are over all of them.
  void inquire(Inquiry inquiry);
  // Whether all but the stalled workers have answered.
  bool inquiry_answered() const;
  // With the estimates that the workers last gave.
  Checkpoint checkpoint() const;

  Actions act(double now);

  const FactTable& facts() const { return facts_; }
  const Roster& roster() const { return roster_; }
  const Graph* graph() const { return graph_.get(); }
  MasterCounts counts() const;
  ProofNumbers root_numbers() const;
  Thresholds thresholds() const { return sharing_.thresholds(); }
  bool signalled() const { return signalled_; }

 private:
  void greet(int worker, const Hello& hello);
  void read(int worker, const Report& report, double now);
  void finish_job(int worker, const JobResult& result);
  void hear_facts(int worker, const FactBatch& facts);
  Guide::Query prepare(KeyView land) const;
  bool learn(const FactView& fact, const Guide::Query& query);
  bool learn(const FactView& fact) { return learn(fact, prepare(fact.land)); }
  void revoke_leases(Member& member);
  void watch_leases(double now);
  void hear_graph();
  void dispatch(double now);
  void send_orders();

  bool alone() const;
  double thread_budget() const;
  int width_of(const Member& member) const;
  std::size_t jobs_for(const Member& member) const;
  Job job_for(const Node& leaf, const Member& member);

  Games& games_;
  const MasterOptions options_;
  FactTable facts_;
  Guide guide_;
  Roster roster_;
  Sharing sharing_;
  std::unique_ptr<Graph> graph_;
  std::unordered_map<std::uint64_t, int> holders_;  // The worker of each lease.
  std::vector<std::vector<Estimate>> estimates_;    // By worker.
  Actions actions_;

  MasterCounts counts_;
  ProofNumbers running_numbers_;
  std::uint64_t goal_expansions_ = 0;  // Earlier legs included.
  std::uint64_t adapted_expansions_ = 0;
  double adapted_at_ = 0;
  std::uint64_t latest_job_ = 0;
  std::uint64_t latest_inquiry_ = 0;
  std::uint64_t additions_ = 0;
  int threads_ = 0;
  bool paused_ = false;
  bool store_has_more_ = false;
  bool store_behind_ = false;
  bool signalled_ = false;
};

}  // namespace sprouts
