// The files of a split, PREFIX1.txt and so on, as `solve --list` reads them.
#pragma once

#include "common/base/log.h"
#include "master/split/split.h"

namespace sprouts {

inline constexpr int kMostParts = 256;

class PartFiles {
 public:
  // Throws Failure, and changes nothing, if a file cannot be written or must be kept.
  PartFiles(std::string prefix, int count, std::string target, bool force);

  // From 1.
  std::string name(int number) const { return prefix_ + std::to_string(number) + ".txt"; }
  // Also removes the further parts of an earlier split that it may replace.
  void write(const std::vector<Part>& parts, const Log& log) const;

 private:
  void remove_stale(const Log& log) const;

  std::string prefix_;
  int count_;
  std::string target_;
  bool force_;
};

}  // namespace sprouts
