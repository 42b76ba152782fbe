// Proving lemmas, and finding facts through them.
#include <doctest/doctest.h>

#include <random>

#include "common/checker/hint_finder/hint_finder.h"
#include "tests/unit/checker/checker_run.h"

namespace sprouts::checker::test {
namespace {

const Lines kTrueLemmas{"lemma 2.2.2.A = 2A",    "lemma 1.2A = 2A",
                        "lemma 0.A = 2A",        "lemma 2A.BC|2BC = 2A",
                        "lemma 2AB|22B = 2A",    "lemma 2.2.A.B = 1.AB",
                        "lemma 2A.2B = 1.AB",    "lemma 2A.BC = 2.A.B.C",
                        "lemma AB.CD = A.B.C.D", "lemma 2.2.2.2.A = 1A",

                        "lemma 2AB|2B = 1A",     "lemma ABC|BD|CD = 1A",
                        "lemma 0.2A = 1A",       "lemma 1A = 2A + *1",
                        "lemma 2.2.2.A.B = 2AB", "lemma AB|AB = ! + *1",
                        "lemma 0 = !",           "lemma 2.2.2.2.A.B.C = 2.2.A.B.C"};

int code_of_lemma(const std::string& lemma, const char* claim = "! loss") {
  return check_claim(claim, {"lemma " + lemma}).code;
}

TEST_CASE("true lemmas are proved") { CHECK(check_claim("! loss", kTrueLemmas).err == ""); }

TEST_CASE("false lemmas are refused") {
  for (const std::string lemma :
       {"2.2.2A = 2.2.2.2.2A", "2.2.2.2A = 2.2.2.2.2.2A", "2.2.2.AB = 2.2.2.2.2.AB",
        "2.2.2.2.AB = 2.2.2.2.2.2.AB", "2.2A = 2.2.2.2A", "2.AB = 2.2.2.AB", "2A = !",
        "2A = 1 + *1", "0.A = 2A + *1", "AB|AB = !", "1 = 2A", "2AB|2C = 2AC|2B", "1ABC = 1ACB"}) {
    CAPTURE(lemma);
    CHECK(code_of_lemma(lemma) == 1);
  }
}

TEST_CASE("a lemma may hold a heap or a separate land") {
  CHECK(code_of_lemma("0.A = 2A+1 + *1") == 0);
  CHECK(code_of_lemma("2A = 2A+0+1+1") == 0);
  CHECK(code_of_lemma("2A = 2A+1") == 1);
}

TEST_CASE("any capital may be a connector") {
  CHECK(code_of_lemma("2XA|22A = 2X") == 0);
  CHECK(code_of_lemma("2XA|22A = 2Y") == 1);
}

TEST_CASE("malformed and oversized lemmas are refused") {
  for (const std::string lemma : {"2A", "2A = ", "2A = 2A + 1", "2A+2A = 2A", "0*13 = !",
                                  "ABCDEFGHIJKLMN = !", "1A|1|1|1|1|1|1|1|1 = 1A"}) {
    CAPTURE(std::string(lemma));
    CHECK(code_of_lemma(lemma) == 2);
  }
}

TEST_CASE("misere lemmas need equality in misere play") {
  CHECK(code_of_lemma("AB|AB = 1", "! misere win") == 0);
  CHECK(code_of_lemma("0 = !", "! misere win") == 0);
  CHECK(code_of_lemma("1 = !", "! misere win") == 1);
  // Both have nimber 0, but two spots lose and the empty position wins.
  CHECK(code_of_lemma("0*2 = !") == 0);
  CHECK(code_of_lemma("0*2 = !", "! misere win") == 1);
  CHECK(code_of_lemma("0.A = 2A", "! misere win") == 0);
  CHECK(code_of_lemma("1A = 2A+1", "! misere win") == 0);
  CHECK(code_of_lemma("2A = 2A+0*2", "! misere win") == 1);
  CHECK(code_of_lemma("1A = 2A + *1", "! misere win") == 2);
  CHECK(code_of_lemma("1+1 = !", "! misere win") == 2);
  CHECK(check_claim("0+AB|AB misere loss", {"1 L", "lemma 0 = !", "lemma AB|AB = 1"}).code == 0);
}

TEST_CASE("whatever the kernel accepts keeps the nimber in every surrounding tried") {
  const Lines groups{"AB",    "2AB",   "2A|2B",  "1AB",     "1.AB",   "0.AB",
                     "2A.2B", "2A2B",  "22AB",   "aAaB",    "AC|BC",  "2AC|BC",
                     "1A|2B", "2A|1B", "AC|2BC", "0.A.B",   "2.2.AB", "ACD|BCD",
                     "1A.B",  "1B.A",  "ABC|2C", "ABC|0.C", "ABC|1C", "AC|CD|DB"};
  ProofWriter writer;
  HintFinder finder(false, 1 << 28, nullptr);
  int accepted = 0;
  for (const std::string& left : groups) {
    for (const std::string& right : groups) {
      for (int heap = 0; heap < 4 && left < right; ++heap) {
        const std::string lemma = "lemma " + left + " = " + right + " + *" + std::to_string(heap);
        try {
          finder.add(lemma);
        } catch (const Refusal&) {
          continue;
        }
        ++accepted;
        CAPTURE(lemma);
        for (const char* rest : {"|AB", "|A|B", "|2A|B", "|1A|2B", "|1AB", "|12A.B", "|2A2B"}) {
          CHECK(writer.nimber(parse(left + rest)) == (writer.nimber(parse(right + rest)) ^ heap));
        }
      }
    }
  }
  CHECK(accepted >= 5);
}

TEST_CASE("facts are found although the writer applied the lemmas in another order") {
  const Lines proof = ProofWriter(kTrueLemmas).prove_nimber("0*4.2");
  CHECK(check_lines(proof).err == "");
  CHECK(proof[1] == ProofWriter().prove_nimber("0*4.2")[1]);
  CHECK(check_lines({proof.begin(), proof.end() - std::ssize(kTrueLemmas)}).code == 1);
}

TEST_CASE("lemmas that loop or grow neither hang the checker nor hide a fact") {
  Lines proof = ProofWriter().prove_nimber("0*3");
  proof.insert(proof.end(),
               {"lemma 2A = 0.A", "lemma 0.A = 2A", "lemma 1A = 2AB|2B", "lemma 1 = 1+0"});
  CHECK(check_lines(proof).code == 0);
  proof[1] = "claim 0*3.A|1A win";
  CHECK(check_lines(proof).code == 1);
}

}  // namespace
}  // namespace sprouts::checker::test
