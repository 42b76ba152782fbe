#include "master/campaign/costs.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <sstream>

#include "common/io/cells.h"
#include "common/io/line_reader.h"
#include "master/store/ledger.h"
#include "master/store/run_log.h"

namespace sprouts {
namespace {

constexpr std::string_view kCostColumns =
    "play,spots,model,expansions,cpu_seconds,proof_core_seconds,certificate_bytes,proof_nimbers,"
    "model_sha256";
constexpr std::array kPlayWords{"normal", "misere"};
constexpr std::array kCostKindWords{"new", "trained", "open", "scaled"};  // By CostKind.

double figure_in(const Cell& cell, double most = 1e30) {
  double figure = 0;
  const char* end = cell.text.data() + cell.text.size();
  const auto [stop, error] = std::from_chars(cell.text.data(), end, figure);
  if (stop != end || error != std::errc() || !(figure >= 0 && figure <= most))
    refuse_text(cell.place, in_quotes(cell.text) + " is no number for this column");
  return figure;
}

// Its place among the words.
std::ptrdiff_t choice_in(const Cell& cell, std::span<const char* const> words) {
  const auto word = std::find(words.begin(), words.end(), lower_case(cell.text));
  if (word == words.end()) {
    refuse_text(cell.place,
                fmt::format("{} is none of {}", in_quotes(cell.text), fmt::join(words, ", ")));
  }
  return word - words.begin();
}

void add_cost_row(const Cell& line, std::vector<CostRow>& rows) {
  const std::vector<Cell> cells = cells_of(line);
  if (cells.empty()) return;
  std::string joined;
  for (const Cell& cell : cells) joined += (joined.empty() ? "" : ",") + lower_case(cell.text);
  if (joined == kCostColumns) return;
  if (cells.size() != 9)
    refuse_text(line.place, "a row has the columns " + std::string(kCostColumns));
  const bool misere = choice_in(cells[0], kPlayWords) == 1;
  const auto kind = static_cast<CostKind>(choice_in(cells[2], kCostKindWords));
  rows.push_back({misere, static_cast<int>(figure_in(cells[1], kMaxSpots)), kind,
                  figure_in(cells[3]), figure_in(cells[4]), figure_in(cells[5]),
                  figure_in(cells[6]), figure_in(cells[7]), lower_case(cells[8].text)});
}

// Only of the start after a solved one is it sure that the search was about nothing smaller.
void add_open_rows(const Store& store, const Series& series, std::vector<CostRow>& rows) {
  for (std::size_t at = 0; at < rows.size(); ++at) {
    const int spots = rows[at].spots + 1;
    if (rows[at].kind == CostKind::kOpen || spots > kMaxSpots ||
        (at + 1 < rows.size() && rows[at + 1].spots == spots))
      continue;
    const auto run = run_of(store, series.label(spots));
    if (!run || !run->result.empty() || run->model_start >= spots) continue;
    rows.insert(rows.begin() + static_cast<std::ptrdiff_t>(at) + 1,
                {.misere = series.misere,
                 .spots = spots,
                 .kind = CostKind::kOpen,
                 .expansions = static_cast<double>(run->totals.expansions),
                 .cpu_seconds = run->totals.cpu_seconds});
  }
}

}  // namespace

std::vector<CostRow> costs_in(const Store& store, const Series& series) {
  std::vector<CostRow> rows;
  for (const LedgerEntry& entry : read_ledger(store, series.genus, series.misere)) {
    if (entry.imported) continue;
    const bool trained = entry.outlined || (entry.genus == 0 && entry.model_start >= entry.spots);
    const bool timed = entry.checked && entry.certify_core_seconds > 0;
    rows.push_back({entry.misere, entry.spots, trained ? CostKind::kTrained : CostKind::kNew,
                    static_cast<double>(entry.expansions),
                    entry.cpu_seconds > 0 ? entry.cpu_seconds : entry.core_seconds,
                    timed ? entry.certify_core_seconds + entry.check_core_seconds : 0,
                    entry.checked ? static_cast<double>(entry.certificate_bytes) : 0,
                    entry.checked ? static_cast<double>(entry.proof_nimbers) : 0});
    if (!entry.model_sha256.empty()) rows.back().model_sha256 = entry.model_sha256;
  }
  return rows;
}

std::vector<CostRow> shipped_costs() {
  std::istringstream text(
#include <master/campaign/shipped_costs.inc>
  );
  std::vector<CostRow> rows;
  for (std::string line; std::getline(text, line);)
    add_cost_row({std::string_view(line).substr(0, line.find('#')), {"the shipped costs"}}, rows);
  return rows;
}

std::vector<CostRow> read_costs(const std::string& path) {
  std::vector<CostRow> rows;
  for (LineReader reader(path); reader.next();) add_cost_row({reader.text(), reader.place()}, rows);
  return rows;
}

std::string costs_text(const Store& store) {
  std::string text = std::string(kCostColumns) + '\n';
  for (const bool misere : {false, true}) {
    std::vector<CostRow> rows = costs_in(store, {0, misere});
    add_open_rows(store, {0, misere}, rows);
    for (const CostRow& row : rows) {
      text += fmt::format("{},{},{},{:.0f},{:.3f},{:.3f},{:.0f},{:.0f},{}\n", kPlayWords[misere],
                          row.spots, kCostKindWords[static_cast<int>(row.kind)], row.expansions,
                          row.cpu_seconds, row.proof_core_seconds, row.certificate_bytes,
                          row.proof_nimbers, row.model_sha256);
    }
  }
  return text;
}

}  // namespace sprouts
