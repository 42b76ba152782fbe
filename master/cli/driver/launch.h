// The process's place in an MPI job. main makes exactly one, before anything else:
//
//   Launch launch;
//   if (!launch.is_master()) return launch.serve();
//   ... parse the arguments and run the command ...
//
// Workers get their options from the master, so only rank 0 parses and prints. Without a launcher
// MPI is never started, and this costs nothing.
#pragma once

namespace sprouts {

class Launch {
 public:
  Launch();
  Launch(const Launch&) = delete;
  Launch& operator=(const Launch&) = delete;
  // On rank 0, releases the workers. Every Session must be gone by then.
  ~Launch();

  bool is_master() const;
  // Works for the master's sessions until it is done. Returns the process's exit code.
  int serve();
};

}  // namespace sprouts
