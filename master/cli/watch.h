// The time limit, the memory cap and the progress line of a command that works in this process
// alone and has nothing to save.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "master/cli/driver/run_options.h"

namespace sprouts {

class Watch {
 public:
  explicit Watch(const RunOptions& options);
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;
  ~Watch();

  bool out_of_time() const;
  // True a little before the cap, since tables grow between two looks.
  bool out_of_memory() const;
  // Throws Failure if either has run out. Otherwise it may show "DONE NOUNs" as progress.
  void check(std::uint64_t done, const char* noun) const;
  void show(std::uint64_t done, const char* noun) const;

 private:
  std::optional<double> seconds_;
  std::uint64_t bytes_;
  bool progress_;
};

}  // namespace sprouts
