// Threads that work through numbered tasks. If they finish each task that they begin, and take them
// in order, the failure that is reported does not depend on their timing.
#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <mutex>
#include <optional>

#include "common/checker/machine.h"

namespace sprouts::checker {

class Crew {
 public:
  explicit Crew(std::size_t threads) : threads_(threads) {}

  // Runs `work` on every thread, and `report` about once a second. Throws the earliest failure.
  void run(const std::function<void()>& work, const std::function<void()>& report) {
    const auto guarded = [&] {
      try {
        work();
      } catch (const Refusal& refusal) {
        fail(0, refusal);
      } catch (const std::bad_alloc&) {
        fail(0, out_of_memory());
      }
    };
    std::vector<std::future<void>> threads(threads_);
    for (auto& thread : threads) thread = std::async(std::launch::async, guarded);
    for (auto& thread : threads) {
      while (thread.wait_for(std::chrono::seconds(1)) != std::future_status::ready) report();
      thread.get();
    }
    if (failure_) throw Refusal(*failure_);
  }

  void fail(std::uint64_t task, const Refusal& refusal) {
    const std::scoped_lock lock(mutex_);
    if (task >= failed_task_) return;
    failed_task_ = task;
    failure_ = refusal;
  }
  // No task from this one on need be done.
  std::uint64_t failed_task() const { return failed_task_; }
  bool failed() const { return failed_task_ != UINT64_MAX; }

 private:
  std::size_t threads_;
  std::mutex mutex_;
  std::atomic<std::uint64_t> failed_task_ = UINT64_MAX;
  std::optional<Refusal> failure_;
};

}  // namespace sprouts::checker
