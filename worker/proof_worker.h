// A worker's threads for writing a certificate: orders go in, reports come out. They use the
// search's tables, which nothing else may use while this lives.
#pragma once

#include <condition_variable>
#include <deque>
#include <set>
#include <thread>

#include "common/proof/proof_search.h"
#include "worker/worker.h"

namespace sprouts {

class ProofWorker {
 public:
  // `first` begins the proof. Without `look_up`, the store is asked through the reports.
  ProofWorker(SearchTables& tables, SearchOptions search, const WorkerOptions& options,
              std::size_t memory_bytes, const ProofOrders& first, StoreLookUp look_up = {});
  ProofWorker(const ProofWorker&) = delete;
  ProofWorker& operator=(const ProofWorker&) = delete;
  // Drops the jobs in hand.
  ~ProofWorker();

  std::uint64_t proof() const { return proof_; }
  void receive(const ProofOrders& orders);
  // Returns as soon as there is something to report. Rethrows what a thread has thrown.
  ProofReport wait(double seconds);

 private:
  void work(int thread);
  std::optional<ProofJob> next_job();
  std::vector<Fact> ask_master(std::vector<Key> lands);
  void end_threads();

  const std::uint64_t proof_;
  const bool misere_;
  const WorkerOptions options_;
  SearchOptions search_;  // Each thread has two caches of its size.
  StoreLookUp look_up_;
  ProofTables tables_;
  std::atomic<bool> ending_ = false;

  std::mutex mutex_;  // Guards all below.
  std::condition_variable for_threads_;
  std::condition_variable for_owner_;
  std::deque<ProofJob> jobs_;
  ProofReport report_;
  std::uint64_t look_ups_ = 0;
  std::set<std::uint64_t> answered_;
  std::exception_ptr error_;
  std::vector<std::thread> threads_;
};

}  // namespace sprouts
