// The kernel's links, within a share of the memory.
#pragma once

#include "common/checker/crew.h"
#include "common/checker/kernel/links.h"
#include "common/checker/settings.h"

namespace sprouts::checker {

class BoundedLinks {
 public:
  // Lines of about `text_bytes` wait in a file, unless they fit in a quarter of the memory.
  BoundedLinks(bool misere, std::uint64_t text_bytes, const Settings& settings);

  // From any thread. Each line has its newline.
  void add(std::string_view lines);
  // Throws unless each given line is proved, and the claim too if it is not empty. Nothing else may
  // hold memory by now.
  void check(std::string_view claim, LineNumber lines);

 private:
  const Settings& settings_;
  const std::size_t parts_;
  const TemporaryFile file_;
  std::mutex mutex_;
  Links links_;
};

}  // namespace sprouts::checker
