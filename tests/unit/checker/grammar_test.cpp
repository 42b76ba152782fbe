// The checker reads a position as docs/notation.md says, or not at all.
#include <doctest/doctest.h>

#include "tests/unit/checker/checker_run.h"

namespace sprouts::checker::test {
namespace {

TEST_CASE("an empty part is refused in a claim, a fact and a lemma") {
  for (const std::string text : {"|||", ".", "|", "+", "}", "]", "]!", ".!", "0*0", "0*0.2", ".2",
                                 "+2", "2..2", "2||2", "2++2", "2|.2", "2+|2", "2.}.}", "2.."}) {
    CAPTURE(text);
    CHECK(check_claim(text + " loss").code == 2);
    CHECK(check_claim("! loss", {text + " 0"}).code == 2);
    CHECK(check_claim("! loss", {"lemma 2 = " + text}).code == 2);
  }
}

TEST_CASE("trailing separators and dead spots are not empty parts") {
  for (const std::string text : {"2.", "2|", "2+", "2!", "2.}]!", "2.|2", "2|+2", "3", "3|3.2"}) {
    CAPTURE(text);
    CHECK(check_claim(text + " loss").code == 0);
  }
}

TEST_CASE("a numbered name is never the same as a letter") {
  for (const std::string text : {"A|Z(1)", "A|n(65)", "am(1)", "am(97)"}) {
    CAPTURE(text);
    CHECK(check_claim(text + " loss").says("only once"));
  }
  CHECK(name_of(parse("AZ(1)|AZ(1)")) == name_of(parse("AB|AB")));
}

}  // namespace
}  // namespace sprouts::checker::test
