#include "common/guide/outline/outline.h"

#include <doctest/doctest.h>

#include <random>

#include "common/game/games.h"
#include "common/guide/shipped_files.h"
#include "common/io/frame.h"
#include "tests/support/test_paths.h"

namespace sprouts {
namespace {

std::vector<Ribbon::Entry> random_entries(std::size_t count, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  std::vector<Ribbon::Entry> entries(count);
  for (Ribbon::Entry& entry : entries)
    entry = {{random(), random()}, static_cast<Nimber>(random() % 24)};
  return entries;
}

std::size_t count_right(const Outline& outline, std::span<const Ribbon::Entry> entries) {
  return std::ranges::count_if(entries, [&](const Ribbon::Entry& entry) {
    return outline.find(entry.land) == entry.nimber;
  });
}

const std::array<std::string, 2> kOutlinedTargets{"0*45", "0*9 misere"};

TEST_CASE("an outline gives back its nimbers, in three bytes each, and hardly any others") {
  for (const std::size_t count : {0, 1, 55, 56, 3000, 50'000}) {
    const std::vector<Ribbon::Entry> entries = random_entries(count, count);
    const Ribbon::Solution made = Outline::encode(kOutlinedTargets, entries);
    const Outline outline = Outline::decode(made.bytes);
    CHECK(made.entries >= count - count / 5000);
    CHECK(count_right(outline, entries) == made.entries);
    CHECK(made.bytes.size() <= std::max<std::size_t>(3 * count, 600));
    CHECK(count_right(outline, random_entries(20'000, 99)) <= 1);
  }
}

TEST_CASE("an outline of a limited size keeps the first entries") {
  const std::vector<Ribbon::Entry> entries = random_entries(5000, 1);
  const Ribbon::Solution made = Outline::encode(kOutlinedTargets, entries, 4096);
  CHECK(made.bytes.size() <= 4096);
  CHECK(made.entries > 1200);
  CHECK(count_right(Outline::decode(made.bytes), std::span(entries).first(1200)) == 1200);
}

TEST_CASE("an outline names its own targets only") {
  const std::string file = Outline::encode(kOutlinedTargets, {}).bytes;
  const Outline outline = Outline::decode(file);
  for (const std::string& target : kOutlinedTargets) CHECK(outline.names(target));
  for (const char* target : {"0*4", "0*9", "45", ""}) CHECK_FALSE(outline.names(target));
  CHECK(Outline::begins_one_of(file, kOutlinedTargets));
  CHECK_FALSE(Outline::begins_one_of(file, std::span(kOutlinedTargets).first(1)));
}

TEST_CASE("an outline that is damaged, cut off or of a later version is refused with its cause") {
  const std::string file = Outline::encode(kOutlinedTargets, random_entries(100, 1)).bytes;
  std::string damaged = file;
  damaged[100] ^= 1;
  CHECK_THROWS_WITH(Outline::decode(damaged), "fails its checksum");
  CHECK_THROWS_WITH(Outline::decode(file.substr(0, 200)), "is cut short");
  CHECK_THROWS_WITH(Outline::decode(seal({"SPRO", 2}, content_of(file))),
                    "comes from another version of sprouts");
  for (const std::size_t size : {0, 3, 4, 20, 21, 180})
    CHECK_THROWS_WITH(Outline::decode(seal({"SPRO", 1}, content_of(file).substr(0, size))),
                      "has parts of the wrong size");
}

TEST_CASE("an outline of version 1 still knows its lands") {
  const Outline outline = Outline::read(test::fixture("outline-1.outline"));
  CHECK(outline.names("0*8"));
  CHECK(outline.find(fingerprint_of(Games().encode(starting_position(8)).lands.at(0))) == 0);
}

TEST_CASE("the shipped outlines are sound, and each target gets the smallest") {
  std::size_t count = 0;
  for (std::string_view files = shipped_outline_files(); !files.empty(); ++count)
    Outline::decode(std::string(take_frame(files)));
  CHECK(count >= 3);
  CHECK(shipped_outline_files().size() <= 30'000'000);
  CHECK(Outline::shipped("0*45").value().file().size() <
        Outline::shipped("0*51").value().file().size());
  CHECK_FALSE(Outline::shipped("0*5"));
}

}  // namespace
}  // namespace sprouts
