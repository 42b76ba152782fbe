#include "common/host/launcher.h"

#include <unistd.h>

#include <cstdlib>

#include "common/host/host.h"
#include "common/io/descriptor.h"

namespace sprouts {
namespace {

struct LaunchedPlace {
  int rank = 0;
  int ranks = 1;
};

int launcher_variable(const char* name) { return static_cast<int>(environment_number(name)); }

// SLURM_PTY_PORT alone proves nothing, since jobs and steps started from that shell inherit it. But
// their tasks have no terminal, and only an interactive shell gives a command its own group.
bool typed_into_slurm_shell() {
  if (std::getenv("SLURM_PTY_PORT") == nullptr) return false;
  if (getpgrp() == launcher_variable("SLURM_TASK_PID")) return false;
  return Descriptor("/dev/tty", O_RDONLY).is_open();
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
