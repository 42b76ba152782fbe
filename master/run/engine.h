// The master wired to its workers and its store. Each turn carries out the master's actions and
// brings it what has happened since.
#pragma once

#include <utility>

#include "common/base/clock.h"
#include "common/host/host.h"
#include "common/host/memory_plan.h"
#include "common/host/work_guard.h"
#include "master/run/fact_deposit.h"
#include "master/run/learning.h"
#include "master/run/outline_choice.h"
#include "master/run/question.h"
#include "master/run/session_options.h"
#include "master/run/warm_start.h"
#include "master/run/worker_pool.h"

namespace sprouts {

inline constexpr const char* kEachLimitReason = "reached the limit for each position";

class Engine {
 public:
  explicit Engine(const SessionOptions& options);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine();

  void turn();
  // The half of a turn that sends nothing. Returns what the master was told.
  std::vector<Incoming> listen();
  std::uint64_t next_proof() { return ++proofs_; }
  // Cancels every job and takes in what the workers still have. Stalled ones are not waited for.
  void gather(const StateRequest& request);
  // Saves the exact ones among the facts that workers hold in reserve. They are the replies of a
  // proof, so a later certificate need not search for them.
  void save_cheap_nimbers();
  // Returns once every fact so far is in the store's log.
  void flush();
  // Returns whether the store has all that was to be saved.
  bool make_durable();
  // Gives the master what the store knows of these lands.
  void recall(std::span<const Key> lands);
  // Sends workers the first part of the store, or more when a search resumes. The rest follows
  // at the pace of the search.
  void warm_up(std::span<const Key> lands, bool resuming, Generation horizon = kLastGeneration);
  // No fact that is saved by now rests on one that is saved later.
  void begin_generation();
  // For the searches from now on. Returns whether an outline names that target.
  bool follow_outlines(const std::string& target) { return outlines_.follow(target, *master_); }
  void close();

  // Empty while the search may go on. Only forget_cancellation and limit_question make it empty
  // again.
  const std::string& stop_reason();
  // The same for work that is not a search, which no count of expansions limits.
  std::string interruption() const;
  // Breaks into long work in this thread once there is a reason to stop, which then stands.
  WorkGuard guard();
  void cancel() noexcept { cancelled_ = true; }
  // Stops the searches so many seconds from now, in place of any earlier such limit.
  void limit_question(std::optional<double> seconds);
  void forget_cancellation();
  // The workers' traces since the last call.
  std::vector<Trace> take_traces() { return std::exchange(traces_, {}); }
  // Whether to call options().progress now.
  bool progress_due();

  const SessionOptions& options() const { return options_; }
  const Log& log() const { return options_.log; }
  const MemoryPlan& memory() const { return memory_; }

  ModelledGames& games() { return *games_; }
  const SharedModel& model() const { return model_; }
  Master& master() { return *master_; }
  WorkerPool& workers() { return *workers_; }
  Store* store() { return store_.get(); }
  // Null unless the session is its writer.
  Store* own_store() { return options_.store_use == StoreUse::kOwn ? store() : nullptr; }
  StoreThread& store_thread() { return *store_thread_; }

  // Totals since the start, over all processes.
  MasterCounts counts() const { return master_->counts(); }
  std::uint64_t facts() const;
  int threads() const { return master_->threads(); }
  double total_cpu_seconds() const;
  double learning_seconds() const { return learning_ ? learning_->seconds() : 0; }
  double busy_seconds() const { return busy_seconds_; }

 private:
  void open_store();
  void learn(std::vector<Sample> samples);
  void act();
  void look_up(LookUp request);
  std::string rank_of(int worker) const;
  void watch_workers(double now);

  const SessionOptions options_;
  const double started_at_ = seconds_since_start();
  MpiTransport* const transport_;  // Null if the workers are threads of this process.
  const Resources resources_;
  bool lockstep_;  // One thread: the master waits for the store, so that runs repeat exactly.
  MemoryPlan memory_;
  SharedModel model_;
  const OutlineChoice outlines_;
  std::shared_ptr<ModelledGames> games_;  // In lockstep they serve the worker too.
  std::unique_ptr<WorkerPool> workers_;
  std::unique_ptr<Store> store_;
  std::unique_ptr<Master> master_;
  std::unique_ptr<Learning> learning_;    // Null if the model stays as it is.
  std::unique_ptr<FactDeposit> deposit_;  // If the store is shared.
  std::unique_ptr<WarmStart> warm_start_;
  std::unique_ptr<StoreThread> store_thread_;  // Last, since its tasks use the rest.

  ActiveClock clock_;
  double turned_at_ = 0;
  double busy_seconds_ = 0;
  bool has_hints_ = false;
  bool only_nimbers_ = false;
  std::vector<Trace> traces_;
  double progress_due_at_ = 0;
  std::atomic<bool> cancelled_ = false;
  std::optional<double> question_ends_at_;
  std::string stop_reason_;
  std::string silence_;  // The reason, if it is a silent rank.
  std::uint64_t proofs_ = 0;
  std::string last_warning_;  // Every worker of a node tends to give the same one.
};

}  // namespace sprouts
