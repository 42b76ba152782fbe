// What the machine, its cgroup and Slurm allow this process.
#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace sprouts {

// Empty if the variable is unset.
std::string environment_text(const char* name);
// Zero if it is unset or not a number.
std::uint64_t environment_number(const char* name);

// A bit for each of up to 8,192 cores.
using CoreSet = std::array<std::uint64_t, 128>;
// Those that the calling thread may run on.
CoreSet bound_core_set();
// For the calling thread, and those that it starts. Returns whether it got them all.
bool bind_to(const CoreSet& cores);
// Whether `ulimit -v` or `ulimit -d` holds for this process.
bool has_address_limit();

struct Resources {
  int threads = 0;
  std::uint64_t memory_bytes = 0;
};

// Fills in what is zero, for one of that many workers and ranks on this host. The choice fits the
// machine, its cgroup, Slurm's job and the process's own limits.
Resources choose_resources(Resources wanted, int workers_on_host, int ranks_on_host);
// Under a limit on address space, keeps thread stacks and the allocator from reserving it all. A
// program calls it before it starts a thread.
void spare_address_space();
// Has the allocator give large blocks back as they are freed. By default it keeps them once it has
// seen one go, and copies of a model would then stay within the cap for good.
void return_large_blocks();
// Raises the soft limit on open files. The usual 1,024 do not hold a socket for each rank of a
// large job, or the tables of a large store.
void allow_many_open_files();

std::uint64_t resident_bytes();

// Empty, unless the process is confined to one core and that wastes others.
std::string pinning_warning(int threads, int workers_on_host);

}  // namespace sprouts
