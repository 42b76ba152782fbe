// Sound proofs are accepted, and every way to forge one is refused.
#include <doctest/doctest.h>

#include <random>

#include "common/checker/hint_finder/hint_finder.h"
#include "tests/unit/checker/checker_run.h"

namespace sprouts::checker::test {
namespace {

ProofWriter& writer() {
  static ProofWriter instance;
  return instance;
}

const Lines& four_spots() {
  static const Lines lines = writer().prove_nimber("0*4");
  return lines;
}

bool refused_at(const Verdict& verdict, std::size_t line) {
  return verdict.code == 1 && verdict.out.empty() &&
         verdict.says("line " + std::to_string(line) + ":");
}

TEST_CASE("sound proofs are accepted") {
  CHECK(check_lines(writer().prove_nimber("0*2")).says("proved: 0*2 nimber 0\n"));
  CHECK(check_lines(four_spots()).says("proved: 0*4 nimber 1\n"));
  CHECK(check_lines(writer().prove_nimber("0*3+2A|2A+22")).code == 0);
  CHECK(check_claim("! loss").code == 0);
  CHECK(check_claim("2+A|A nimber 0").code == 0);
}

TEST_CASE("a changed nimber is refused on its own line") {
  for (std::size_t i = 2; i < four_spots().size(); ++i) {
    const std::string& line = four_spots()[i];
    if (line.find('!') != std::string::npos) continue;
    for (char digit = '0'; digit < '5'; ++digit) {
      if (digit == line.back()) continue;
      Lines forged = four_spots();
      forged[i].back() = digit;
      CAPTURE(forged[i]);
      CHECK(refused_at(check_lines(forged), i + 1));
    }
  }
}

TEST_CASE("a nimber that is too large is refused, even if nothing needs it") {
  for (const char* fact : {"22 2", "22 31", "! 1"}) {
    Lines forged = four_spots();
    forged.emplace_back(fact);
    CHECK(refused_at(check_lines(forged), forged.size()));
  }
  CHECK(check_claim("! loss", {"22 32"}).says("too large"));
}

TEST_CASE("no move supports a false \"not\" fact") {
  Lines forged = four_spots();
  forged.emplace_back();
  for (const char* move : {"0:0-1", "0:0-0", "0:0-0/1", "0:0-0/1-2", "0:3-3/0,1,2"}) {
    forged.back() = std::string("0*4 !1 ") + move;
    CHECK(refused_at(check_lines(forged), forged.size()));
  }
}

TEST_CASE("a proof fails without the facts about any one of its lands") {
  for (std::size_t i = 2; i < four_spots().size(); ++i) {
    const std::string land = four_spots()[i].substr(0, four_spots()[i].find(' ') + 1);
    Lines forged = four_spots();
    std::erase_if(forged, [&](const std::string& line) { return line.starts_with(land); });
    CAPTURE(land);
    CHECK(check_lines(forged).code == 1);
  }
}

TEST_CASE("an illegal witness is refused") {
  CHECK(check_claim("1 win", {"1 !0 0:0-0"}).code == 0);
  for (const char* fact :
       {"1 !0 1:0-0", "1 !0 0:0-1", "22 !0 0:1-0", "22 !0 0:0-0", "1 !0 0:0-0/0", "1 !0 0:0-0/1",
        "2.2 !0 0:0-1/0", "1.2.2 !0 0:0-0/2-1", "a2a2 !1 0:0-2", "AB|AB !1 0:0-0", "! !0 0:0-0"}) {
    CAPTURE(std::string(fact));
    const Verdict verdict = check_claim("! loss", {"1 1", fact});
    CHECK(refused_at(verdict, 4));
    CHECK(verdict.says("illegal"));
  }
}

TEST_CASE("a witness sends the listed boundaries to the side between its corners") {
  const auto leads_to = [](const std::string& fact, const std::string& child) {
    HintFinder finder(false, 0, nullptr);
    finder.add("given " + child + " 7");
    finder.add(fact);
  };
  CHECK_NOTHROW(leads_to("0*3.2122 !7 ; 0:3-5/0-1", "0*2.1A|0.2A"));
  CHECK_THROWS(leads_to("0*3.2122 !7 ; 0:3-5/0", "0*2.1A|0.2A"));
  CHECK_NOTHROW(leads_to("0*3.122 !7 ; 0:3-3/0,2", "0*2.A|0.22A"));
  CHECK_NOTHROW(leads_to("0*3.122 !7 ; 0:3-3/0,2,0,2-2", "0*2.A|0.22A"));
  CHECK_NOTHROW(leads_to("2A|0.1A !7 ; 1:0-1", "2A|a1abAb"));
}

TEST_CASE("a fact cannot rest on a later line, or on itself") {
  CHECK(check_claim("0 loss", {"1 1", "AB|AB 1", "0 0"}).code == 0);
  CHECK(refused_at(check_claim("0 loss", {"0 0", "1 1", "AB|AB 1"}), 3));
  // The lemma is true, and turns the child AB|AB back into its parent.
  const Lines circle{"lemma AB|AB = 0 + *1", "0 0"};
  CHECK(refused_at(check_claim("0 loss", circle), 4));
  for (const char* shard : {"0/2", "1/2"}) {
    const Verdict verdict = check_text(
        "sprouts-certificate 1\nclaim 0 loss\n" + join(circle) + "0 0\n", {"--shard", shard});
    CHECK(verdict.code == 1);
  }
}

TEST_CASE("two \"not\" facts say nothing about a sum") {
  const Lines facts{"1 !0 0:0-0", "AB|AB !0 0:0-1"};
  CHECK(refused_at(check_claim("1+AB|AB win", facts), 2));
  CHECK(refused_at(check_claim("1+AB|AB loss", facts), 2));
  CHECK(refused_at(check_claim("1+AB|AB win", {"1 1", facts[1]}), 2));
  CHECK(check_claim("0+AB|AB win", {facts[0], facts[1], "0 0"}).code == 0);
}

TEST_CASE("a smaller nimber needs a child that has it exactly") {
  const Lines facts{"1 !0 0:0-0", "AB|AB !0 0:0-1"};
  CHECK(refused_at(check_claim("! loss", {"1 1", "AB|AB 1", "0 2"}), 5));
  CHECK(refused_at(check_claim("1 nimber 1", facts), 2));
}

TEST_CASE("a changed claim is refused") {
  Lines forged = four_spots();
  for (const char* claim : {"0*4 loss", "0*4 nimber 0", "0*4 nimber 2", "0*5 win", "0*4+0*4 win"}) {
    forged[1] = std::string("claim ") + claim;
    CHECK(refused_at(check_lines(forged), 2));
  }
  forged[1] = "claim 0*4 win";
  CHECK(check_lines(forged).code == 0);
}

TEST_CASE("a file that is cut off anywhere is refused") {
  const std::string text = join(writer().prove_nimber("0*3"));
  for (std::size_t size = 0; size < text.size(); ++size) {
    const bool whole_lines = size > text.find("nimber") && text[size - 1] == '\n';
    CHECK(check_text(text.substr(0, size)).code == (whole_lines ? 1 : 2));
  }
}

TEST_CASE("misere proofs are accepted, and refused once an outcome is changed or dropped") {
  CHECK(check_claim("! misere win").code == 0);
  CHECK(check_claim("1+1 misere win").code == 0);
  CHECK(check_claim("! misere loss", {"! L"}).code == 1);
  CHECK(check_claim("1 misere loss", {"1 1"}).code == 2);
  CHECK(check_claim("1 win", {"1 W"}).code == 2);
  const Lines proof = writer().prove_misere("0*4");
  CHECK(check_lines(proof).says("proved: 0*4 misere loss\n"));
  for (std::size_t i = 2; i < proof.size(); ++i) {
    Lines forged = proof;
    forged[i].back() = forged[i].back() == 'W' ? 'L' : 'W';
    CHECK(refused_at(check_lines(forged), i + 1));
  }
  Lines forged = proof;
  forged.erase(forged.end() - 2);
  CHECK(check_lines(forged).code == 1);
  forged = proof;
  forged[1] = "claim 0*4 misere win";
  CHECK(refused_at(check_lines(forged), 2));
}

// A damaged text may still be a proof, but then its claim must be true.
TEST_CASE("fuzzing ends in a verdict, and never in a false claim") {
  const std::string alphabet = "0011222abABCmZn()*.|+!}]:-/,= \n\r\t#39LW\xff";
  const Lines texts{
      join(writer().prove_nimber("0*3")), join(writer().prove_misere("0*3")),
      join(ProofWriter({"lemma 0.A = 2A", "lemma AB|AB = ! + *1"}).prove_nimber("0*3"))};
  std::mt19937 random(3);
  std::map<int, int> codes;
  for (int round = 0; round < 3000; ++round) {
    std::string text = texts[round % texts.size()];
    for (auto edits = 1 + random() % 3; edits > 0; --edits) {
      const std::size_t at = random() % text.size();
      const auto kind = random() % 5;
      if (kind == 0) text.erase(at, 1 + random() % 4);
      if (kind == 1) text.insert(at, 1, alphabet[random() % alphabet.size()]);
      if (kind == 2) text[at] = alphabet[random() % alphabet.size()];
      if (kind == 3) text[at] = static_cast<char>(random());
      if (kind == 4) text.insert(at, text.substr(random() % text.size(), random() % 20));
    }
    CAPTURE(text);
    const Verdict verdict = check_text(text);
    REQUIRE(verdict.code <= 2);
    ++codes[verdict.code];
    if (verdict.code != 0) continue;
    CHECK(writer().is_true(verdict.out.substr(8, verdict.out.find('\n') - 8)));
  }
  CHECK(codes[1] > 50);
  CHECK(codes[2] > 50);
}

}  // namespace
}  // namespace sprouts::checker::test
