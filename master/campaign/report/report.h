// All that a report shows, and its forms: a page that needs no script and no other file, and CSV.
#pragma once

#include <array>
#include <map>
#include <set>

#include "common/io/replacement.h"
#include "common/picture/markup.h"
#include "master/campaign/estimator.h"
#include "master/campaign/report/series_runs.h"
#include "master/inspect/search_tree.h"
#include "master/store/ledger.h"

namespace sprouts {

struct HardPosition {
  Position position;
  std::string value;  // In words.
  std::uint64_t least_expansions = 0;
};

struct CampaignReport {
  std::string store_name;
  Series series;
  std::vector<LedgerEntry> results;  // Every start that the store knows, by spots.
  std::set<int> on_the_way;          // Of those, the ones that were solved only for another target.
  SeriesRuns runs;
  std::uint64_t facts = 0;  // Of its play.
  std::vector<CostEstimate> outlook;
  // How many lands have each nimber. In misère play, 0 counts the losses and 1 the wins.
  std::array<std::uint64_t, kNimberLimit> nimbers = {};

  std::map<int, std::string> openings;  // By spots: a winning first move, as players write it.
  std::vector<HardPosition> hardest;
  SearchTree tree;

  // The results that were asked for, and so have a cost.
  std::vector<LedgerEntry> ledger() const {
    std::vector<LedgerEntry> asked = results;
    std::erase_if(asked,
                  [&](const LedgerEntry& entry) { return on_the_way.contains(entry.spots); });
    return asked;
  }
  std::string opening(int spots, const char* otherwise) const {
    return openings.contains(spots) ? openings.at(spots) : otherwise;
  }
  // Against the conjecture or against a publication.
  bool surprising(const LedgerEntry& result) const {
    return !series.objection(result.spots, result.wins).empty();
  }
};

struct ReportFiles {
  std::optional<std::filesystem::path> page;
  std::optional<std::filesystem::path> csv;
};

// A name that promises another format throws Failure.
ReportFiles report_files(const std::filesystem::path& output,
                         const std::optional<std::string>& csv);
// Each replaces that part of any older report, which a store can give again.
Replacement replacing_report_page();
Replacement replacing_report_csv();

// The tree is that of the target with this label, or else of the series' foremost.
CampaignReport read_report(const Store& store, const Series& series,
                           const std::optional<std::string>& target,
                           const std::function<void(std::uint64_t records)>& progress);

std::string report_page(const CampaignReport& report);
// A titled section of the page.
inline Markup card(const char* id, const std::string& title, const Markup& content) {
  return tag("section", {{"class", "card"}, {"id", id}}, tag("h2", {}, title) + content);
}
Markup report_charts(const CampaignReport& report);
Markup tree_picture(const SearchTree& tree);
std::string report_csv(const CampaignReport& report);

}  // namespace sprouts
