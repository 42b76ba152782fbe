#include "common/protocol/peers.h"

#include <doctest/doctest.h>

namespace sprouts {

TEST_CASE("all other workers are peers, up to 64 of them or 1,024 threads") {
  CHECK(peers_of(0, 1, 1).empty());
  CHECK(peers_of(1, 3, 8) == std::vector{0, 2});
  CHECK(peers_of(5, 32, 32).size() == 31);
  CHECK(peers_of(5, 1000, 1).size() == 64);
  CHECK(peers_of(0, 100, 256) == std::vector{1, 2, 98, 99});
  CHECK(peers_of(0, 100, 1024) == std::vector{1, 99});
}

}  // namespace sprouts
