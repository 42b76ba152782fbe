// Lets a thread's owner break into a long piece of work, such as listing a million moves.
//
// The work calls note_work wherever an exception would leave it sound. Every few milliseconds of
// that, the thread's guards are asked, and one that gives a reason ends it with Interrupted.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "common/base/failure.h"

namespace sprouts {

class Interrupted : public Failure {
 public:
  explicit Interrupted(const std::string& reason) : Failure(ExitCode::kStopped, reason) {}
};

class WorkGuard {
 public:
  // Gets the length of the list that is being made, and returns a reason to stop, or nothing.
  using Check = std::function<std::string(std::size_t items)>;

  // Guards this thread while it lives, together with the guards that are there already.
  explicit WorkGuard(Check check);
  WorkGuard(const WorkGuard&) = delete;
  WorkGuard& operator=(const WorkGuard&) = delete;
  ~WorkGuard();

  // `steps` is the work since the last call, roughly in tens of nanoseconds.
  static void note_work(std::size_t steps, std::size_t items) {
    steps_ += steps;
    if (steps_ > kStepsBetweenChecks) [[unlikely]]
      check_all(items);
  }

 private:
  static constexpr std::size_t kStepsBetweenChecks = std::size_t{1} << 18;

  static void check_all(std::size_t items);

  static constinit inline thread_local std::size_t steps_ = 0;
  static constinit inline thread_local WorkGuard* innermost_ = nullptr;

  Check check_;
  WorkGuard* outer_;
};

// A check for a process that has a memory cap. Tables are planned to fit, but nothing plans for the
// moves of a huge position, so it looks at the process's size while a long list grows.
std::string memory_cap_reason(std::size_t cap_bytes, std::size_t items);

}  // namespace sprouts
