// Runs another program, without a shell, and waits for it.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace sprouts {

struct ChildResult {
  int exit_code = 0;  // 128 and the signal's number, if one ended it.
  std::string output;
};

// The first word is the program. Its standard error is ours. Once `stop` returns true, the child is
// killed and there is no result.
std::optional<ChildResult> run_child(std::vector<std::string> words,
                                     const std::function<bool()>& stop);

}  // namespace sprouts
