#include "master/campaign/campaign.h"

#include <cmath>
#include <fstream>

#include "master/campaign/report/report.h"
#include "tests/support/test_paths.h"

namespace sprouts {
namespace {

// Five times dearer for every six spots, with one hard n in six.
std::vector<LedgerEntry> ledger_up_to(int last) {
  std::vector<LedgerEntry> ledger(last);
  for (int spots = 1; spots <= last; ++spots) {
    const int block = spots / 6;
    ledger[spots - 1].spots = spots;
    ledger[spots - 1].wins = spots % 6 >= 3;
    ledger[spots - 1].core_seconds = std::pow(5, block) * (spots % 6 == 3 ? 100 : 1);
  }
  return ledger;
}

bool has(const std::string& text, const char* part) { return text.find(part) != std::string::npos; }

}  // namespace

TEST_CASE("the published outcomes agree with the conjectures") {
  for (const Series series : {Series{0, false}, Series{0, true}}) {
    for (int spots = 1; spots <= 110; ++spots) {
      if (series.published(spots)) CHECK(series.published(spots) == series.conjectured(spots));
    }
  }
  CHECK(Series{0, false}.first_open() == 63);
  CHECK(Series{0, true}.first_open() == 21);
  CHECK(!Series{-1, false}.conjectured(3).has_value());
}

REFERENCE_CASE("the published outcomes are those of the table", "published-results.tsv") {
  std::ifstream file(test::shared_data("published-results.tsv"));
  std::string line;
  std::getline(file, line);
  const auto letter = [](std::optional<bool> wins) { return !wins ? '?' : *wins ? 'W' : 'L'; };
  int spots = 0;
  while (std::getline(file, line)) {
    ++spots;
    CHECK(letter(Series{0, false}.published(spots)) == line[line.find('\t') + 1]);
    CHECK(letter(Series{0, true}.published(spots)) == line.back());
  }
  CHECK(spots == 105);
}

TEST_CASE("a campaign's outlook counts on the shipped outlines only if it follows them") {
  const test::TempFolder folder;
  Session session({.db = folder.path() / "db", .threads = 1, .memory_bytes = 256 << 20});
  for (const bool outlines : {false, true}) {
    const Campaign campaign(session, {.misere = true}, nullptr, {}, {}, outlines);
    const CostEstimate first_open = campaign.outlook().back();
    REQUIRE(first_open.spots == 21);
    CHECK(has(first_open.basis, "with its outline") == outlines);
  }
}

TEST_CASE("a report shows a result against the conjecture, and users' text stays text") {
  CampaignReport report;
  report.results = ledger_up_to(9);
  CHECK(!has(report_page(report), "id=\"alarm\""));

  report.results[7].wins = true;
  report.results[7].command = "=cmd \"a,b\"";
  report.store_name = "<script>&";
  report.tree.emplace_back().name = "list <script>";
  const std::string page = report_page(report);
  CHECK(has(page, "Against the conjecture: n=8 is a win (not checked)."));
  CHECK(has(page, "8 of 9</b>agree"));
  CHECK(!has(page, "<script"));
  CHECK(has(report_csv(report), "\n8,win,loss,false,loss,"));
  CHECK(has(report_csv(report), ",\"'=cmd \"\"a,b\"\"\","));
}

}  // namespace sprouts
