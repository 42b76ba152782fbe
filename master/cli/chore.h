// Progress and stopping for long work that is not a search.
#pragma once

#include <chrono>

#include "master/cli/common_options.h"

namespace sprouts {

class Chore {
 public:
  // Catches USR1, TERM and INT from here on. `name` reads like "exporting".
  Chore(std::string name, const CommonOptions& common);

  // Call it every few thousand records. After a signal or the time limit it throws Failure with
  // kStopped.
  void operator()(std::uint64_t records) const;

 private:
  std::string name_;
  RunOptions options_;
  std::chrono::steady_clock::time_point begun_ = std::chrono::steady_clock::now();
};

}  // namespace sprouts
