// The process's place in an MPI job. main makes exactly one, before anything else:
//
//   Launch launch;
//   if (!launch.is_master()) return launch.serve();
//   return launch.finish(run_the_command());
//
// Workers get their options from the master, so only rank 0 parses and prints. Without a launcher
// MPI is never started, and this costs nothing.
#pragma once

#include <memory>

namespace sprouts {

class MpiTransport;

class Launch {
 public:
  Launch();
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
  static MpiTransport* transport();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sprouts
