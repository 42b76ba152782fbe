// A report's results as CSV (RFC 4180), one row for each n.
#include "common/game/surface/surface_name.h"
#include "master/campaign/report/report.h"

namespace sprouts {
namespace {

std::string text_cell(const std::string& text) {
  // A spreadsheet would run a cell that begins like a formula.
  std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
  for (const char c : text) cell += c == '"' ? std::string(2, c) : std::string(1, c);
  return cell.find_first_of(",\"\r\n") == std::string::npos ? cell : '"' + cell + '"';
}

std::string truth_cell(bool truth) { return truth ? "true" : "false"; }

std::vector<std::pair<const char*, std::string>> cells_of(const CampaignReport& report,
                                                          const LedgerEntry& entry) {
  const Series& series = report.series;
  const auto if_checked = [&](const std::string& cell) { return entry.checked ? cell : ""; };
  const auto conjectured = series.conjectured(entry.spots);
  return {{"spots", std::to_string(entry.spots)},
          {"outcome", outcome_word(entry.wins)},
          {"conjecture", outcome_word(conjectured)},
          {"matches_conjecture", conjectured ? truth_cell(*conjectured == entry.wins) : ""},
          {"published", outcome_word(series.published(entry.spots))},
          {"checked", truth_cell(entry.checked)},
          {"expansions", std::to_string(entry.expansions)},
          {"seconds", std::to_string(entry.seconds)},
          {"core_seconds", std::to_string(entry.core_seconds)},
          {"proof_nimbers", if_checked(std::to_string(entry.proof_nimbers))},
          {"proof_lines", if_checked(std::to_string(entry.proof_lines))},
          {"certify_seconds", if_checked(std::to_string(entry.certify_seconds))},
          {"check_seconds", if_checked(std::to_string(entry.check_seconds))},
          {"certificate_bytes", if_checked(std::to_string(entry.certificate_bytes))},
          {"certificate_sha256", if_checked(text_cell(entry.certificate_sha256))},
          {"play", series.misere ? "misere" : "normal"},
          {"surface", surface_name(series.genus)},
          {"version", text_cell(entry.version)},
          {"command", text_cell(entry.command)},
          {"winning_move_wgosa", text_cell(report.opening(entry.spots, ""))},
          {"proved", truth_cell(entry.proved())},
          {"cpu_seconds", entry.cpu_seconds > 0 ? std::to_string(entry.cpu_seconds) : ""},
          {"refused_by", entry.refused_by()},
          {"outlined", truth_cell(entry.outlined)}};
}

}  // namespace

std::string report_csv(const CampaignReport& report) {
  std::string text;
  for (const auto& [name, cell] : cells_of(report, {})) text += name + std::string(",");
  text.back() = '\n';
  for (const LedgerEntry& entry : report.ledger()) {
    for (const auto& [name, cell] : cells_of(report, entry)) text += cell + ",";
    text.back() = '\n';
  }
  return text;
}

}  // namespace sprouts
