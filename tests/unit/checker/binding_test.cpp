// A verdict is bound to one text: across the two readings, and across the runs of its shards.
#include <doctest/doctest.h>

#include "common/checker/check.h"
#include "tests/unit/checker/checker_run.h"

namespace sprouts::checker::test {
namespace {

using sprouts::test::fixture;

std::string contents_of(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

// The checker leaves its verdict beside the proof.
std::string copy_of(const char* name, const sprouts::test::TempFolder& folder) {
  std::filesystem::copy(fixture(name), folder.path() / name);
  return folder.path() / name;
}

TEST_CASE("receipts do not carry over to another text with the same XXH3 digest") {
  const sprouts::test::TempFolder folder;
  const std::string a = copy_of("same-xxh3-a.cert", folder);
  const std::string b = fixture("same-xxh3-b.cert");
  REQUIRE(run({a, "--shard", "1/1", "--receipts", folder.path()}).code == 0);
  CHECK(run({a, "--combine", folder.path()}).code == 0);
  CHECK(run({b, "--combine", folder.path()}).code == 1);
}

TEST_CASE("a file that changes between the readings is refused, even if XXH3 cannot tell") {
  Settings settings;
  settings.path = save(contents_of(fixture("same-xxh3-a.cert")));
  settings.between_passes = [] { save(contents_of(fixture("same-xxh3-b.cert"))); };
  CHECK_THROWS_WITH(check(settings), doctest::Contains("changed"));
}

TEST_CASE("receipts of earlier releases do not count, until the shards run again") {
  const char* receipts = "receipts-1";
  SUBCASE("format 1") {}
  SUBCASE("format 2") { receipts = "receipts-2"; }
  const sprouts::test::TempFolder folder;
  const std::string certificate = copy_of("certificate-1.cert", folder);
  std::filesystem::copy(fixture(receipts), folder.path());
  const Verdict verdict = run({certificate, "--combine", folder.path()});
  CHECK(verdict.code == 1);
  CHECK(verdict.says("run the shards again"));
  for (const char* shard : {"1/2", "2/2"}) {
    run({certificate, "--shard", shard, "--receipts", folder.path()});
  }
  CHECK(run({certificate, "--combine", folder.path()}).code == 0);
}

TEST_CASE("a receipt counts only whole, and with this claim and this source") {
  const sprouts::test::TempFolder folder;
  const std::string certificate = copy_of("certificate-1.cert", folder);
  REQUIRE(run({certificate, "--shard", "0/1", "--receipts", folder.path()}).code == 0);
  const auto path = folder.path() / "shard-0-of-1";
  const std::string receipt = contents_of(path);
  const auto combine_with = [&](const std::string& text) {
    std::ofstream(path, std::ios::binary) << text;
    return run({certificate, "--combine", folder.path()});
  };
  const auto changed = [&](const std::string& from, const std::string& to) {
    return std::string(receipt).replace(receipt.find(from), from.size(), to);
  };
  CHECK(combine_with(receipt).code == 0);
  for (std::size_t size = 0; size < receipt.size(); ++size) {
    CHECK(combine_with(receipt.substr(0, size)).code == 1);
  }
  CHECK(combine_with(receipt + "more").code == 1);
  CHECK(combine_with(changed("0*3 win", "0*3 loss")).code == 1);
  CHECK(combine_with(changed("checker ", "checker 9")).says("run the shards again"));
  for (const char* shard : {"1 of 1", "0 of 0", "0 of -1", "0 of 18446744073709551617"}) {
    CHECK(combine_with(changed("0 of 1", shard)).code == 1);
  }
}

}  // namespace
}  // namespace sprouts::checker::test
