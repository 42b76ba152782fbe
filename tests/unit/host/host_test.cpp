#include "common/host/host.h"

#include <doctest/doctest.h>

#include <cstdlib>

#include "common/base/failure.h"
#include "common/host/memory_plan.h"

namespace sprouts {
namespace {

constexpr std::uint64_t kMiB = 1 << 20;

TEST_CASE("Slurm's memory is divided among the ranks of a node") {
  setenv("SLURM_MEM_PER_NODE", "400", 1);
  CHECK(choose_resources({1, 0}, 1, 1).memory_bytes == 300 * kMiB);
  CHECK(choose_resources({1, 0}, 1, 2).memory_bytes == 150 * kMiB);
  unsetenv("SLURM_MEM_PER_NODE");
}

TEST_CASE("fewer cores are used by default when the memory cap allows no more") {
  CHECK(choose_resources({0, 64 * kMiB}, 1, 1).threads == 1);
  CHECK(choose_resources({9, 64 * kMiB}, 1, 1).threads == 9);
}

TEST_CASE("the parts of a memory plan fit its cap") {
  for (std::uint64_t cap = 256 * kMiB; cap < (std::uint64_t{1} << 41); cap *= 3) {
    for (const auto& [is_master, threads] :
         {std::pair{true, 0}, {true, 1}, {true, 8}, {false, 32}}) {
      const MemoryPlan plan(cap, is_master, threads, threads != 1);
      const std::uint64_t parts = plan.store + plan.store_queue + plan.master_table +
                                  plan.master_cache + plan.graph + plan.worker_tables +
                                  plan.thread_cache * threads + plan.reserve + plan.certificate +
                                  plan.learning + plan.lessons;
      CHECK(parts < cap - 28 * kMiB);
      CHECK((threads > 0 ? plan.worker_tables > parts / 4 : plan.master_table > parts / 10));
    }
  }
}

TEST_CASE("a cap that is too small is refused, and names one that is not") {
  CHECK_THROWS_WITH_AS(MemoryPlan(10 * kMiB, true, 1, false),
                       "a memory cap of 10M is too small: it needs --memory 64M or more", Failure);
  CHECK(MemoryPlan(64 * kMiB, true, 1, false).worker_tables > 8 * kMiB);
}

}  // namespace
}  // namespace sprouts
