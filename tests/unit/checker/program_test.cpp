// sprouts-check from the outside: files, options, shards and the memory cap.
#include <doctest/doctest.h>
#include <zstd.h>

#include "common/checker/check.h"
#include "tests/unit/checker/checker_run.h"

namespace sprouts::checker::test {
namespace {

const Lines& proof() {
  static const Lines lines = ProofWriter().prove_nimber("0*4");
  return lines;
}

std::string compressed(const std::string& text) {
  std::string bytes(ZSTD_compressBound(text.size()), '\0');
  bytes.resize(ZSTD_compress(bytes.data(), bytes.size(), text.data(), text.size(), 3));
  return bytes;
}

TEST_CASE("certificates of format 1 stay valid") {
  const Verdict normal = run({sprouts::test::fixture("certificate-1.cert"), "--json"});
  CHECK(normal.code == 0);
  CHECK(normal.out.starts_with(R"({"proved":true,"claim":"0*3 win","nimbers":)"));
  CHECK(run({sprouts::test::fixture("certificate-1-misere.cert")}).says("proved: 0*2 misere loss"));
}

TEST_CASE("comments, blank lines and files saved on Windows are read") {
  CHECK(check_text("\xef\xbb\xbfsprouts-certificate 1\r\n\r\n# why\r\nclaim 1 win \r\n1 1\r\n")
            .code == 0);
}

TEST_CASE("unreadable text is refused with its place and cause") {
  for (const auto& [fact, cause] : std::vector<std::pair<std::string, std::string>>{
           {"1x 1", "not part of a position"},
           {"12A 1", "only once"},
           {"1a1 1", "only once"},
           {"abab 1", "cross"},
           {"aaaa 1", "more than twice"},
           {"A.A 1", "twice in one region"},
           {"2A+2A 1", "only once"},
           {"10 1", "alone"},
           {"01 1", "alone"},
           {"0*1999.0.0 1", "2,000 corners"},
           {"0*99999 1", "too large"},
           {"1@1 1", "not part of a position"},
           {"1", "expected a value"},
           {"1 -1", "expected a number"},
           {"1 1 1", "end of the line"},
           {"1 !0", "expected a move"},
           {"1 !0 0:0-0/", "expected a number"},
           {"claim 1 win", "line 3"},
           {std::string(8'000'000, '1'), "longer than"}}) {
    const Verdict verdict = check_claim("! loss", {fact});
    CAPTURE(verdict.err);
    CHECK(verdict.code == 2);
    CHECK(verdict.says("line 3"));
    CHECK(verdict.says(cause));
  }
  CHECK(check_text("sprouts-certificate 3\nclaim ! loss\n").says("only versions 1 and 2"));
  CHECK(check_claim("1 draw").code == 2);
}

TEST_CASE("zstd is read, and refused when cut off or damaged") {
  const std::string bytes = compressed(join(proof()) + std::string(200'000, '\n'));
  CHECK(check_text(bytes).code == 0);
  CHECK(check_text(bytes + compressed("1 1\n")).code == 0);
  CHECK(check_text(bytes + compressed("1 0\n")).code == 1);
  CHECK(check_text(bytes + "junk after the frame").code == 2);
  for (std::size_t size = 1; size < bytes.size(); size += 7) {
    CHECK(check_text(bytes.substr(0, size)).code == 2);
  }
  CHECK(check_text(bytes.substr(0, bytes.size() - 1)).code == 2);
}

TEST_CASE("bad arguments are refused") {
  const std::string path = save(join(proof()));
  for (const Lines& arguments : std::vector<Lines>{{},
                                                   {path, path},
                                                   {path + ".absent"},
                                                   {std::filesystem::path(path).parent_path()},
                                                   {path, "--fast"},
                                                   {path, "--threads"},
                                                   {path, "--threads=0"},
                                                   {path, "--memory", "lots"},
                                                   {path, "--memory", "1M"},
                                                   {path, "--shard", "3/2"},
                                                   {path, "--shard", "0/0"},
                                                   {path, "--receipts", "folder"}}) {
    const Verdict verdict = run(arguments);
    CHECK(verdict.code == 2);
    CHECK(verdict.out == "");
  }
  CHECK(run({"--memory=1.5g", "--", path}).code == 0);
  CHECK(run({"--help"}).says("--shard"));
}

TEST_CASE("threads report the earliest line that fails") {
  Lines lines = proof();
  lines.resize(5000, "1 1");
  CHECK(check_lines(lines, {"--threads", "4"}).code == 0);
  for (std::size_t i = 1023; i < lines.size(); i += 257) lines[i] = "1 0";
  CHECK(check_lines(lines, {"--threads", "4", "--json"}).says(R"("line":1024})"));
}

TEST_CASE("the claim is proved only by the receipts of all shards of the same text") {
  const sprouts::test::TempFolder folder;
  const std::string receipts = folder.path() / "receipts";
  const auto combine = [&](const Lines& lines) {
    return check_lines(lines, {"--combine", receipts});
  };
  for (const char* shard : {"1/3", "1/3", "2/3", "1/2"}) {
    const Verdict verdict = check_lines(proof(), {"--shard", shard, "--receipts", receipts});
    CHECK(verdict.code == 0);
    CHECK_FALSE(verdict.says("proved"));
    CHECK(combine(proof()).code == 1);
  }
  CHECK(check_lines(proof(), {"--shard", "3/3", "--receipts", receipts}).code == 0);
  CHECK(combine(proof()).says("proved: 0*4 nimber 1"));
  CHECK(check_lines(proof(), {"--shard", "1/1", "--json"}).says(R"("proved":false)"));

  for (const char* false_line : {"22 2", "lemma 2.2.2A = 2.2.2.2.2A"}) {
    Lines forged = proof();
    forged.emplace_back(false_line);
    CHECK(combine(forged).code == 1);
    int refusals = 0;
    for (const char* shard : {"0/3", "1/3", "2/3"}) {
      refusals += check_lines(forged, {"--shard", shard, "--receipts", receipts}).code;
    }
    CHECK(refusals == 1);
    CHECK(combine(forged).code == 1);
  }
}

TEST_CASE("a claim in the older notation may replace its own receipt and hints") {
  const sprouts::test::TempFolder folder;
  const std::string text = "sprouts-certificate 1\nclaim 1.}]! win\n1 1\n";
  for (int round = 0; round < 2; ++round) {
    CHECK(check_text(text, {"--shard", "1/1", "--receipts", folder.path()}).code == 0);
    CHECK(check_text(text, {"--hints", folder.path() / "hints"}).code == 0);
  }
}

TEST_CASE("an index and links that spill to disk give the same verdicts, and leaves no file") {
  const sprouts::test::TempFolder folder;
  Settings settings;
  settings.temp_dir = folder.path();
  for (const std::size_t bytes : {0, 301, 3000, 30'000}) {
    settings.memory_bytes = bytes;
    Lines lines = proof();
    settings.path = save(join(lines));
    CHECK(check(settings).claim == "0*4 nimber 1");
    std::swap(lines[2], lines.back());
    settings.path = save(join(lines));
    CHECK_THROWS_AS(check(settings), Refusal);
  }
  CHECK(std::filesystem::is_empty(folder.path()));
  settings.temp_dir += "/absent";
  settings.memory_bytes = 0;
  CHECK_THROWS_WITH(check(settings), doctest::Contains("--temp-dir"));
}

}  // namespace
}  // namespace sprouts::checker::test
