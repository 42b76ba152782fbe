// A session for Python: other threads run while it searches, and Ctrl-C stops it with all saved.
#pragma once

#include <pybind11/pybind11.h>

#include <optional>

#include "master/family/family.h"
#include "master/python/forks.h"

namespace sprouts::python {

// Every method is called with the interpreter's lock. In a forked process, a session without a
// store begins anew, and one with a store is refused: that store's writer is the parent.
class Searching {
 public:
  explicit Searching(SessionOptions options);
  Searching(const Searching&) = delete;
  Searching& operator=(const Searching&) = delete;
  ~Searching();

  // Throws what a signal's handler has raised, such as KeyboardInterrupt, once the search has
  // stopped. The same question then goes on where it was.
  Answer solve(const Question& question);
  void solve(Family& family, std::optional<double> seconds_each);
  void close();

 private:
  // Asks again while `ask` returns that a cancellation has cut it short.
  void run(const std::function<bool(Session&)>& ask);
  void leave_to_parent();
  void require_idle() const;
  void look_for_signals();

  SessionOptions options_;
  int fork_depth_ = fork_depth();
  bool closed_ = false;
  bool busy_ = false;
  double next_look_at_ = 0;
  std::optional<pybind11::error_already_set> raised_;
  std::optional<OpenWriter> writer_;
  std::unique_ptr<Session> session_;
};

}  // namespace sprouts::python
