// The master's workers, wherever they run: in its own thread, in other threads, or on other ranks.
#pragma once

#include "master/actions.h"
#include "worker/worker.h"

namespace sprouts {

class MpiTransport;

struct Incoming {
  int worker;
  Message message;
};

class Crew {
 public:
  Crew() = default;
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  virtual ~Crew() = default;

  virtual int size() const { return 1; }
  virtual void send(const Envelope& envelope) = 0;
  // What has come. If nothing has, it waits a moment first.
  virtual std::vector<Incoming> collect() = 0;
  // With no job out: returns once nothing in this process uses the tables.
  virtual void rest() {}
  virtual SearchTables* tables() { return nullptr; }
};

// With one thread, the search runs inside collect, a slice at a time, and no clock has a say.
std::unique_ptr<Crew> make_local_crew(const WorkerOptions& options);
std::unique_ptr<Crew> make_remote_crew(MpiTransport& transport, const Setup& setup);

}  // namespace sprouts
