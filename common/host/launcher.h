// What mpirun or srun tells a process about the job that it is part of, before MPI is started.
#pragma once

namespace sprouts {

// The size of the MPI job that started this process, or 1. A command typed into the shell of
// `srun --pty` inherits the shell's rank, but runs alone.
int launched_ranks();
// From 0.
int launched_rank();

}  // namespace sprouts
