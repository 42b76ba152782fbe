#include "common/host/host.h"

#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <vector>

#include "common/base/quantities.h"
#include "common/host/memory_plan.h"

namespace sprouts {
namespace {

// The folders of this process's cgroup and of those above it, under either version.
std::vector<std::filesystem::path> cgroup_folders(const std::string& controller) {
  std::vector<std::filesystem::path> folders;
  std::ifstream list("/proc/self/cgroup");
  for (std::string line; std::getline(list, line);) {
    const std::size_t first = line.find(':');
    const std::size_t second = line.find(':', first + 1);
    if (second == std::string::npos) continue;
    const std::string names = line.substr(first + 1, second - first - 1);
    if (!names.empty() && ("," + names + ",").find("," + controller + ",") == std::string::npos) {
      continue;
    }
    folders.push_back(std::filesystem::path("/sys/fs/cgroup") / names);
    for (const auto& part : std::filesystem::path(line.substr(second + 1)).relative_path()) {
      folders.push_back(folders.back() / part);
    }
  }
  return folders;
}

int bound_cores() {
  int cores = 0;
  for (const std::uint64_t word : bound_core_set()) cores += std::popcount(word);
  return std::max(cores, 1);
}

int host_cores() {
  auto cores = static_cast<std::uint64_t>(std::max(1L, sysconf(_SC_NPROCESSORS_ONLN)));
  if (const std::uint64_t slurm = environment_number("SLURM_CPUS_ON_NODE"))
    cores = std::min(cores, slurm);
  for (const std::filesystem::path& folder : cgroup_folders("cpu")) {
    long quota = 0;
    long period = 0;
    std::ifstream(folder / "cpu.max") >> quota >> period;
    std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
    std::ifstream(folder / "cpu.cfs_period_us") >> period;
    if (quota > 0 && period > 0) {
      cores = std::min<std::uint64_t>(cores, (quota + period - 1) / period);
    }
  }
  return static_cast<int>(cores);
}

std::uint64_t default_memory(int ranks_on_host) {
  const auto machine = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) *
                       static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  // A limit was set for this job, so most of it is ours. A machine is shared with other programs.
  const std::uint64_t cores = environment_number("SLURM_CPUS_ON_NODE");
  std::uint64_t limit = environment_number("SLURM_MEM_PER_NODE") << 20;
  if (limit == 0) limit = environment_number("SLURM_MEM_PER_CPU") * cores << 20;
  if (limit == 0 && environment_number("SLURM_JOB_ID") != 0) limit = machine;
  for (const std::filesystem::path& folder : cgroup_folders("memory")) {
    for (const char* name : {"memory.max", "memory.limit_in_bytes"}) {
      std::uint64_t bytes = 0;
      std::ifstream(folder / name) >> bytes;
      if (bytes > 0 && bytes < machine && (limit == 0 || bytes < limit)) limit = bytes;
    }
  }
  const std::uint64_t share = limit == 0 ? machine / 2 : std::min(limit, machine) / 4 * 3;
  return share / static_cast<std::uint64_t>(ranks_on_host);
}

constexpr std::uint64_t kMostStackBytes = std::uint64_t{8} << 20;

// A field of /proc/self/statm: 0 is the address space, 1 what is resident, and 5 the data.
std::uint64_t process_bytes(int field) {
  std::ifstream file("/proc/self/statm");
  std::uint64_t pages = 0;
  for (int skipped = 0; skipped <= field; ++skipped) file >> pages;
  return pages * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

// What `ulimit -v` and `ulimit -d` still allow. They count what is reserved, touched or not.
std::optional<std::uint64_t> address_room() {
  std::optional<std::uint64_t> room;
  for (const auto& [resource, field] : {std::pair(RLIMIT_AS, 0), std::pair(RLIMIT_DATA, 5)}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    const std::uint64_t left =
        limit.rlim_cur - std::min<std::uint64_t>(limit.rlim_cur, process_bytes(field));
    room = std::min(room.value_or(left), left);
  }
  return room;
}

// The cap for a process with that many search threads, beside those of the store and of MPI.
std::uint64_t memory_for(int threads, int ranks_on_host) {
  constexpr int kOtherThreads = 6;
  const std::uint64_t share = default_memory(ranks_on_host);
  const std::optional<std::uint64_t> room = address_room();
  if (!room) return share;
  const std::uint64_t stacks =
      kMostStackBytes * static_cast<std::uint64_t>(threads + kOtherThreads);
  return std::min(share, (*room - std::min(*room, stacks)) / 4 * 3);
}

}  // namespace

std::string environment_text(const char* name) {
  const char* text = std::getenv(name);
  return text == nullptr ? "" : text;
}

std::uint64_t environment_number(const char* name) {
  return whole_number<std::uint64_t>(environment_text(name)).value_or(0);
}

CoreSet bound_core_set() {
  CoreSet cores{};
  sched_getaffinity(0, sizeof cores, reinterpret_cast<cpu_set_t*>(cores.data()));
  return cores;
}

bool bind_to(const CoreSet& cores) {
  sched_setaffinity(0, sizeof cores, reinterpret_cast<const cpu_set_t*>(cores.data()));
  return bound_core_set() == cores;
}

bool has_address_limit() { return address_room().has_value(); }

Resources choose_resources(Resources wanted, int workers_on_host, int ranks_on_host) {
  const auto memory = [&](int threads) {
    return wanted.memory_bytes > 0 ? wanted.memory_bytes : memory_for(threads, ranks_on_host);
  };
  int threads = wanted.threads;
  if (threads == 0) {
    threads = std::clamp(host_cores() / std::max(workers_on_host, 1), 1, bound_cores());
    while (threads > 1 && memory(threads) < MemoryPlan::least_cap(threads, ranks_on_host > 1))
      --threads;
  }
  return {threads, memory(threads)};
}

void return_large_blocks() {
  constexpr int kLargeBytes = 2 << 20;
  mallopt(M_MMAP_THRESHOLD, kLargeBytes);
  mallopt(M_TRIM_THRESHOLD, kLargeBytes);
}

void spare_address_space() {
  if (!address_room()) return;
  // Each arena reserves 64 MB. Searches allocate little, so threads can share one.
  mallopt(M_ARENA_MAX, 1);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kMostStackBytes);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
}

void allow_many_open_files() {
  // Children inherit the limit, and some programs close every number below it.
  constexpr rlim_t kEnough = 1 << 18;
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = std::clamp(kEnough, limit.rlim_cur, limit.rlim_max);
  setrlimit(RLIMIT_NOFILE, &limit);
}

std::uint64_t resident_bytes() { return process_bytes(1); }

std::string pinning_warning(int threads, int workers_on_host) {
  if (bound_cores() > 1) return {};
  const bool by_mpirun = std::getenv("OMPI_COMM_WORLD_SIZE") != nullptr;
  const std::string remedy =
      by_mpirun ? "pass --bind-to none to mpirun" : "give it more, as with srun --cpus-per-task";
  if (threads > 1) {
    return std::to_string(threads) + " search threads are pinned to one core; " + remedy;
  }
  if (threads == 0 && by_mpirun && host_cores() >= 2 * workers_on_host) {
    return "a worker is pinned to one core and leaves others idle; " + remedy;
  }
  return {};
}

}  // namespace sprouts
