#include "common/host/launcher.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

namespace sprouts {
namespace {

struct LaunchedPlace {
  int rank = 0;
  int ranks = 1;
};

// Zero if it is unset or not a number.
int launcher_variable(const char* name) {
  const char* text = std::getenv(name);
  return text == nullptr ? 0 : static_cast<int>(std::max(0L, std::strtol(text, nullptr, 10)));
}

// SLURM_PTY_PORT alone proves nothing, since jobs and steps started from that shell inherit it. But
// their tasks have no terminal, and only an interactive shell gives a command its own group.
bool typed_into_slurm_shell() {
  if (std::getenv("SLURM_PTY_PORT") == nullptr) return false;
  if (getpgrp() == launcher_variable("SLURM_TASK_PID")) return false;
  const int terminal = open("/dev/tty", O_RDONLY | O_CLOEXEC);
  if (terminal >= 0) close(terminal);
  return terminal >= 0;
}

LaunchedPlace launched_place() {
  if (const int ranks = launcher_variable("OMPI_COMM_WORLD_SIZE"); ranks > 0) {
    return {launcher_variable("OMPI_COMM_WORLD_RANK"), ranks};
  }
  if (typed_into_slurm_shell()) return {};
  if (const int ranks = launcher_variable("PMI_SIZE"); ranks > 0) {
    return {launcher_variable("PMI_RANK"), ranks};
  }
  const int tasks = launcher_variable("SLURM_STEP_NUM_TASKS");
  if (tasks == 0 || std::getenv("PMIX_RANK") == nullptr) return {};
  return {launcher_variable("PMIX_RANK"), tasks};
}

}  // namespace

int launched_ranks() { return launched_place().ranks; }
int launched_rank() { return launched_place().rank; }

}  // namespace sprouts
