// Every way that storage fails, in words: the cause, then the remedy.
#pragma once

#include <filesystem>
#include <string>

#include "common/game/failure.h"

namespace sprouts {

// The one storage fault that `db check` answers with "no" instead of failing itself.
class DamagedStore : public Failure {
 public:
  DamagedStore(const std::filesystem::path& folder, const std::string& cause);
};

// `action` completes "cannot ...". `error` is an errno.
Failure system_fault(const std::string& action, int error);
Failure replaced_writer(const std::filesystem::path& folder);

// As one would type it in a shell.
std::string shell_word(const std::string& text);
// Drops the writer's detour (writer_lease.h) from the paths in a message.
std::string without_detour(std::string message);

}  // namespace sprouts
