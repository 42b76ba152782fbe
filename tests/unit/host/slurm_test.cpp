#include "common/host/slurm.h"

#include <doctest/doctest.h>

namespace sprouts {
namespace {

TEST_CASE("Slurm's time left is read in each of its forms") {
  CHECK(read_slurm_time("0:59") == 59);
  CHECK(read_slurm_time("1:02:03") == 3723);
  CHECK(read_slurm_time("2-00:00:01") == 172801);
  for (const char* text : {"", "UNLIMITED", "INVALID", "1:", "1:1:1:1:1"}) {
    CHECK_FALSE(read_slurm_time(text).has_value());
  }
}

}  // namespace
}  // namespace sprouts
