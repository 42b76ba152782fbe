// Real threads for a Worker. They sleep when it has nothing for them.
#pragma once

#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>

#include "common/host/memory_plan.h"
#include "worker/worker.h"

namespace sprouts {

WorkerOptions worker_options(const Setup& setup, int threads, const MemoryPlan& memory);

class WorkerThreads {
 public:
  explicit WorkerThreads(const WorkerOptions& options);
  WorkerThreads(const WorkerThreads&) = delete;
  WorkerThreads& operator=(const WorkerThreads&) = delete;
  ~WorkerThreads();

  Worker& worker() { return worker_; }
  void deliver(const SharedMessage& message);
  // Returns whether a report is urgent, as soon as one is. Rethrows what a thread has thrown.
  bool wait(double seconds);
  // Returns once every thread sleeps.
  void rest();

 private:
  void work(int thread);
  void end_threads();

  Worker worker_;
  std::mutex mutex_;
  std::condition_variable for_threads_;
  std::condition_variable for_owner_;
  std::uint64_t deliveries_ = 0;
  int sleepers_ = 0;  // Since the latest delivery.
  bool urgent_ = false;
  bool ending_ = false;
  std::exception_ptr error_;
  std::vector<std::thread> threads_;
};

}  // namespace sprouts
