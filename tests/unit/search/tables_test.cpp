#include <doctest/doctest.h>

#include <thread>

#include "common/guide/option.h"
#include "common/search/search_tables.h"

namespace sprouts {
namespace {

Fingerprint land(int number) { return fingerprint_of(std::to_string(number)); }
Knowledge truth(int number) { return Knowledge::exactly(static_cast<Nimber>(number % 7)); }

TEST_CASE("knowledge merges, and a contradiction is an internal error") {
  const Knowledge partial = Knowledge::other_than(0).merged(Knowledge::other_than(1));
  CHECK(partial.least() == 2);
  CHECK(!partial.exact());
  CHECK(!partial.settles(2));
  CHECK(partial.merged(Knowledge::exactly(3)).is(3));
  CHECK_THROWS_AS(partial.merged(Knowledge::exactly(1)), Failure);
  CHECK_THROWS_AS(Knowledge::exactly(2).merged(Knowledge::exactly(3)), Failure);
  CHECK_THROWS_AS(Knowledge::exactly(kNimberLimit), Failure);
}

TEST_CASE("a table keeps its facts as it grows") {
  FactTable table(std::size_t{64} << 20);
  constexpr int kLands = 200'000;
  for (int number = 0; number < kLands; ++number) {
    table.add(land(number), truth(number), 1);
    if (table.wants_to_grow()) table.grow();
  }
  int kept = 0;
  for (int number = 0; number < kLands; ++number)
    kept += table.find(land(number)) == truth(number) ? 1 : 0;
  CHECK(kept > kLands - kLands / 1000);
  CHECK(table.find(land(-1)).empty());
}

TEST_CASE("a table keeps every kind of fact through its last doubling, at twelve bytes each") {
  constexpr std::size_t kBytes = std::size_t{3} << 20;
  FactTable table(kBytes);
  CHECK(table.capacity() == kBytes / 12);
  const auto fact = [](int number) {
    const auto value = static_cast<Nimber>(number / 2 % kNimberLimit);
    return number % 2 == 0 ? Knowledge::exactly(value) : Knowledge::other_than(value);
  };
  constexpr int kLands = 80'000;
  for (int number = 0; number < kLands; ++number) {
    table.add(land(number), fact(number), static_cast<Effort>(number % 31));
    table.grow_if_wanted();
  }
  int forgotten = 0;
  for (int number = 0; number < kLands; ++number) {
    if (table.find(land(number)).empty()) {
      ++forgotten;
      continue;
    }
    REQUIRE(table.find(land(number)) == fact(number));
    REQUIRE(table.effort(land(number)) == std::min(number % 31, number % 2 == 0 ? 31 : 15));
  }
  CHECK(forgotten < kLands / 1000);
}

TEST_CASE("a table tells apart lands that differ in one of the 67 bits that a slot holds") {
  FactTable table(1);
  const Fingerprint stored = land(1);
  table.add(stored, truth(1), 1);
  REQUIRE(table.find(stored) == truth(1));
  for (int bit = 0; bit < 64; ++bit)
    CHECK(table.find({stored.high ^ 1ULL << bit, stored.low}).empty());
  for (int bit = 29; bit < 32; ++bit)
    CHECK(table.find({stored.high, stored.low ^ 1ULL << bit}).empty());
}

TEST_CASE("a full table forgets cheap facts first") {
  FactTable table(std::size_t{64} << 10);
  for (int number = 0; number < 100'000; ++number)
    table.add(land(number), truth(number), number < 500 ? 9 : 1);
  for (int number = 0; number < 500; ++number) CHECK(table.find(land(number)) == truth(number));
  CHECK(table.find(land(501)).empty());
}

TEST_CASE("threads that fight over a tiny table never read a wrong fact") {
  FactTable table(1024);
  std::atomic<int> wrong = 0;
  const auto fight = [&](int stride) {
    for (int step = 0; step < 100'000; ++step) {
      const int number = step * stride % 251;
      const Knowledge found = table.find(land(number));
      if (!found.empty() && found != truth(number)) ++wrong;
      table.add(land(number), truth(number), 1);
    }
  };
  {
    const std::jthread other(fight, 3);
    fight(5);
  }
  CHECK(wrong == 0);
}

TEST_CASE("stored proof numbers round up, by little") {
  SearchTables tables(std::size_t{1} << 20);
  tables.restore({42, {1234.5F, 7.7F}, 10, 600});
  const Estimate read = tables.estimate_of(42).value();
  CHECK(read.numbers.win >= 1234.5F);
  CHECK(read.numbers.win < 1260);
  CHECK(read.numbers.lose >= 7.7F);
  CHECK(read.effort == 10);
  CHECK(!tables.estimate_of(43));

  tables.restore({42, {1e12F, NumberSum::kLargest}, 10, 600});
  CHECK(tables.estimate_of(42).value().numbers.win >= 1e12F);
  CHECK(tables.estimate_of(42).value().numbers.win < 1.04e12F);
  CHECK(tables.estimate_of(42).value().numbers.lose >= NumberSum::kLargest);
}

TEST_CASE("the work stored for a couple does not drift over many short visits") {
  SearchTables tables(std::size_t{1} << 20);
  constexpr int kCouples = 50;
  constexpr int kVisits = 5000;
  float all = 0;
  for (std::uint64_t couple = 1; couple <= kCouples; ++couple) {
    float spent = 0;
    for (int visit = 1; visit <= kVisits; ++visit) {
      tables.restore({couple, {10, static_cast<float>(visit)}, 0, spent + 3});
      spent = tables.estimate_of(couple).value().spent;
    }
    all += spent;
  }
  CHECK(all / kCouples == doctest::Approx(3 * kVisits).epsilon(0.1));
}

}  // namespace
}  // namespace sprouts
