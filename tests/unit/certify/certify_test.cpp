// The writer of certificates with real workers, each on tables of its own, against sprouts-check.
#include "master/certify/certify.h"

#include <doctest/doctest.h>

#include <fstream>
#include <sstream>

#include "common/checker/program.h"
#include "common/host/work_guard.h"
#include "common/io/files.h"
#include "common/proof/certificate_line.h"
#include "master/certify/need_levels.h"
#include "tests/support/sanitized.h"
#include "tests/support/test_paths.h"
#include "worker/proof_worker.h"

namespace sprouts {
namespace {

namespace fs = std::filesystem;

// They know nothing at first, and search for every fact.
class SearchingWorkers final : public ProofWorkers {
 public:
  SearchingWorkers(int count, int threads, bool misere) : threads_(count, threads) {
    const ProofOrders first{1, misere, false};
    for (int worker = 0; worker < count; ++worker) {
      workers_.emplace_back(tables_.emplace_back(8 << 20), SearchOptions(),
                            WorkerOptions{.threads = threads}, 8 << 20, first);
    }
  }

  std::vector<int> threads() const override { return threads_; }
  void send(std::vector<int> workers, ProofOrders orders) override {
    for (const int worker : workers) workers_[worker].receive(orders);
  }
  std::vector<std::pair<int, ProofReport>> collect() override {
    std::vector<std::pair<int, ProofReport>> reports;
    for (ProofWorker& worker : workers_) reports.emplace_back(reports.size(), worker.wait(0.0005));
    return reports;
  }

 private:
  std::vector<int> threads_;
  std::deque<SearchTables> tables_;
  std::deque<ProofWorker> workers_;
};

struct Writing {
  std::string claim;
  std::string name = "proof/";
  int format = 0;
  int workers = 1;
  int threads = 1;
  std::size_t memory_bytes = 8 << 20;
  std::vector<fs::path> shared = {};
  test::TempFolder folder = {};
  std::string warnings = {};

  fs::path output() const { return folder.path() / name; }
  CertificatePlace place() const { return {output(), format, Replacement::of_private_file()}; }
  fs::path work() const { return folder.path() / "work"; }
  fs::path draft() const { return work() / names_in(work()).at(0); }

  // Nothing if it was stopped, which happens once it has that many lines.
  std::optional<CertificateSummary> run(std::uint64_t stop_at = UINT64_MAX) try {
    SearchingWorkers crew(workers, threads, claim.find("misere") != std::string::npos);
    return write_certificate(place(),
                             {.claim = claim,
                              .shared = shared,
                              .work = work(),
                              .memory_bytes = memory_bytes,
                              .log = {[&](LogLevel, std::string_view text) { warnings += text; }},
                              .progress =
                                  [&](const CertifyProgress& now) {
                                    if (now.lines >= stop_at) throw Interrupted("enough");
                                  }},
                             crew);
  } catch (const Interrupted&) {
    return std::nullopt;
  }

  bool is_accepted() const {
    std::ostringstream out;
    checker::run_program(std::vector<std::string>{output(), "--threads=1", "--quiet"}, out, out);
    CAPTURE(out.str());
    return out.str().starts_with("proved: " + claim + "\n");
  }
};

TEST_CASE("threads and workers write every form, and leave no draft") {
  for (const char* claim :
       {"0*10 win", "0*7 misere loss", "0*5+0*2 nimber 1", "! loss", "1+1 misere win"}) {
    for (const auto& [name, format] : {std::pair("proof/", 0), {"one.gz", 2}, {"old.zst", 0}}) {
      if (kSanitized && format != 2 && std::string_view(claim) != "0*10 win") continue;
      Writing writing{claim, name, format, 2, 2};
      CAPTURE(writing.claim + " in " + writing.name);
      REQUIRE(writing.run());
      CHECK(writing.is_accepted());
      CHECK(!fs::exists(writing.work()));
    }
  }
}

TEST_CASE("a false claim ends the writer's threads with an error") {
  Writing writing{"0*5 loss"};
  CHECK_THROWS_WITH(writing.run(), "a fact about 0*5 contradicts its children");
}

TEST_CASE("a writer that is stopped again and again keeps its lines, in any thread") {
  for (const auto& [claim, name] :
       {std::pair("0*11 win", "proof/"), {"0*11 win", "old"}, {"0*8 misere loss", "proof/"}}) {
    if (kSanitized && std::string_view(claim) != "0*11 win") continue;
    // So little memory that levels go to their files, and take several passes.
    Writing writing{.claim = claim, .name = name, .threads = 2, .memory_bytes = 2000};
    CAPTURE(writing.claim + " in " + writing.name);
    std::optional<CertificateSummary> summary;
    std::uint64_t lines = 0;
    while (!(summary = writing.run(lines + 60))) {
      CHECK(!fs::exists(writing.place().file()));
      lines += 60;
    }
    CHECK(lines >= 120);
    CHECK(summary->resumed_lines >= lines);
    CHECK(writing.warnings.empty());
    CHECK(writing.is_accepted());
  }
}

TEST_CASE("a writer's thread goes on from its checkpoint after a kill, whatever came later") {
  Writing writing{.claim = "0*11 win", .memory_bytes = 20'000};
  REQUIRE(!writing.run(40));
  const fs::path earlier = writing.folder.path() / "earlier";
  fs::copy(writing.draft(), earlier);
  REQUIRE(!writing.run(150));
  fs::copy(earlier, writing.draft(), fs::copy_options::recursive | fs::copy_options::skip_existing);
  fs::copy(earlier / "checkpoint", writing.draft(), fs::copy_options::overwrite_existing);
  const CertificateSummary summary = writing.run().value();
  CHECK(summary.resumed_lines >= 40);
  CHECK(summary.resumed_lines < 150);
  CHECK(writing.is_accepted());
}

TEST_CASE("a damaged draft is noticed by the next writer thread, which starts again") {
  for (const std::string part : {"checkpoint", "needs-", ".zst"}) {
    Writing writing{.claim = "0*9 win", .name = "one", .format = 2};
    REQUIRE(!writing.run(20));
    for (const std::string& name : names_in(writing.draft())) {
      if (name.find(part) == std::string::npos) continue;
      std::fstream(writing.draft() / name, std::ios::in | std::ios::out).seekp(13).put('\x7f');
    }
    CAPTURE(part);
    CHECK(writing.run().value().resumed_lines == 0);
    CHECK(writing.warnings.find("starts again") != std::string::npos);
    CHECK(writing.is_accepted());
  }
}

TEST_CASE("a draft follows its writer's thread from folder to folder, and leaves nothing behind") {
  Writing writing{.claim = "0*11 win", .name = "a/"};
  REQUIRE(!writing.run(40));
  writing.name = "b/";
  REQUIRE(!writing.run(0));  // Stopped before the segments have moved.
  writing.name = "c/";
  REQUIRE(!writing.run(100));
  fs::rename(writing.folder.path() / "c", writing.folder.path() / "moved");
  fs::create_directory_symlink("moved", writing.folder.path() / "c");
  writing.name = "moved/";
  CHECK(writing.run().value().resumed_lines >= 100);
  CHECK(writing.warnings.empty());
  CHECK(writing.is_accepted());
  for (const char* left : {"a", "b"}) CHECK(fs::is_empty(writing.folder.path() / left));
}

TEST_CASE("a draft's thread takes shared segments along, and leaves them to their owner too") {
  Writing writing{.claim = "0*11 win", .name = "11.manifest", .format = 2};
  REQUIRE(writing.run());
  writing.shared = {writing.output()};
  writing.claim = "0*12 loss";
  writing.name = "12.manifest";
  REQUIRE(!writing.run(10));
  writing.name = "elsewhere/";
  CHECK(writing.run().value().shared_lines > 0);
  CHECK(writing.warnings.empty());
  CHECK(writing.is_accepted());
  writing.claim = "0*11 win";
  writing.name = "11.manifest";
  CHECK(writing.is_accepted());
}

TEST_CASE("a draft that has not listed its folder is kept until a writer's thread finds that") {
  Writing writing{.claim = "0*11 win", .name = "a/"};
  REQUIRE(!writing.run(40));
  REQUIRE(fs::remove(writing.draft() / "places"));
  writing.name = "b/";
  CHECK_THROWS_AS(writing.run(), Failure);
  fs::rename(writing.folder.path() / "a", writing.folder.path() / "b");
  CHECK(writing.run().value().resumed_lines >= 40);
  CHECK(writing.is_accepted());
}

TEST_CASE("a draft of version 1 is finished by today's threads") {
  Writing writing{.claim = "0*7 loss", .name = "one", .format = 2};

  fs::copy(SPROUTS_SOURCE_DIR "/tests/fixtures/draft-1", writing.work(),
           fs::copy_options::recursive);
  CHECK(writing.run().value().resumed_lines > 0);
  CHECK(writing.is_accepted());
}

TEST_CASE(
    "a later result names the segments of an earlier one, and its thread writes only the rest") {
  Writing writing{.claim = "0*12 loss", .name = "12.manifest", .format = 2};
  const std::uint64_t earlier = writing.run().value().lines;
  writing.shared = {writing.output()};
  writing.name = "again.manifest";
  CHECK(writing.run().value().shared_lines == earlier - 2);
  CHECK(writing.is_accepted());

  // Any proof of this holds one of the earlier claim.
  writing.claim = "0*12+0*8 loss";
  writing.name = "sum.manifest";
  REQUIRE(!writing.run(10));
  const CertificateSummary later = writing.run().value();
  CHECK(later.shared_lines == earlier - 2);
  CHECK(writing.is_accepted());
  Writing alone{writing.claim};
  CHECK(later.lines - later.shared_lines < alone.run().value().lines - earlier / 2);
}

TEST_CASE("a level gives each land once, with all that is asked and not offered") {
  const test::TempFolder folder;
  ProofState state;
  state.shared.resize(3);
  NeedLevels levels(folder.path(), 400, state, [] {});
  const auto other_than = Knowledge::other_than;
  levels.offer({"1111", {}, Knowledge::exactly(2)}, 0);
  levels.offer({"11122", {}, other_than(1)}, 1);
  levels.offer({"1.111", {}, other_than(1)}, 2);
  std::map<std::string, Knowledge> expected{{"11122", other_than(0)},
                                            {"1.111", Knowledge::exactly(0)}};
  for (const int value : {0, 1}) {
    for (const char* text : {"1111", "11122", "1.111"})
      levels.add({text, {}, other_than(value + (text[1] == '.' ? 1 : 0))}, 16);
    for (int land = 0; land < 30; ++land) {
      levels.add({std::to_string(land), {}, other_than(value)}, 16);
      expected[std::to_string(land)] = other_than(0).merged(other_than(1));
    }
  }
  levels.add({"1.111", {}, Knowledge::exactly(0)}, 16);
  std::map<std::string, Knowledge> given;
  while (const std::optional<Need> need = levels.next())
    CHECK(given.emplace(need->text, need->knowledge).second);
  CHECK(given == expected);
  CHECK(state.cursor.passes > 5);
  CHECK(state.shared[0].used);
  CHECK(state.shared[1].used);
  CHECK(!state.shared[2].used);
}

TEST_CASE("a line's weight is read from its text") {
  CHECK(weight_of("0*12.1aAa|2A") == 72 + 4 + 2 + 2 + 2);
  CHECK(weight_of("Z(26)m(13)1m(13)|2Z(26)") == 2 + 2 + 4 + 2);
  CHECK(weight_of("0.1+1") == 11);
  CHECK(weight_of("1+12") == 7);
  CHECK(weight_of("lemma 0.A = 2A") == 0);
}

}  // namespace
}  // namespace sprouts
