#include "common/io/sha256.h"

#include "common/base/failure.h"
#include "common/io/files.h"
#include "tests/support/test_paths.h"

namespace sprouts {

// The two digests are those of FIPS 180-2.
TEST_CASE("a file has its SHA-256") {
  const test::TempFolder folder;
  const auto file = folder.path() / "file";
  const auto never = [] { return false; };
  CHECK_THROWS_AS(sha256_of_file(file, never), Failure);
  write_file(file, "abc");
  CHECK(sha256_of_file(file, never) ==
        "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  write_file(file, std::string(1'000'000, 'a'));
  CHECK(sha256_of_file(file, never) ==
        "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0");
  CHECK(!sha256_of_file(file, [] { return true; }));
}

}  // namespace sprouts
