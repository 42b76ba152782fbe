#include "master/cli/campaign/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "common/game/failure.h"

namespace sprouts {
namespace {

// Returns an errno, or 0.
int spawn(std::vector<std::string>& words, int output, pid_t& child) {
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  const int error = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

// Returns false if it was stopped before the end.
bool read_to_end(int pipe, const std::function<bool()>& stop, std::string& output) {
  constexpr int kPollMilliseconds = 100;
  while (!stop()) {
    pollfd waiting{pipe, POLLIN, 0};
    if (poll(&waiting, 1, kPollMilliseconds) <= 0) continue;
    std::array<char, 4096> bytes{};
    const ssize_t count = read(pipe, bytes.data(), bytes.size());
    if (count > 0) output.append(bytes.data(), static_cast<std::size_t>(count));
    if (count == 0 || (count < 0 && errno != EINTR)) return true;
  }
  return false;
}

}  // namespace

std::optional<ChildResult> run_child(std::vector<std::string> words,
                                     const std::function<bool()>& stop) {
  const auto fault = [&](int error) {
    return Failure(ExitCode::kInternal, "cannot run " + words[0] + ": " + std::strerror(error));
  };
  std::array<int, 2> pipe{};
  if (pipe2(pipe.data(), O_CLOEXEC) != 0) throw fault(errno);
  pid_t child = 0;
  const int error = spawn(words, pipe[1], child);
  close(pipe[1]);
  ChildResult result;
  const bool finished = error == 0 && read_to_end(pipe[0], stop, result.output);
  close(pipe[0]);
  if (error != 0) throw fault(error);

  if (!finished) kill(child, SIGKILL);
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) throw fault(errno);
  }
  // A signal for the whole job may have reached the child first.
  if (!finished || (WIFSIGNALED(status) && stop())) return std::nullopt;
  result.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  return result;
}

}  // namespace sprouts
