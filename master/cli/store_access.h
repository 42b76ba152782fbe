// How a command that does not search opens the store.
#pragma once

#include <algorithm>

#include "master/cli/common_options.h"
#include "master/cli/console.h"
#include "master/store/store.h"

namespace sprouts {

// A quarter of --memory, so that two stores and the game's caches fit.
inline StoreOptions store_options(const CommonOptions& common, StoreAccess access) {
  constexpr std::uint64_t kPlenty = std::uint64_t{256} << 20;
  StoreOptions options;
  options.access = access;
  options.memory_bytes = std::min(common.memory_cap() / 4, kPlenty);
  options.warn = [](const std::string& message) { log_warning(message); };
  return options;
}

}  // namespace sprouts
