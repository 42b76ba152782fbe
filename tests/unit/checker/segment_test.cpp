// Format 2: sound proofs are accepted, by sprouts-check and by the kernel alone, and every way to
// forge one is refused.
#include <doctest/doctest.h>

#include <random>

#include "common/checker/digester.h"
#include "common/checker/hint_finder/hint_finder.h"
#include "common/checker/kernel/hinted_form.h"
#include "common/game/misere/rules.h"
#include "common/game/plane/rule_book.h"
#include "tests/unit/checker/checker_run.h"

namespace sprouts::checker::test {
namespace {

std::string segment_name(const std::string& text) {
  Digester digester;
  digester.add(text);
  return digester.finish();
}

struct SegmentedProof {
  std::string claim;
  std::vector<Lines> segments;

  std::string manifest() const {
    std::string text = "sprouts-certificate 2\nclaim " + claim + "\n";
    for (const Lines& lines : segments) text += "segment " + segment_name(join(lines)) + "\n";
    return text;
  }
  std::string one_file() const {
    std::string text = manifest();
    for (const Lines& lines : segments) text += "begin\n" + join(lines);
    return text;
  }
  Verdict check(const Lines& options = {}) const { return check_text(one_file(), options); }
};

ProofWriter& plain_writer() {
  static ProofWriter instance;
  return instance;
}

// Cuts a proof of format 1 into a segment of lemmas, and `count` that are given all before them.
SegmentedProof in_segments(const Lines& lines, std::size_t count) {
  SegmentedProof proof{lines[1].substr(6), std::vector<Lines>(count + 1)};
  Lines given;
  Lines facts;
  for (const std::string& line : std::span(lines).subspan(2)) {
    (line.starts_with("lemma ") ? proof.segments[0] : facts).push_back(line);
  }
  for (const std::string& lemma : proof.segments[0]) given.push_back("given " + lemma);
  for (std::size_t s = 0; s < count; ++s) {
    Lines& segment = proof.segments[s + 1] = given;
    for (std::size_t f = facts.size() * s / count; f < facts.size() * (s + 1) / count; ++f) {
      const std::size_t move = facts[f].find(' ', facts[f].find(' ') + 1);
      const std::string fact = facts[f].substr(0, move);
      segment.push_back(move == std::string::npos ? fact : fact + " ;" + facts[f].substr(move));
      given.push_back("given " + fact);
    }
  }
  proof.segments.back().push_back(lines[1]);
  return proof;
}

const SegmentedProof& four_in_segments() {
  static const SegmentedProof proof =
      in_segments(ProofWriter({"lemma 0.A = 2A", "lemma AB|AB = ! + *1"}).prove_nimber("0*4"), 3);
  return proof;
}

const SegmentedProof& misere_in_segments() {
  static const SegmentedProof proof = [] {
    SegmentedProof made = in_segments(plain_writer().prove_misere("0*4"), 2);
    made.segments[0] = {"lemma 1+1 = !"};
    return made;
  }();
  return proof;
}

Verdict check_segment(const std::string& claim, Lines lines) {
  lines.push_back("claim " + claim);
  return SegmentedProof{claim, {lines}}.check();
}

std::string hinted_form_of(const SegmentedProof& proof) {
  const Verdict verdict = proof.check({"--hints", "-"});
  REQUIRE(verdict.code == 0);
  return verdict.out;
}

// The claim that it proves, or else its exit code.
std::string kernel_verdict(const std::string& text, std::FILE* file = nullptr) try {
  std::istringstream input(text);
  return check_hinted_form(input, file);
} catch (const Refusal& refusal) {
  return std::to_string(refusal.kind);
}

bool is_true(const std::string& claim) { return plain_writer().is_true(claim); }

TEST_CASE("sound segments are accepted, and so are their hints by the kernel alone") {
  for (const SegmentedProof* proof : {&four_in_segments(), &misere_in_segments()}) {
    CHECK(proof->check().says("proved: " + proof->claim + "\n"));
    CHECK(kernel_verdict(hinted_form_of(*proof)) == proof->claim);
  }
  CHECK(check_segment("! loss", {}).code == 0);
  CHECK(check_segment("! misere win", {}).code == 0);
  CHECK(check_segment("1 win", {"1 !0"}).code == 0);
}

TEST_CASE("certificates of version 2, and their hinted form, are accepted") {
  const std::string fixtures = SPROUTS_SOURCE_DIR "/tests/fixtures/";
  CHECK(run({fixtures + "certificate-2/manifest", "--threads=1"}).says("proved: 0*7 loss\n"));
  CHECK(
      run({fixtures + "certificate-2-misere.cert", "--threads=1"}).says("proved: 0*5 misere win"));
  std::ostringstream hints;
  hints << std::ifstream(fixtures + "hints-2.txt").rdbuf();
  CHECK(kernel_verdict(hints.str()) == "0*3 win");
}

TEST_CASE("any changed value in a segment is refused on its own line") {
  for (const SegmentedProof* proof : {&four_in_segments(), &misere_in_segments()}) {
    for (std::size_t s = 1; s < proof->segments.size(); ++s) {
      for (std::size_t i = 0; i < proof->segments[s].size(); ++i) {
        SegmentedProof forged = *proof;
        std::string& line = forged.segments[s][i];
        if (line.starts_with("given") || line.starts_with("claim")) continue;
        char& value = line[std::min(line.find(" ;"), line.size()) - 1];
        value = static_cast<char>(value == 'W' ? 'L' : value == 'L' ? 'W' : value ^ 1);
        CAPTURE(line);
        const Verdict verdict = forged.check();
        CHECK(verdict.code == 1);
        CHECK(verdict.says("line " + std::to_string(i + 1) + ":"));
        CHECK(verdict.says(segment_name(join(forged.segments[s]))));
      }
    }
  }
}

TEST_CASE("the forgeries of format 1 are refused in a segment too") {
  const Lines nots{"1 !0 ; 0:0-0", "AB|AB !0 ; 0:0-1"};
  CHECK(check_segment("0+AB|AB win", {nots[0], nots[1], "0 0"}).code == 0);
  for (const char* claim : {"1+AB|AB win", "1+AB|AB loss", "1 nimber 1", "0 loss"}) {
    CHECK(check_segment(claim, nots).code == 1);
  }
  for (const char* fact : {"22 2", "22 31", "! 1", "0 2", "1 !1 ; 0:0-0", "1 !0 ; 1:0-0",
                           "22 !0 ; 0:1-0", "22 !0 ; 0:0-0", "a2a2 !1 ; 0:0-2", "1 !1"}) {
    CAPTURE(std::string(fact));
    CHECK(check_segment("! loss", {"1 1", "AB|AB 1", fact}).code == 1);
  }
  CHECK(check_segment("0 loss", {"0 0", "1 1", "AB|AB 1"}).code == 1);
  CHECK(check_segment("! misere loss", {"! L"}).code == 1);
  CHECK(check_segment("1 misere loss", {"1 1"}).code == 2);
  CHECK(check_segment("1 win", {"1 W"}).code == 2);
  for (const char* claim : {"0*4 loss", "0*4 nimber 2", "0*5 win"}) {
    SegmentedProof forged = four_in_segments();
    forged.claim = claim;
    CHECK(forged.check().code == 1);
    forged.segments.back().back() = "claim " + forged.claim;
    CHECK(forged.check().code == 1);
  }
  const std::string text = in_segments(plain_writer().prove_nimber("0*2"), 2).one_file();
  for (std::size_t size = 0; size < text.size(); ++size) {
    CHECK(check_text(text.substr(0, size)).code != 0);
  }
}

TEST_CASE("a segment that is missing, swapped or altered is refused") {
  const SegmentedProof& proof = four_in_segments();
  for (std::size_t s = 0; s < proof.segments.size(); ++s) {
    SegmentedProof forged = proof;
    forged.segments.erase(forged.segments.begin() + static_cast<std::ptrdiff_t>(s));
    CHECK(forged.check().says("no segment proves what is needed"));
    const auto under_old_names = [&] {
      return check_text(proof.manifest() + forged.one_file().substr(forged.manifest().size()));
    };
    CHECK(under_old_names().code == 1);
    forged = proof;
    std::swap(forged.segments[s], forged.segments[(s + 1) % proof.segments.size()]);
    CHECK(forged.check().code == 0);
    CHECK(under_old_names().says("another SHA-256"));
    forged = proof;
    forged.segments[s].emplace_back("1 1");
    CHECK(under_old_names().says("another SHA-256"));
  }
  CHECK(check_text(proof.one_file() + "begin\n22 2\n").code == 2);
}

TEST_CASE("a given line counts only if a segment proves that much of it") {
  const auto given = [](const std::string& fact, const Lines& proved) {
    return SegmentedProof{"! loss", {proved, {"given " + fact, "claim ! loss"}}}.check().code;
  };
  CHECK(given("1 1", {"1 1"}) == 0);
  CHECK(given("1 !2", {"1 1"}) == 0);
  CHECK(given("1 !0", {"1 !0"}) == 0);
  CHECK(given("1 0", {"1 1"}) == 1);
  CHECK(given("1 !1", {"1 1"}) == 1);
  CHECK(given("1 1", {"1 !0"}) == 1);
  CHECK(given("1 1", {"given 1 1"}) == 1);
  CHECK(given("lemma 1 = ! + *1", {"lemma 1 = ! + *1"}) == 0);
  CHECK(given("lemma 1 = !", {"lemma 1 = ! + *1"}) == 1);
}

TEST_CASE("segments cannot go in a circle") {
  // The lemma is true, and turns the child AB|AB back into a land with its parent's lives.
  const std::string circle = "lemma AB|AB = 0 + *1";
  const SegmentedProof proof{"0 loss",
                             {{circle}, {"given " + circle, "given 0 0", "0 0", "claim 0 loss"}}};
  CHECK(proof.check().says("line 3: no earlier line with fewer lives"));

  // Hints for it, which differ from sound ones only in the fact that they cite.
  Guide guide;
  Segment segment(false, guide);
  for (const std::string& given : {circle, std::string("12 0")})
    segment.add(Line("given " + given, false));
  const auto add = [&](const char* line, const std::vector<int>& hints) {
    guide.hints = {hints};
    segment.add(Line(line, false));
  };
  const std::vector<int> via_twelve{1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0};
  CHECK_NOTHROW(add("claim AB|AB nimber 1", via_twelve));
  std::vector<int> after_loop{0, 0, 0, 0};
  after_loop.insert(after_loop.end(), via_twelve.begin(), via_twelve.end());
  CHECK_THROWS_WITH(add("0 !1", after_loop), "it cites a position with no fewer lives");
  CHECK_THROWS_WITH(add("lemma 1 = 1", {}), "a lemma may not be proved after a given line");
}

TEST_CASE("shards hold together exactly if the whole does") {
  SegmentedProof unlinked = four_in_segments();
  unlinked.segments[2].insert(unlinked.segments[2].begin(), "given 0*9 0");
  SegmentedProof untrue = four_in_segments();
  untrue.segments[2].emplace_back("22 2");
  const auto failures = [](const SegmentedProof& proof) {
    int count = 0;
    for (int shard = 0; shard < 5; ++shard)
      count += proof.check({"--shard", std::to_string(shard) + "/5"}).code;
    return count;
  };
  CHECK(failures(four_in_segments()) == 0);
  CHECK(failures(unlinked) == 1);
  CHECK(failures(untrue) == 1);
}

TEST_CASE("a receipt spares one segment its verification, and nothing else") {
  const sprouts::test::TempFolder folder;
  const Lines options{"--segment-receipts", folder.path() / "receipts"};
  const auto receipt_of = [&](const Lines& lines) {
    return folder.path() / "receipts" / segment_name(join(lines));
  };
  const SegmentedProof& sound = four_in_segments();
  REQUIRE(sound.check(options).code == 0);
  CHECK(sound.check(options).out == sound.check().out);

  SegmentedProof unlinked = sound;
  unlinked.segments.erase(unlinked.segments.begin() + 1);
  CHECK(unlinked.check(options).code == 1);

  SegmentedProof untrue = sound;
  untrue.segments[2].emplace_back("22 2");
  CHECK(untrue.check(options).code == 1);
  const std::filesystem::path forged = receipt_of(untrue.segments[2]);
  CHECK(!std::filesystem::exists(forged));
  std::filesystem::copy_file(receipt_of(sound.segments[2]), forged);
  CHECK(untrue.check(options).code == 1);

  std::string header;
  std::getline(std::ifstream(forged), header);
  for (const std::string play : {"misere", "normal"}) {
    std::ofstream(forged) << header << '\n'
                          << play << " segment " << forged.filename().string() << '\n';
    CHECK(untrue.check(options).code == (play == "normal" ? 0 : 1));
  }
  CHECK(sound.check({options[0], options[1], "--hints", "-"}).code == 2);
}

TEST_CASE("links that wait in a file are held too") {
  std::string text = "sprouts-hints 2\nclaim ! loss\nsegment\nclaim ! loss ; 0\n";
  text += "given 1 !0\n";
  for (int line = 0; line < 4000; ++line) text += "given 1 !3\n";
  const auto verdict = [&](const std::string& proved) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::tmpfile(), std::fclose);
    return kernel_verdict(text + "segment\n" + proved, file.get());
  };
  CHECK(verdict("1 1 ; 0\n") == "! loss");
  text.replace(text.find("1 !0"), 4, "1 !1");
  CHECK(verdict("1 1 ; 0\n") == "1");
}

TEST_CASE("the kernel alone accepts the hints of a certificate of format 1, in either play") {
  for (const Lines& lines :
       {ProofWriter({"lemma 0.A = 2A"}).prove_nimber("0*4"), plain_writer().prove_misere("0*4")}) {
    const Verdict verdict = check_lines(lines, {"--hints", "-"});
    CHECK(kernel_verdict(verdict.out) == lines[1].substr(6));
  }
}

TEST_CASE("a guide cannot give a line to the proof of a lemma") {
  struct Giver : Guide {
    void look_at(const Position& /*position*/, Value /*wanted*/, int /*limit*/) override {
      segment->add(Line("given 1+1 W", true));
    }
    Segment* segment = nullptr;
  } guide;
  Segment segment(true, guide);
  guide.segment = &segment;
  for (const char* line : {"lemma ! = !", "lemma 1 = 1"}) segment.add(Line(line, true));
  guide.hints.numbers = {1};
  for (int move = 0; move < 2; ++move)
    guide.hints.numbers.insert(guide.hints.numbers.end(), {1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
  guide.hints.numbers.insert(guide.hints.numbers.end(), {0, 0, 0, 0, 0, 0, 1, 0, 0, 0});
  CHECK_THROWS_WITH(segment.add(Line("lemma 1+1 = !", true)),
                    "a lemma may not be proved after a given line");
}

// The finder offers no hints for a false lemma, so these are written out.
TEST_CASE("the kernel holds a lemma to every rule of the matching game") {
  const auto holds = [](const std::string& play, const Lines& lemmas) {
    const std::string claim = "claim ! " + play;
    const std::string lines = claim + "\nsegment\nlemma ! = !\n" + join(lemmas) + claim;
    return kernel_verdict("sprouts-hints 2\n" + lines + " ; 0\n").size() > 1;
  };
  // The move is answered in the heap, and the heap's move in the group.
  CHECK(holds("loss", {"lemma 1 = ! + *1 ; 1 2 0 0 0 0 0 0 0 0 0"}));
  CHECK(!holds("loss", {"lemma 1 = ! + *2 ; 1 2 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0"}));
  CHECK(!holds("loss", {"lemma 1 = ! + *2 ; 1 2 0 0 0 0 0 0 0 0 0"}));
  CHECK(!holds("loss", {"lemma 1 = ! ; 1 2 0 0 0"}));
  CHECK(!holds("loss", {"lemma ! = ! + *1 ; 1"}));
  CHECK(!holds("loss", {"lemma ! = ! + *1 ; 0 0 0"}));
  // Both have one move, which ends the game, but it uses other connectors.
  CHECK(!holds("loss", {"lemma 2A = 1 ; 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0"}));
  // Each move is undone by a second. In misère play the pair must also be shown to win.
  const std::string undo = " 1 1 0 0 0 0 0 0 0 0 0 0";
  const Lines pair{"lemma 1 = 1", "lemma 1+1 = ! ; 1" + undo + undo};
  CHECK(holds("loss", pair));
  CHECK(!holds("misere win", pair));
  CHECK(holds("misere win", {"1 L ; 0", "1+1 W ; 0 0 0 0 0 0 0 0 0 0", pair[0],
                             pair[1] + " 0 1 0 0 0 0 1 0 0 0"}));
}

TEST_CASE("a lemma that leads back to its own land does not hide a fact") {
  const auto shows = [](const std::string& outcome) {
    HintFinder finder(true, 64 << 20, nullptr);
    for (const char* line : {"given lemma ABCD|ADEF|BCEF = ABCD|ABEF|CDFE", "given lemma 1+1 = !",
                             "given ABCD|ABEF|CDFE W"}) {
      finder.add(line);
    }
    finder.add("claim 1+1+1+1+ABCD|ABEF|CDFE misere " + outcome);
  };
  CHECK_NOTHROW(shows("win"));
  CHECK_THROWS_AS(shows("loss"), Refusal);
}

TEST_CASE("every rule of the solver is a lemma of format 2") {
  HintFinder normal(false, 256 << 20, nullptr);
  for (const std::string_view rule : plane::standard_rules()) {
    CAPTURE(rule);
    CHECK_NOTHROW(normal.add("lemma " + std::string(rule)));
  }
  HintFinder in_misere(true, 256 << 20, nullptr);
  for (const std::string_view rule : misere::rules()) {
    const std::size_t heap = rule.find(" + *1");
    CAPTURE(rule);
    CHECK_NOTHROW(in_misere.add("lemma " + std::string(rule.substr(0, heap)) +
                                (heap == rule.npos ? "" : "+1")));
  }
}

TEST_CASE("lemmas that do not fit together are proved apart, and one that cannot fit says so") {
  // Alone, these take about 60, 320, 170 and 30 kB, and the last 790 kB.
  HintFinder finder(false, 400'000, nullptr);
  for (const char* lemma : {"lemma 0*2.A = 0*2.A", "lemma 1.1.1.BC = 1.1.1.BC",
                            "lemma 0.1.DE = 0.1.DE", "lemma 0.AB = 2AB"}) {
    CHECK_NOTHROW(finder.add(lemma));
  }
  CHECK_THROWS_WITH(finder.add("lemma 0*3.A = 0*3.A"),
                    "the lemma needs more memory to prove; raise --memory");
}

void damage(std::string& text, std::mt19937& random) {
  const std::string alphabet = "0011222abABCmZ()*.|+!;:-/,= \n39LW\xff";
  const std::size_t at = random() % text.size();
  const auto kind = random() % 5;
  if (kind == 0) text.erase(at, 1 + random() % 4);
  if (kind == 1) text.insert(at, 1, alphabet[random() % alphabet.size()]);
  if (kind == 2) text[at] = alphabet[random() % alphabet.size()];
  if (kind == 3) text[at] = static_cast<char>(random());
  if (kind == 4) text.insert(at, text.substr(random() % text.size(), random() % 20));
}

TEST_CASE("fuzzing segments and hints ends in a verdict, and never in a false line") {
  const std::array proofs{
      in_segments(ProofWriter({"lemma 0.A = 2A", "lemma AB|AB = ! + *1"}).prove_nimber("0*3"), 2),
      in_segments(plain_writer().prove_misere("0*3"), 2)};
  const std::array hinted{hinted_form_of(proofs[0]), hinted_form_of(proofs[1])};
  std::mt19937 random(5);
  std::map<std::string, int> ends;
  for (int round = 0; round < 6000; ++round) {
    std::string text = hinted[round % 2];
    damage(text, random);
    CAPTURE(text);
    const std::string verdict = kernel_verdict(text);
    ++ends[verdict.size() == 1 ? verdict : "0"];
    if (verdict.size() > 1) CHECK(is_true(verdict));
  }
  for (int round = 0; round < 1000; ++round) {
    SegmentedProof proof = proofs[round % 2];
    Lines& segment = proof.segments[1 + random() % 2];
    // Within a segment that is named anew, or anywhere in the file.
    if (round % 4 < 3) damage(segment[random() % segment.size()], random);
    std::string text = proof.one_file();
    if (round % 4 == 3) damage(text, random);
    CAPTURE(text);
    const Verdict verdict = check_text(text);
    REQUIRE(verdict.code <= 2);
    ++ends["file " + std::to_string(verdict.code)];
    if (verdict.code == 0) CHECK(is_true(verdict.out.substr(8, verdict.out.find('\n') - 8)));
  }
  for (const char* end : {"1", "2", "file 1", "file 2"}) CHECK(ends[end] > 50);
}

}  // namespace
}  // namespace sprouts::checker::test
