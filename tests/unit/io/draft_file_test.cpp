#include "common/io/draft_file.h"

#include "common/io/files.h"
#include "tests/support/test_paths.h"

namespace sprouts {

TEST_CASE("a draft replaces its file only on commit, and leaves nothing else") {
  for (const bool named : {false, true}) {
    const test::TempFolder folder;
    const auto file = folder.path() / "proof";
    write_file(file, "old");
    REQUIRE(DraftFile(file, named).descriptor().write("half"));
    CHECK(read_file(file) == "old");
    DraftFile draft(file, named);
    REQUIRE(draft.descriptor().write("new"));
    REQUIRE(draft.commit());
    CHECK(read_file(file) == "new");
    CHECK(names_in(folder.path()) == std::vector<std::string>{"proof"});
  }
}

TEST_CASE("a writer removes dead drafts of its file, and neither live ones nor other files") {
  const test::TempFolder folder;
  const DraftFile live(folder.path() / "proof", true);
  for (const char* name : {"proof.partial-0", "proof.partial-notes", "other.partial-0"})
    write_file(folder.path() / name, "");
  const std::vector<std::string> before = names_in(folder.path());
  const DraftFile next(folder.path() / "proof");
  std::vector<std::string> expected = before;
  CHECK(std::erase(expected, "proof.partial-0") == 1);
  CHECK(names_in(folder.path()) == expected);
}

}  // namespace sprouts
