#include "common/host/child_process.h"

#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstring>
#include <memory>
#include <utility>

#include "common/base/clock.h"
#include "common/base/failure.h"
#include "common/io/descriptor.h"

namespace sprouts {
namespace {

// Started by posix_spawn, since some networks' MPI drivers do not survive a fork. It is killed if
// it still runs when the object goes.
class ChildProcess {
 public:
  ChildProcess(std::vector<std::string> words, ChildErrors errors) : name_(words.front()) {
    const Descriptor output = open_pipe(output_);
    Descriptor watched;
    lifeline_ = open_pipe(watched);

    posix_spawn_file_actions_t actions;
    require(posix_spawn_file_actions_init(&actions));
    const std::unique_ptr<posix_spawn_file_actions_t, int (*)(posix_spawn_file_actions_t*)> owner(
        &actions, posix_spawn_file_actions_destroy);
    require(posix_spawn_file_actions_adddup2(&actions, output.id(), STDOUT_FILENO));
    if (errors == ChildErrors::kInOutput)
      require(posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO));
    require(posix_spawn_file_actions_adddup2(&actions, watched.id(), STDERR_FILENO + 1));
    require(posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0));
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
    // A group of its own, so that its children end with it.
    posix_spawnattr_t attributes;
    require(posix_spawnattr_init(&attributes));
    const std::unique_ptr<posix_spawnattr_t, int (*)(posix_spawnattr_t*)> attributes_owner(
        &attributes, posix_spawnattr_destroy);
    require(posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP));
    require(posix_spawn(&id_, name_.c_str(), &actions, &attributes, arguments.data(), environ));

    // posix_spawn cannot ask for PR_SET_PDEATHSIG. Instead the kernel signals the owner of the
    // child's end of this pipe when ours closes, however this process ends.
    fcntl(watched.id(), F_SETOWN, -id_);
    fcntl(watched.id(), F_SETSIG, SIGKILL);
    fcntl(watched.id(), F_SETFL, O_ASYNC);
  }
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess() {
    if (id_ == 0) return;
    kill(-id_, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(id_, nullptr, 0));
  }

  // Nothing if it was stopped before the end.
  std::optional<std::string> read_to_end(const std::function<bool()>& stop) const {
    constexpr int kPollMilliseconds = 100;
    for (std::string output; !stop();) {
      pollfd waiting{output_.id(), POLLIN, 0};
      if (poll(&waiting, 1, kPollMilliseconds) <= 0) continue;
      std::array<char, 4096> bytes{};
      const ssize_t count = TEMP_FAILURE_RETRY(read(output_.id(), bytes.data(), bytes.size()));
      if (count < 0) require(errno);
      if (count == 0) return output;
      output.append(bytes.data(), static_cast<std::size_t>(count));
    }
    return std::nullopt;
  }

  int wait_for_status() {
    int status = 0;
    const pid_t id = std::exchange(id_, 0);
    if (TEMP_FAILURE_RETRY(waitpid(id, &status, 0)) < 0) require(errno);
    return status;
  }

 private:
  // Returns the end to write to.
  Descriptor open_pipe(Descriptor& reading) const {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) require(errno);
    reading = Descriptor(ends[0]);
    return Descriptor(ends[1]);
  }

  void require(int error) const {
    if (error != 0)
      throw Failure(ExitCode::kInternal, "cannot run " + name_ + ": " + std::strerror(error));
  }

  std::string name_;
  Descriptor output_;
  Descriptor lifeline_;
  pid_t id_ = 0;
};

}  // namespace

std::optional<ChildResult> run_child(const std::vector<std::string>& words,
                                     const std::function<bool()>& stop, ChildErrors errors) {
  ChildProcess child(words, errors);
  std::optional<std::string> output = child.read_to_end(stop);
  if (!output) return std::nullopt;
  const int status = child.wait_for_status();
  if (!WIFSIGNALED(status)) return ChildResult{WEXITSTATUS(status), std::move(*output)};
  // A signal for the whole job may have reached the child first.
  if (stop()) return std::nullopt;
  return ChildResult{128 + WTERMSIG(status), std::move(*output)};
}

std::optional<ChildResult> ask_program(std::vector<std::string> words, double seconds) {
  words.insert(words.begin(), "/usr/bin/env");
  const double deadline = seconds_since_start() + seconds;
  return run_child(
      words, [=] { return seconds_since_start() > deadline; }, ChildErrors::kInOutput);
}

}  // namespace sprouts
