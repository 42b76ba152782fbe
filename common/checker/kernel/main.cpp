// sprouts-kernel: the trusted part as a program of its own, which holds no other code.
#include <iostream>

#include "common/checker/kernel/hinted_form.h"

namespace sprouts::checker {
// The project's build replaces this with its version and commit.
[[gnu::weak]] const char* release_text() { return "(unknown commit)"; }
}  // namespace sprouts::checker

int main(int argc, char** argv) try {
  using namespace sprouts::checker;
  if (argc == 2 && argv[1] == std::string("--version"))
    return std::cout << "sprouts-kernel " << release_text() << std::endl ? 0 : Refusal::kStorage;
  require(argc == 1, "usage: sprouts-check PROOF --hints - | sprouts-kernel", Refusal::kUnreadable);
  std::ios::sync_with_stdio(false);
  const std::string claim = check_hinted_form(std::cin, std::tmpfile());
  return std::cout << "proved: " << claim << std::endl ? 0 : Refusal::kStorage;
} catch (const sprouts::checker::Refusal& refusal) {
  if (refusal.line > 0) std::cerr << "line " << refusal.line << ": ";
  std::cerr << refusal.what() << '\n';
  return refusal.kind;
}
