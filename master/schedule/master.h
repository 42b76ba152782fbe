// The master's state machine: messages and answers from the store go in, Actions come out. It knows
// no MPI, clock or disk; the time is an argument, and only a timed master heeds it.
//
// It outlives any one goal, so its facts and its workers' tables stay warm.
#pragma once

#include "master/schedule/look_up_backlog.h"
#include "master/schedule/proof_graph.h"
#include "master/schedule/sharing.h"

namespace sprouts {

struct MasterOptions {
  int workers = 1;
  std::size_t table_bytes = std::size_t{16} << 20;
  std::size_t graph_bytes = std::size_t{64} << 20;
  bool has_store = false;
  bool timed = true;
  // A worker that has jobs and makes no expansion for this long loses them.
  double lease_seconds = 20;
  ScheduleSettings settings;
  // For messages to the user.
  std::function<std::string(int worker)> name_of = [](int) { return "the worker"; };
};

struct MasterCounts {
  // Since the master started.
  std::uint64_t expansions = 0;
  std::uint64_t jobs = 0;           // Finished.
  std::uint64_t consultations = 0;  // Among them.
  std::uint64_t nodes_made = 0;
  Counters counters;  // Over all workers.
};

class Master {
 public:
  Master(ModelledGames& games, const MasterOptions& options);

  // A contradiction, or a worker's Fault, throws Failure.
  void receive(int worker, const Message& message, double now);
  // Facts from the store, which also go to the worker that wanted them, or to all.
  void recall(std::span<const Fact> facts, int worker);
  // The same, for one of the look-ups in Actions.
  void answer(const LookUp& request, std::span<const Fact> facts);
  // Anything else that workers should know. In a stream, wait for has_room between updates.
  void send_update(TableUpdate update, int worker = kAllWorkers);
  // For the master's own guesses, and for every worker, present or restarted. All begin with the
  // shipped one.
  void set_model(SharedModel model);
  // Has the workers send samples of their searches, which come back in Actions.
  void ask_for_samples() { sampling_ = true; }
  // Marks of Steering, likewise for the master and every worker.
  void set_steering(std::vector<std::uint64_t> marks);
  const std::vector<std::uint64_t>& steering() const { return steering_marks_; }
  // Likewise.
  void set_outlines(SharedOutlines outlines);
  const SharedOutlines& outlines() const { return outlines_; }
  bool has_room() const;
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
  void request_state(StateRequest request);
  // Whether all but the stalled workers have answered.
  bool state_received() const;
  // With the estimates that the workers last gave.
  Checkpoint checkpoint() const;

  Actions act(double now);

  const FactTable& facts() const { return facts_; }
  const Roster& roster() const { return roster_; }
  int threads() const { return threads_; }  // Over all workers.
  const ProofGraph* graph() const { return graph_.get(); }
  MasterCounts counts() const;
  std::uint64_t expansions() const { return counts_.expansions; }
  ProofNumbers root_numbers() const;
  Thresholds thresholds() const { return sharing_.thresholds(); }
  // Why a worker has asked the run to stop, if one has.
  const std::string& stop_request() const { return stop_request_; }
  void forget_stop_request() { stop_request_.clear(); }

 private:
  void send_model(int worker);
  void send_steering(int worker);
  void send_outlines(int worker);
  void greet(int worker, const Hello& hello);
  void read(int worker, const Report& report, double now);
  void finish_job(int worker, const JobResult& result, double now);
  void hear_trace(const Member& member, Trace trace);
  bool learn(const FactView& fact, Fingerprint land);
  bool learn(const FactView& fact) { return learn(fact, fingerprint_of(fact.land)); }
  void look_up(LookUp request);
  void assign(const Job& job, ProofNode& node, int worker, double now);
  void revoke_leases(Member& member);
  void watch_leases(double now);
  void hear_graph();
  void dispatch(double now);
  void send_orders();

  bool alone() const;
  double thread_budget() const;
  int width_of(const Member& member) const;
  std::size_t jobs_for(const Member& member) const;
  Job job_for(const ProofNode& leaf, const Member& member);
  Job consultation_for(const ProofNode& node, const Member& member);

  ModelledGames& games_;
  const MasterOptions options_;
  FactTable facts_;

  Roster roster_;
  Sharing sharing_;
  LookUpBacklog backlog_;
  Steering steering_;
  std::vector<std::uint64_t> steering_marks_;
  std::unique_ptr<ProofGraph> graph_;
  std::unordered_map<std::uint64_t, int> holders_;  // The worker of each lease.
  std::vector<std::vector<Estimate>> estimates_;    // By worker.
  SharedModel model_;                               // Null for the shipped model.
  SharedOutlines outlines_;
  Actions actions_;

  MasterCounts counts_;
  ProofNumbers running_numbers_;
  std::uint64_t goal_expansions_ = 0;  // Earlier legs included.
  std::uint64_t adapted_expansions_ = 0;
  double adapted_at_ = 0;
  std::uint64_t latest_job_ = 0;
  std::uint64_t latest_request_ = 0;
  std::uint64_t additions_ = 0;
  int threads_ = 0;
  bool paused_ = false;
  bool sampling_ = false;
  bool store_has_more_ = false;
  bool store_behind_ = false;
  std::string stop_request_;
};

}  // namespace sprouts
