// Runs another program, without a shell, and waits for it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace sprouts {

enum class ChildErrors : std::uint8_t { kShown, kInOutput };

struct ChildResult {
  int exit_code = 0;  // 128 and the signal's number, if one ended it.
  std::string output;
};

// The first word is the program's path. Once `stop` returns true, the child is killed with its own
// children, and there is no result. They also die with this process.
std::optional<ChildResult> run_child(const std::vector<std::string>& words,
                                     const std::function<bool()>& stop,
                                     ChildErrors errors = ChildErrors::kShown);
// For a program on PATH that is asked a question. Its output has its errors too. There is no result
// after that many seconds, and the exit code is 127 if the program is missing. Words of the form
// NAME=VALUE before the program set its environment, and `-u NAME` before those unsets a variable.
std::optional<ChildResult> ask_program(std::vector<std::string> words, double seconds);

}  // namespace sprouts
