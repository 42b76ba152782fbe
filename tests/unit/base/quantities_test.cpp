#include "common/base/quantities.h"

#include <doctest/doctest.h>

#include "common/base/failure.h"

namespace sprouts {

TEST_CASE("a brief number has a prefix up to the largest proof number") {
  CHECK(brief_text(999) == "999");
  CHECK(brief_text(1.55e16) == "15.5P");
  CHECK(brief_text(1e18) == "1E");
}

TEST_CASE("times are read as Slurm and people write them") {
  const std::vector<std::pair<std::string, double>> times{
      {"90s", 90},           {"0.5s", 0.5},   {"250ms", 0.25},  {"15m", 900},   {"15min", 900},
      {"23h", 82800},        {"1h30m", 5400}, {"2d", 172800},   {"10:30", 630}, {"1:00:30", 3630},
      {"1-00:00:00", 86400}, {"1-2", 93600},  {"1-2:30", 95400}};
  for (const auto& time : times) CHECK_MESSAGE(read_seconds(time.first) == time.second, time.first);
  for (const std::string text : {"", "90", "s", "0s", "-5s", "1.2.3s", "1,5h", "1h30", "1e3s",
                                 "infs", "1:2:3:4", "1-", "1::2", "99999999999999999999d"}) {
    CAPTURE(text);
    CHECK_THROWS_AS(read_seconds(text), Failure);
  }
}

TEST_CASE("Slurm's time left is read in each of its forms") {
  CHECK(slurm_seconds("0:59") == 59);
  CHECK(slurm_seconds("1:02:03") == 3723);
  CHECK(slurm_seconds("2-00:00:01") == 172801);
  for (const char* text : {"", "UNLIMITED", "INVALID", "1:", "1:1:1:1:1"}) {
    CHECK_FALSE(slurm_seconds(text).has_value());
  }
}

TEST_CASE("sizes need a unit, and count in powers of 1024") {
  CHECK(read_bytes("128M") == 128ULL << 20);
  CHECK(read_bytes("4g") == 4ULL << 30);
  CHECK(read_bytes("1.5GB") == 3ULL << 29);
  CHECK(read_bytes("2 TiB") == 2ULL << 40);
  for (const std::string text :
       {"", "4096", "G", "0G", "-1G", "4X", "1,5G", "4GG", "99999999999T"}) {
    CAPTURE(text);
    CHECK_THROWS_AS(read_bytes(text), Failure);
  }
}

TEST_CASE("ranges come out sorted, each number once") {
  CHECK(read_ranges("9, 1..3,2,5-6", 1, 255) == std::vector{1, 2, 3, 5, 6, 9});
  for (const std::string text :
       {"", "1,", "9..3", "0..4", "1..256", "1...4", "..4", "1..", "-1", "1.5"}) {
    CAPTURE(text);
    CHECK_THROWS_AS(read_ranges(text, 1, 255), Failure);
  }
}

TEST_CASE("numbers are decimal and whole") {
  CHECK(read_int("010", 0, 99) == 10);
  for (const std::string text : {"", "0x10", "1e1", "3.0", "100", "-1", "4294967297"}) {
    CAPTURE(text);
    CHECK_THROWS_AS(read_int(text, 0, 99), Failure);
  }
}

TEST_CASE("figures are written for people") {
  CHECK(count_text(999) == "999");
  CHECK(count_text(1234567, "fact") == "1,234,567 facts");
  CHECK(count_text(1, "fact") == "1 fact");
  CHECK(rounded_text(0.012345) == "0.0123");
  CHECK(rounded_text(78951) == "79,000");
  CHECK(bytes_text(1536) == "1.5 KiB");
  CHECK(seconds_text(9000) == "2.50 h");
}

}  // namespace sprouts
