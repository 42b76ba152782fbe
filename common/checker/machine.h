// What this process may use of the machine, and how it keeps within that.
#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>

#include "common/checker/kernel/refusal.h"

namespace sprouts::checker {

// Empty if the variable is not set. Not while threads run.
std::string environment(const char* name);

int usable_cores();

// The least of the machine's memory, the Slurm job's and the cgroups'. Tests give another root.
std::uint64_t memory_limit(const std::string& root = "");

// What `ulimit -v` and `ulimit -d` leave. They count memory that is merely set aside, too.
std::uint64_t address_space_left();

// Keeps the threads' stacks and malloc's arenas from using that up. Before any thread starts.
void limit_thread_reserves();

// It has no name, and so vanishes however the program ends.
struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using TemporaryFile = std::unique_ptr<std::FILE, FileCloser>;
TemporaryFile temporary_file_in(const std::string& folder);
// Names the cause that errno has.
Refusal temporary_file_fault(const std::string& folder);

inline Refusal out_of_memory() {
  return {Refusal::kUnreadable,
          "out of memory: the limits of this process are too low for this file, its compression "
          "or so many threads"};
}

}  // namespace sprouts::checker
