#include "common/io/spool.h"

#include <doctest/doctest.h>

namespace sprouts {

TEST_CASE("a spool keeps its order past what it holds in memory") {
  std::vector<std::string> items;
  Spool spool;
  for (int i = 0; i < 50000; ++i) {
    spool.add(
        items.emplace_back(std::to_string(i) + std::string(i % 40, i % 2 == 0 ? '\0' : '\n')));
  }
  std::vector<std::string> taken;
  for (std::vector<std::string> page; !(page = spool.take(777)).empty();) {
    CHECK(page.size() <= 777);
    taken.insert(taken.end(), page.begin(), page.end());
  }
  CHECK(taken == items);
}

}  // namespace sprouts
