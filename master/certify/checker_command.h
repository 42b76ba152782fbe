// How the solver calls the separate checker.
#pragma once

#include <unistd.h>

#include <filesystem>
#include <string>
#include <vector>

#include "common/base/failure.h"
#include "common/base/text.h"

namespace sprouts {

// The sprouts-check that is beside this program, with these options. Zero threads leave the choice
// open. If there is none, it throws Failure, which names the `user` that needs it.
inline std::vector<std::string> checker_command(const std::string& user, int threads, bool quiet) {
  const std::string checker =
      std::filesystem::read_symlink("/proc/self/exe").parent_path() / "sprouts-check";
  if (access(checker.c_str(), X_OK) != 0) {
    throw Failure(ExitCode::kBadInput, user + " needs the program " + printable(checker) +
                                           "; build or install it beside sprouts");
  }
  std::vector<std::string> words{checker};
  if (threads > 0) words.insert(words.end(), {"--threads", std::to_string(threads)});
  if (quiet) words.emplace_back("--quiet");
  return words;
}

}  // namespace sprouts
