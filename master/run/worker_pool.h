// The master's workers, wherever they run: in its own thread, in other threads, or on other ranks.
#pragma once

#include "master/schedule/actions.h"
#include "worker/worker.h"

namespace sprouts {

class MpiTransport;

struct Incoming {
  int worker;
  Message message;
};

class WorkerPool {
 public:
  WorkerPool() = default;
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;
  virtual ~WorkerPool() = default;

  virtual int size() const { return 1; }
  virtual void send(const Envelope& envelope) = 0;
  // What has come. If nothing has, it waits a moment first: the shorter, the more `threads` search.
  virtual std::vector<Incoming> collect(int threads) = 0;
  // With no job out: returns once nothing in this process uses the tables.
  virtual void rest() {}
  virtual SearchTables* tables() { return nullptr; }
};

// With one thread, the search runs inside collect, a slice at a time, and no clock has a say.
std::unique_ptr<WorkerPool> make_local_pool(const WorkerOptions& options);
std::unique_ptr<WorkerPool> make_remote_pool(MpiTransport& transport, const Setup& setup);

}  // namespace sprouts
