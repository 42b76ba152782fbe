// A worker's state machine: orders and updates go in, reports come out. It knows no MPI, clock or
// disk, and starts no thread. Its owner calls step for each search thread, from real threads or
// in turn; every method may run beside any other.
#pragma once

#include <deque>
#include <list>
#include <mutex>
#include <shared_mutex>

#include "common/guide/model/modelled_games.h"
#include "common/protocol/messages.h"
#include "common/search/searcher.h"
#include "worker/fact_reserve.h"

namespace sprouts {

struct WorkerOptions {
  int threads = 1;
  int workers = 1;  // That the master has, this one included.
  std::size_t table_bytes = std::size_t{64} << 20;
  std::size_t cache_bytes = std::size_t{4} << 20;  // Of each thread.
  std::size_t reserve_bytes = std::size_t{1} << 20;
  SearchKind search = SearchKind::kDfpn;
  std::uint64_t seed = 0;
  std::uint64_t incarnation = 1;
  // Of the whole process. If set, a huge expansion that would pass it asks the run to stop.
  std::size_t process_bytes = 0;
  std::uint64_t slice = 128;  // Expansions in a step.
  // As in SearchOptions: for a lone thread beside its master, and for simulations of many.
  std::shared_ptr<ModelledGames> games = {};
  SharedModel model = shipped_model();  // Until the master sends another.
};

class Worker {
 public:
  struct Step {
    bool idle = false;    // There was nothing to do, and will not be until the state changes.
    bool urgent = false;  // The master is waiting for the next report.
    std::uint64_t expansions = 0;
    std::uint64_t facts_learned = 0;
  };

  explicit Worker(const WorkerOptions& options);

  Hello hello();
  void receive(const SharedMessage& message);
  // A short piece of work. One index is never in two calls at once.
  Step step(int index);

  // Breaks into every long step, now and later, so that the threads can end.
  void halt() { halted_ = true; }

  // Whether a report would tell the master more than that the worker is alive.
  bool has_news() const;
  Report take_report();
  // The facts for its peers, or none while they are too few to be worth a message to each.
  FactBatch take_peer_facts(std::size_t peers);
  // How many peers were sent that many facts, and how many were too far behind.
  void count_sharing(std::size_t facts, std::size_t reached, std::size_t missed);
  // Whether there is a job or an update in hand.
  bool occupied() const;

  int threads() const { return options_.threads; }
  // What its searches begin with.
  SearchOptions search_options() const;
  SearchTables& tables() { return tables_; }

 private:
  struct Task {
    Job job;
    std::uint64_t spent = 0;
    int threads = 0;
    bool over = false;
    // Searching threads read this one without the mutex, and the rest only with it.
    std::atomic<bool> cancelled = false;
    Knowledge knowledge;
    ProofNumbers numbers;
    std::vector<Analogy> analogies;
  };
  using Tasks = std::list<Task>;

  struct SearchThread {
    std::unique_ptr<Searcher> searcher;
    std::optional<Tasks::iterator> task;
    std::uint64_t counted = 0;  // The searcher's expansions that are in the report.
  };

  using Lock = std::unique_lock<std::mutex>;

  void obey(const Orders& orders);
  Step learn(const TableUpdate& update);
  Step learn(const PeerFacts& message);
  std::uint64_t add_to_tables(const FactBatch& facts, const FactBatch& hints = {},
                              std::span<const Estimate> estimates = {});
  Step answer(const StateRequest& request);
  std::optional<Tasks::iterator> task_to_join();
  bool must_leave(const Task& task) const;
  Step search(SearchThread& thread, bool fresh, Lock& lock);
  Step leave(SearchThread& thread, bool solved, Lock& lock);
  void describe_children(const Couple& couple, Searcher& searcher, JobResult& result);
  std::string interruption(std::size_t items) const;
  void grow_tables();

  const WorkerOptions options_;
  SearchTables tables_;
  const std::shared_ptr<KeptGuesses> guesses_;
  std::shared_mutex growth_;  // Held alone to grow the tables, and shared to use them.
  std::vector<SearchThread> threads_;

  std::atomic<bool> halted_ = false;

  mutable std::mutex mutex_;           // Guards all below.
  Tasks tasks_;                        // In order of arrival.
  std::deque<SharedMessage> updates_;  // Each a TableUpdate or PeerFacts.
  std::size_t peer_bytes_ = 0;         // Of the latter.
  std::optional<StateRequest> request_;
  std::uint64_t latest_job_ = 0;
  std::uint64_t latest_request_ = 0;
  std::uint64_t traced_at_ = 0;  // In expansions.
  Thresholds thresholds_;
  SharedModel model_ = options_.model;
  SharedOutlines outlines_;
  FactReserve reserve_;
  Report report_;
  FactBatch for_peers_;
  bool news_ = false;
};

}  // namespace sprouts
