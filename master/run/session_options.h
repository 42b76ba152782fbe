// How a session is to run.
#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/base/log.h"
#include "common/search/search_kind.h"

namespace sprouts {

class Launch;

struct Progress {
  std::string label;  // Such as "0*17" or "0*9 misere".
  double seconds = 0;
  bool certifying = false;
  std::uint64_t lines = 0;  // Of the certificate. The rest is about a search.
  std::uint64_t expansions = 0;
  double expansions_per_second = 0;
  std::uint64_t facts = 0;
  int threads = 0;
  double busy = 0;  // The share of the threads that have a job.
  double proof_number = 0;
  double disproof_number = 0;
  // A certificate is written from the most lives down to none.
  int lives = 0;
  std::uint64_t waiting = 0;  // Citations of lines that are still to be written.
  std::string focus = {};     // The deepest position that takes half of a search's present effort.
};

enum class StoreUse : std::uint8_t {
  kOwn,  // The session is the store's one writer while it lives.
  // It sees the store as it was when opened, and keeps no other run out. It saves only its facts,
  // as often as a checkpoint and at its end, unless another run holds the store then.
  kShare,
  kRead,  // The same, but it changes nothing.
};

// A zero means "choose for me", or "no limit".
struct SessionOptions {
  std::optional<std::filesystem::path> db = {};  // Without one, nothing is read or saved.
  int threads = 0;                               // Of each worker process.
  std::uint64_t memory_bytes = 0;                // The cap of each process.
  // Whether nothing else takes memory in this process. The session can then watch its size, and
  // stops when the moves of a huge position would pass the cap.
  bool owns_process = false;
  // Both count over the whole session. Past either, every question that needs a search is stopped.
  std::optional<double> time_limit_seconds = {};
  std::uint64_t expansion_limit = 0;
  SearchKind search = SearchKind::kDfpn;
  std::uint64_t seed = 0;
  // A model's file, "blank" or "shipped". The store keeps it, and what is learned from it.
  // Empty means the store's, or else the shipped one.
  std::string model = {};
  // Whether the search goes on training the model. By default only a blank `model` is trained. If
  // it is false, the store does not keep `model` either.
  std::optional<bool> learning = {};
  double checkpoint_seconds = 60;
  // A worker process that says nothing for this long ends the run, with everything saved.
  double silence_seconds = 120;

  Log log = {};
  // These two are called in the thread that asked the question. Progress comes some ten times a
  // second.
  std::function<void(const Progress&)> progress = {};
  // Asked very often. A reason that is not empty stops the session as a limit does.
  std::function<std::string()> stop_request = {};
  Launch* launch = nullptr;  // The MPI job of the program `sprouts`. Without one, threads search.
  StoreUse store_use = StoreUse::kOwn;
  // The files of outlines that every search follows. A target that none of them names gets its
  // shipped one too, unless kNoOutline is among them.
  std::vector<std::string> outlines = {};
  // Under a launch: whether the worker ranks of a host search as one worker, on one table.
  bool shared_table = true;
};

inline constexpr const char* kNoOutline = "none";

inline bool allows_shipped_outlines(std::span<const std::string> outlines) {
  return std::ranges::count(outlines, kNoOutline) == 0;
}

// The one reason to stop that comes at the same place in every run on one thread.
inline constexpr const char* kExpansionLimitReason = "reached the expansion limit";

}  // namespace sprouts
