// How one process's memory cap is divided. Every part is a ceiling that is reached only with use.
#pragma once

#include <cstdint>

namespace sprouts {

inline constexpr std::uint64_t kLeastStoreBytes = std::uint64_t{8} << 20;

struct MemoryPlan {
  // With less, the trainer could not hold the copies of the model that a fit needs.
  static constexpr std::uint64_t kLeastLearningBytes = std::uint64_t{40} << 20;
  // What a rank takes that searches nothing.
  static constexpr std::uint64_t kIdleRankBytes = std::uint64_t{32} << 20;

  // A process is a master, a worker of some threads, or both. A cap that is too small for that
  // throws Failure with exit code 2.
  MemoryPlan(std::uint64_t cap_bytes, bool is_master, int threads, bool uses_mpi);

  static std::uint64_t least_cap(int threads, bool uses_mpi);

  std::uint64_t cap = 0;
  std::uint64_t store = 0;
  std::uint64_t store_queue = 0;
  std::uint64_t master_table = 0;
  std::uint64_t master_cache = 0;
  std::uint64_t graph = 0;
  std::uint64_t certificate = 0;
  std::uint64_t learning = 0;  // Or at least the least.
  std::uint64_t lessons = 0;   // For the proofs that are learned from.
  std::uint64_t worker_tables = 0;
  std::uint64_t thread_cache = 0;
  std::uint64_t reserve = 0;
  // Counts: the estimates in a checkpoint, and the cheap facts that are saved at a stop.
  std::uint64_t estimates = 0;
  std::uint64_t reserve_facts = 0;
};

}  // namespace sprouts
