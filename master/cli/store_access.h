// How a command that does not search opens the store.
#pragma once

#include <algorithm>

#include "common/host/host.h"
#include "master/cli/common_options.h"
#include "master/cli/console.h"
#include "master/store/store.h"

namespace sprouts {

// A quarter of --memory, so that two stores and the game's caches fit.
inline StoreOptions store_options(const CommonOptions& common, StoreAccess access) {
  constexpr std::uint64_t kPlenty = std::uint64_t{256} << 20;
  const std::uint64_t cap = choose_resources({1, common.run.memory_bytes}, 1, 1).memory_bytes;
  StoreOptions options;
  options.access = access;
  options.memory_bytes = std::min(cap / 4, kPlenty);
  options.warn = [](const std::string& message) { log_warning(message); };
  return options;
}

}  // namespace sprouts
