#include "master/campaign/campaign_text.h"

#include <fmt/format.h>

#include "common/base/quantities.h"

namespace sprouts {
namespace {

template <typename... Cells>
std::string columns(const Cells&... cells) {
  return fmt::format("{:>3} {:>8} {:>11} {:>10} {:>15} {:>13} {:>14} {:>8}", cells...);
}

}  // namespace

std::string campaign_heading() {
  return columns("n", "outcome", "conjecture", "published", "expansions", "core-seconds",
                 "proof nimbers", "checked");
}

std::string campaign_row_text(const Series& series, const CampaignRow& row) {
  const LedgerEntry& entry = row.entry;
  const std::string objection =
      row.answer.outcome == Outcome::kUnknown ? "" : series.objection(entry.spots, entry.wins);
  const char* checked = entry.checked ? "yes" : "no";
  if (entry.proved()) checked = "proved";
  return columns(entry.spots, outcome_name(row.answer.outcome),
                 outcome_word(series.conjectured(entry.spots), "-"),
                 outcome_word(series.published(entry.spots), "-"), count_text(entry.expansions),
                 rounded_text(entry.core_seconds),
                 entry.checked ? count_text(entry.proof_nimbers) : "-",
                 entry.refused() ? "REFUSED" : checked) +
         (entry.outlined ? "  by outline" : "") + (entry.imported ? "  imported" : "") +
         (objection.empty() ? "" : "  <<< " + objection);
}

void CampaignTally::add(const Series& series, const CampaignRow& row) {
  solved += row.answer.complete ? 1 : 0;
  checked += row.entry.accepted() ? 1 : 0;
  refused += row.entry.refused() ? 1 : 0;
  failed = failed || row.audit == Audit::kRefused;
  stopped = row.audit == Audit::kStopped;
  if (row.answer.complete && !series.objection(row.entry.spots, row.entry.wins).empty())
    surprises += " " + std::to_string(row.entry.spots);
}

std::vector<std::string> CampaignTally::summary(const Series& series, std::size_t asked,
                                                std::span<const CostEstimate> outlook) const {
  std::vector<std::string> lines{
      fmt::format("{} of {} solved, {} checked{}.{}", solved, asked, checked,
                  refused > 0 ? fmt::format(", {} REFUSED by the checker", refused) : "",
                  stopped ? " The same command goes on." : "")};
  if (!surprises.empty()) {
    lines.push_back("*** AGAINST THE CONJECTURE: n =" + surprises + " ***");
  } else if (solved > 0 && series.conjectured(1).has_value()) {
    lines.emplace_back("Every result agrees with the conjecture.");
  }
  for (const CostEstimate& estimate : outlook) {
    const std::vector<std::string> cells = estimate_cells(estimate);
    lines.push_back(
        estimate.outlay
            ? fmt::format("Estimated core-hours up to n={}: {}, or {} four times in five.",
                          estimate.spots, cells[1], cells[2])
            : fmt::format("The estimate of n={} has {}.", estimate.spots, estimate.basis));
  }
  return lines;
}

}  // namespace sprouts
