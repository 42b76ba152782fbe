#include "common/host/memory_plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "common/base/failure.h"

namespace sprouts {
namespace {

constexpr std::uint64_t kMiB = std::uint64_t{1} << 20;
// Code, libraries, stacks and messages.
constexpr std::uint64_t kProcessBytes = 28 * kMiB;
constexpr std::uint64_t kMpiBytes = 16 * kMiB;
constexpr std::uint64_t kThreadBytes = 4 * kMiB;  // A deep search stack with its children.
constexpr std::uint64_t kLeastSharedBytes = 32 * kMiB;
// An estimate is copied some six times on its way to the disk.
constexpr std::uint64_t kEstimateBytes = 128;

}  // namespace

std::uint64_t MemoryPlan::least_cap(int threads, bool uses_mpi) {
  return kProcessBytes + (uses_mpi ? kMpiBytes : 0) +
         static_cast<std::uint64_t>(threads) * kThreadBytes + kLeastSharedBytes;
}

MemoryPlan::MemoryPlan(std::uint64_t cap_bytes, bool is_master, int threads, bool uses_mpi)
    : cap(cap_bytes) {
  const auto thread_count = static_cast<std::uint64_t>(threads);
  const std::uint64_t least = least_cap(threads, uses_mpi);
  if (cap < least) {
    const std::string needs = threads > 1 ? std::to_string(threads) + " threads need" : "it needs";
    throw Failure(ExitCode::kBadInput,
                  fmt::format("a memory cap of {}M is too small: {} --memory {}M or more",
                              cap / kMiB, needs, least / kMiB));
  }
  const std::uint64_t fixed = least - kLeastSharedBytes;
  // A sixteenth is left for what the allocator holds on to.
  const std::uint64_t shared = (cap - fixed) / 16 * 15;
  estimates = std::min<std::uint64_t>(shared / 16 / kEstimateBytes, 500'000);
  std::uint64_t left = shared - estimates * kEstimateBytes;
  const auto take = [&](std::uint64_t bytes) {
    left -= bytes;
    return bytes;
  };
  if (is_master) {
    const bool alone = threads == 0;
    store = take(std::clamp<std::uint64_t>(shared / (alone ? 4 : 8), kLeastStoreBytes,
                                           (alone ? 8192 : 2048) * kMiB));
    store_queue = take(std::min(shared / 32, 128 * kMiB)) / 2;
    reserve_facts = std::min<std::uint64_t>(store_queue / 32, 400'000);
    master_cache = take(std::min(shared / 32, 64 * kMiB));
    graph = take(shared / 16 * (alone ? 3 : 1));
    certificate = take(shared / (alone ? 6 : 12));
    if (shared / 12 >= kLeastLearningBytes) learning = take(std::min(shared / 12, 512 * kMiB));
    if (learning > 0) lessons = take(std::min(shared / 16, 2048 * kMiB));
    master_table = take(alone ? left : shared / 32);
  }
  if (threads > 0) {
    if (!is_master) certificate = take(shared / 16);
    reserve = take(std::min(shared / 32, 32 * kMiB));
    thread_cache = take(std::min(shared / 8, thread_count * 256 * kMiB)) / thread_count;
    worker_tables = left;
  }
}

}  // namespace sprouts
