// No known result goes against the conjecture, so these tests plant a false fact.
#include "common/game/games.h"
#include "common/host/child_process.h"
#include "master/store/store.h"
#include "tests/support/test_paths.h"

namespace sprouts {
namespace {

// Makes a store believe that three spots lose.
void plant_false_fact(const std::filesystem::path& folder) {
  const Sum sum = Games().encode(starting_position(3));
  REQUIRE(sum.lands.size() == 1);
  Store(folder).put(std::vector<Fact>{{sum.lands[0], Knowledge::exactly(sum.heap)}});
}

ChildResult run_sprouts(std::vector<std::string> words) {
  words.insert(words.begin(),
               std::filesystem::read_symlink("/proc/self/exe").parent_path() / "sprouts");
  return run_child(words, [] { return false; }).value();
}

}  // namespace

TEST_CASE("a campaign shows a result against the conjecture, and does not call it checked") {
  const test::TempFolder folder;
  plant_false_fact(folder.path());
  const ChildResult text = run_sprouts({"campaign", "3", "--db", folder.path()});
  CHECK(text.exit_code == 0);
  CHECK(text.output.find("*** AGAINST THE CONJECTURE: n = 3 ***") != std::string::npos);
  CHECK(run_sprouts({"campaign", "3", "--json", "--db", folder.path()})
            .output.find("\"matches_conjecture\":false") != std::string::npos);
  CHECK(run_sprouts({"report", "-o", "-", "--db", folder.path()})
            .output.find("role=\"alert\">Against the conjecture: n=3 is a loss (not checked).") !=
        std::string::npos);
  const ChildResult checked =
      run_sprouts({"campaign", "3", "--check", "--json", "--db", folder.path()});
  CHECK(checked.exit_code != 0);
  CHECK(checked.output.find("\"checked\":true") == std::string::npos);
}

TEST_CASE("stores that contradict each other are not merged") {
  const test::TempFolder folder;
  const auto forged = folder.path() / "forged";
  const auto honest = folder.path() / "honest";
  plant_false_fact(forged);
  REQUIRE(run_sprouts({"solve", "3", "--db", honest}).exit_code == 0);
  const StoreCounts before = Store(forged).counts();
  CHECK(run_sprouts({"db", "merge", honest, "--db", forged}).exit_code == 70);
  CHECK(Store(forged).counts() == before);
}

}  // namespace sprouts
