// The store's own thread, so that no write, look-up or checkpoint holds up the master.
//
// A task sees every fact that was given to save before it. All methods are for one thread, the
// master's, and each rethrows a fault of the store.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

#include "common/protocol/fact_batch.h"
#include "master/store/store.h"

namespace sprouts {

// A part at a time, so that it takes little memory.
void put_batch(Store& store, const FactBatch& facts);

class StoreThread {
 public:
  // A task runs in the store's thread. The reply that it returns, if any, runs in the master's.
  using Reply = std::function<void()>;
  using Task = std::function<Reply()>;

  StoreThread(Store& store, std::size_t queue_bytes);
  StoreThread(const StoreThread&) = delete;
  StoreThread& operator=(const StoreThread&) = delete;
  // Writes the facts that are left. Tasks that have not begun are dropped.
  ~StoreThread();

  // The facts reach the log within a moment. It waits only if the queue is full.
  void save(const FactBatch& facts);
  void post(Task task);
  // Posts a task that has no reply.
  void write(std::function<void(Store&)> work);
  // Runs the replies that are ready; with `wait`, all that are owed.
  void take_replies(bool wait = false);
  // Returns once all that was saved or posted is done and replied to.
  void drain();

  bool behind() const;
  // Whether the thread has met a fault and ended.
  bool failed() const;

 private:
  void run();
  void check() const;

  Store& store_;
  const std::size_t queue_bytes_;
  std::size_t owed_ = 0;  // The master's own count.

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  FactBatch facts_;
  std::deque<Task> tasks_;
  std::deque<Reply> replies_;
  std::exception_ptr error_;
  bool ending_ = false;
  std::thread thread_;
};

}  // namespace sprouts
