#include "master/python/searching.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "common/base/clock.h"

namespace sprouts::python {
namespace {

// The session asks far more often, and taking the lock may wait for another thread.
constexpr double kSignalSeconds = 0.05;

bool is_cancelled(const Answer& answer) { return answer.reason == "cancelled"; }

}  // namespace

Searching::Searching(SessionOptions options) : options_(std::move(options)) {
  options_.stop_request = [this] {
    look_for_signals();
    return std::string();
  };
  if (options_.db) writer_.emplace();
  const pybind11::gil_scoped_release unlocked;
  session_ = std::make_unique<Session>(options_);
}

Searching::~Searching() { leave_to_parent(); }

void Searching::leave_to_parent() {
  if (std::exchange(fork_depth_, fork_depth()) == fork_depth()) return;
  // Its destructor would wait for threads that are not here, and give the parent's store up.
  std::ignore = session_.release();
  busy_ = false;
  raised_.reset();
}

void Searching::look_for_signals() {
  if (!busy_ || !session_ || raised_ || seconds_since_start() < next_look_at_) return;
  const pybind11::gil_scoped_acquire locked;
  next_look_at_ = seconds_since_start() + kSignalSeconds;
  if (PyErr_CheckSignals() == 0) return;
  raised_.emplace();
  session_->cancel();
}

void Searching::require_idle() const {
  if (busy_) throw Failure(ExitCode::kBadInput, "the session is busy with another question");
}

Answer Searching::solve(const Question& question) {
  Answer answer;
  run([&](Session& session) { return is_cancelled(answer = session.solve(question)); });
  return answer;
}

void Searching::solve(Family& family, std::optional<double> seconds_each) {
  run([&](Session& session) {
    family.solve(session, seconds_each);
    return std::ranges::any_of(family.members, is_cancelled, &FamilyMember::answer);
  });
}

void Searching::run(const std::function<bool(Session&)>& ask) {
  leave_to_parent();
  require_idle();
  if (closed_) throw Failure(ExitCode::kBadInput, "the session is closed");
  if (!session_ && options_.db) {
    throw Failure(ExitCode::kBadInput,
                  "the session was opened before a fork, and only the process that opened it "
                  "writes its store; here, use Store to read that, or a session without a db");
  }
  busy_ = true;
  try {
    const pybind11::gil_scoped_release unlocked;
    if (!session_) session_ = std::make_unique<Session>(options_);
    // A Ctrl-C that came too late for one question has cancelled the next.
    while (ask(*session_) && !raised_) continue;
  } catch (...) {
    busy_ = false;
    raised_.reset();
    throw;
  }
  busy_ = false;
  if (raised_) throw *std::exchange(raised_, std::nullopt);
}

void Searching::close() {
  leave_to_parent();
  require_idle();
  if (session_) session_->close();
  session_.reset();
  writer_.reset();
  closed_ = true;
}

}  // namespace sprouts::python
