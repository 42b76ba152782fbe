// The process's place in an MPI job. main makes exactly one, before anything else:
//
//   Launch launch(log, may_use_workers(arguments));
//   if (!launch.is_master()) return launch.serve();
//   return launch.finish(run_the_command());
//
// Workers get their options from the master, so only rank 0 parses and prints. Without a launcher
// MPI is never started, and this costs nothing. Nor is it for a command that has no use for
// workers, since starting waits for every rank, and a script may run that command in one task
// alone.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "common/base/log.h"

namespace sprouts {

class MpiTransport;

// False only if the program's arguments surely start no search. Every rank must come to the same
// answer without parsing them, and a worker may have been given none.
bool may_use_workers(const std::vector<std::string_view>& arguments);

class Launch {
 public:
  // Throws Failure if MPI does not see the launcher's other ranks. Ends the process if they never
  // come, since the start of MPI cannot be interrupted.
  Launch(Log log, bool wants_workers);
  Launch(const Launch&) = delete;
  Launch& operator=(const Launch&) = delete;
  ~Launch();

  bool is_master() const;
  // Works for the master's sessions until it is done. Returns the process's exit code.
  int serve();
  // On rank 0, once every Session is gone: releases the workers and returns the code. If one does
  // not answer, it ends the whole job with that code instead.
  int finish(int exit_code);

  // Null unless this process is one of several ranks.
  MpiTransport* transport() const;
  // Numbers the sessions, so that workers tell a late message from a new one.
  std::uint64_t next_session() { return ++sessions_; }

 private:
  struct State;
  Log log_;
  int rank_ = 0;
  std::unique_ptr<State> state_;
  std::uint64_t sessions_ = 0;
};

}  // namespace sprouts
