// Which outlines a session follows: those that it was given, and for a target that none of them
// names, the shipped one.
#pragma once

#include "master/run/session_options.h"
#include "master/schedule/master.h"

namespace sprouts {

class OutlineChoice {
 public:
  // Reads the files. A bad one, or more than the cap has room for, throws Failure with kBadInput.
  OutlineChoice(std::span<const std::string> names, std::uint64_t memory_cap);

  // Has the master and its workers follow them. Returns whether one names the target.
  bool follow(const std::string& target, Master& master) const;

 private:
  std::vector<Outline> given_;
  bool with_shipped_;
};

}  // namespace sprouts
