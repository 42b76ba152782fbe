#include "common/checker/machine.h"

#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace sprouts::checker {
namespace {

// The limits on lives and on rewriting keep every recursion to a fraction of this.
constexpr std::size_t kStackBytes = 2 << 20;
constexpr std::uint64_t kArenaBytes = 64 << 20;  // What glibc sets aside for each.

// 0 if the variable holds no number. Small enough that a product of two, in bytes, fits.
std::uint64_t slurm_number(const char* name, std::uint64_t most) {
  return std::min<std::uint64_t>(std::strtoull(environment(name).c_str(), nullptr, 10), most);
}

}  // namespace

std::string environment(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): no thread runs yet.
  return value == nullptr ? "" : value;
}

int usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

std::uint64_t memory_limit(const std::string& root) {
  std::uint64_t limit = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  const auto lower_to = [&](std::uint64_t bytes) {
    limit = bytes > 0 ? std::min(limit, bytes) : limit;
  };
  const auto cpus = std::max<std::uint64_t>(slurm_number("SLURM_CPUS_ON_NODE", 1 << 13), 1);
  lower_to(slurm_number("SLURM_MEM_PER_NODE", 1 << 30) << 20);
  lower_to(slurm_number("SLURM_MEM_PER_CPU", 1 << 30) * cpus << 20);
  std::ifstream groups(root + "/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    // The path is the third field, and may itself hold colons.
    for (std::filesystem::path group = line.substr(line.find(':', line.find(':') + 1) + 1);;
         group = group.parent_path()) {
      for (const std::string& file :
           {group.string() + "/memory.max", group.string() + "/memory.high",
            "/memory" + group.string() + "/memory.limit_in_bytes"}) {
        std::uint64_t bytes = 0;
        std::ifstream(root + "/sys/fs/cgroup" + file) >> bytes;
        lower_to(bytes);
      }
      if (!group.has_relative_path()) break;
    }
  }
  return limit;
}

std::uint64_t address_space_left() {
  rlimit space{};
  rlimit data{};
  getrlimit(RLIMIT_AS, &space);
  getrlimit(RLIMIT_DATA, &data);
  std::uint64_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  const std::uint64_t limit = std::min(space.rlim_cur, data.rlim_cur);
  return limit - std::min<std::uint64_t>(limit, pages * sysconf(_SC_PAGESIZE));
}

void limit_thread_reserves() {
  // Otherwise each stack is as large as `ulimit -s`, which clusters often raise.
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
  const auto arenas = std::clamp<std::uint64_t>(address_space_left() / 8 / kArenaBytes, 1, 4096);
  mallopt(M_ARENA_MAX, static_cast<int>(arenas));  // NOLINT(concurrency-mt-unsafe)
}

TemporaryFile temporary_file_in(const std::string& folder) {
  std::string name = folder + "/sprouts-check-XXXXXX";
  const int id = mkstemp(name.data());
  TemporaryFile file(id < 0 || unlink(name.c_str()) != 0 ? nullptr : fdopen(id, "w+"));
  if (!file) throw temporary_file_fault(folder);
  return file;
}

Refusal temporary_file_fault(const std::string& folder) {
  return {Refusal::kStorage, "cannot keep a file in the temporary folder " + folder + ": " +
                                 std::generic_category().message(errno) +
                                 "; raise --memory, or choose another with --temp-dir or TMPDIR"};
}

}  // namespace sprouts::checker
