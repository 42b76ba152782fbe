// The master wired to its crew and its store. Each turn carries out the master's actions and
// brings it what has happened since.
#pragma once

#include "master/cli/driver/clock.h"
#include "master/cli/driver/crew.h"
#include "master/cli/driver/memory_plan.h"
#include "master/cli/driver/run_options.h"
#include "master/cli/driver/warm_start.h"

namespace sprouts {

class Engine {
 public:
  explicit Engine(const RunOptions& options);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine();

  void turn();
  // Cancels every job and takes in what the workers still have. Stalled ones are not waited for.
  void gather(const Inquiry& inquiry);
  // Returns once every fact so far is in the store's log.
  void flush();
  // Gives the master what the store knows of these lands.
  void recall(std::span<const Key> lands);
  // Sends workers the first part of the store, or more when a search resumes. The rest follows
  // at the pace of the search.
  void warm_up(std::span<const Key> lands, bool resuming);
  void close();

  // Empty while the run may go on. It never goes back to empty.
  const std::string& stop_reason();

  const RunOptions& options() const { return options_; }
  const MemoryPlan& memory() const { return memory_; }
  int local_threads() const { return local_threads_; }
  Games& games() { return games_; }
  Master& master() { return *master_; }
  Crew& crew() { return *crew_; }
  Store* store() { return store_.get(); }
  StoreThread& store_thread() { return *store_thread_; }

  // Totals since the start, over all processes.
  int threads() const;
  double total_cpu_seconds() const;
  double busy_seconds() const { return busy_seconds_; }

 private:
  void act();
  void look_up(LookUp request);
  void watch_workers(double now);

  RunOptions options_;
  bool remote_;
  int local_threads_;
  bool lockstep_;  // One thread: the master waits for the store, so that runs repeat exactly.
  MemoryPlan memory_;
  Games games_;
  std::unique_ptr<Crew> crew_;
  std::unique_ptr<Store> store_;
  std::unique_ptr<Master> master_;
  std::unique_ptr<WarmStart> warm_start_;
  std::unique_ptr<StoreThread> store_thread_;  // Last, since its errands use the rest.

  Vigil vigil_;
  double turned_at_ = 0;
  double busy_seconds_ = 0;
  bool has_hints_ = false;
  std::string stop_reason_;
  std::string last_warning_;  // Every worker of a node tends to give the same one.
};

}  // namespace sprouts
