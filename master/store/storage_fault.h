// The ways that a store fails, in words: the cause, then the remedy.
#pragma once

#include <filesystem>
#include <string>

#include "common/base/failure.h"
#include "common/io/system_fault.h"

namespace sprouts {

// The one storage fault that `db check` answers with "no" instead of failing itself.
class DamagedStore : public Failure {
 public:
  DamagedStore(const std::filesystem::path& folder, const std::string& cause);
};

Failure replaced_writer(const std::filesystem::path& folder);
Failure stale_reader(const std::filesystem::path& folder);

// Drops the writer's detour (writer_lease.h) from the paths in a message.
std::string without_detour(std::string message);

}  // namespace sprouts
