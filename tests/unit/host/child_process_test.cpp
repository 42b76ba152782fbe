#include "common/host/child_process.h"

#include <doctest/doctest.h>
#include <poll.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "common/base/failure.h"

namespace sprouts {

TEST_CASE("a child gets its words as they are, and can be stopped") {
  const auto never = [] { return false; };
  const auto echo =
      run_child({"/bin/sh", "-c", "printf %s \"$0\"; exit 3", "0*2|$x"}, never).value();
  CHECK(echo.output == "0*2|$x");
  CHECK(echo.exit_code == 3);
  CHECK(!run_child({"/bin/sleep", "1000"}, [] { return true; }));
  CHECK_THROWS_AS(run_child({"/no/such/program"}, never), Failure);
}

TEST_CASE("a child starts without a fork") {
  static int forks = 0;
  pthread_atfork([] { ++forks; }, nullptr, nullptr);
  CHECK(ask_program({"true"}, 100).value().exit_code == 0);
  CHECK(forks == 0);
}

TEST_CASE("a child dies with a parent that is killed") {
  std::array<int, 2> ends{};
  REQUIRE(pipe(ends.data()) == 0);
  const pid_t parent = fork();
  if (parent == 0) {
    dup2(ends[1], STDERR_FILENO);
    run_child({"/bin/sleep", "200"}, [] { return raise(SIGKILL) == 0; });
  }
  close(ends[1]);
  CHECK(waitpid(parent, nullptr, 0) == parent);
  // The pipe ends once the child, which has it as its standard error, is gone too.
  pollfd end{ends[0], POLLIN, 0};
  CHECK(poll(&end, 1, 100'000) == 1);
  CHECK(end.revents == POLLHUP);
  close(ends[0]);
}

TEST_CASE("a program on PATH answers with its errors, or is missing, or is given up") {
  CHECK(ask_program({"A=b", "sh", "-c", "echo $A >&2"}, 100).value().output == "b\n");
  CHECK(ask_program({"no-such-program"}, 100).value().exit_code == 127);
  CHECK(ask_program({"sh", "-c", "kill -9 $$"}, 100).value().exit_code == 137);
  CHECK(!ask_program({"sleep", "1000"}, 0));
}

}  // namespace sprouts
