// Where the memory limit comes from, and lemmas that do not fit in it.
#include <doctest/doctest.h>

#include "common/checker/check.h"
#include "common/checker/machine.h"
#include "tests/unit/checker/checker_run.h"

namespace sprouts::checker::test {
namespace {

TEST_CASE("the memory limit is the lowest of the cgroups above the process") {
  const sprouts::test::TempFolder root;
  const auto put = [&](const std::string& name, const std::string& text) {
    std::filesystem::create_directories((root.path() / name).parent_path());
    std::ofstream(root.path() / name) << text << '\n';
  };
  put("proc/self/cgroup", "4:memory:/old\n0::/job:7/step");
  put("sys/fs/cgroup/job:7/step/memory.max", "max");
  put("sys/fs/cgroup/job:7/memory.max", "3000");
  CHECK(memory_limit(root.path()) == 3000);
  put("sys/fs/cgroup/job:7/step/memory.high", "2000");
  CHECK(memory_limit(root.path()) == 2000);
  put("sys/fs/cgroup/memory/old/memory.limit_in_bytes", "1000");
  CHECK(memory_limit(root.path()) == 1000);
}

TEST_CASE("lemmas and facts are refused in the order of the lines") {
  Settings settings;
  settings.threads = 2;
  const auto refusal_of = [&](const std::string& lines) -> std::pair<int, LineNumber> {
    settings.path = save("sprouts-certificate 1\nclaim 1 win\n" + lines);
    try {
      check(settings);
      return {0, 0};
    } catch (const Refusal& refusal) {
      return {refusal.kind, refusal.line};
    }
  };
  using Result = std::pair<int, LineNumber>;
  CHECK(refusal_of("lemma 0.A = 2A\n1 1\n") == Result{0, 0});
  CHECK(refusal_of("lemma 0.A = 1A\n1 1\n") == Result{1, 3});
  CHECK(refusal_of("lemma 0.A = 1A\n1 0\n") == Result{1, 3});
  CHECK(refusal_of("1 0\nlemma 0.A = 1A\n") == Result{1, 3});
  CHECK(refusal_of("lemma 0.A = 1A\n") == Result{1, 3});
  CHECK(refusal_of("lemma 0.A = 2A\n") == Result{1, 2});
  settings.memory_bytes = 100;
  CHECK(refusal_of("lemma 0.A = 2A\n1 1\n") == Result{2, 3});
}

}  // namespace
}  // namespace sprouts::checker::test
