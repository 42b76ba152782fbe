// Estimates in words. No figure has more than two digits, since none deserves them.
#include <fmt/format.h>

#include <cmath>

#include "common/base/quantities.h"
#include "common/base/text.h"
#include "master/campaign/estimator.h"

namespace sprouts {
namespace {

std::string rough_text(double value) {
  if (value <= 0) return "0";
  if (value < 1e-4 || value >= 1e15) return fmt::format("{:.0e}", value);
  const int place = static_cast<int>(std::floor(std::log10(value))) - 1;
  if (place < 0) return fmt::format("{:.{}f}", value, -place);
  const double unit = std::pow(10, place);
  return count_text(static_cast<std::uint64_t>(std::round(value / unit) * unit));
}

std::string rough_bytes(double bytes) {
  constexpr std::array kUnits{"MiB", "GiB", "TiB", "PiB"};
  std::size_t unit = 0;
  for (bytes /= 1 << 20; bytes >= 1000 && unit + 1 < kUnits.size(); bytes /= 1024) ++unit;
  return rough_text(bytes) + " " + kUnits[unit];
}

std::string table_line(const std::vector<std::string>& cells) {
  constexpr std::array kWidths{3, 12, 24, 12, 9, 9, 12};
  std::string line;
  for (std::size_t column = 0; column < cells.size(); ++column)
    line += fmt::format("{}{:>{}}", column > 0 ? " " : "", cells[column], kWidths.at(column));
  return line;
}

}  // namespace

std::vector<std::string> estimate_headings() {
  return {"n", "core-hours", "likely range", "wall hours", "memory", "disk", "certifying"};
}

std::vector<std::string> estimate_cells(const CostEstimate& estimate) {
  std::vector<std::string> cells(estimate_headings().size(), "-");
  if (estimate.position.empty()) cells[0] = std::to_string(estimate.spots);
  if (!estimate.outlay) return cells;
  const Outlay& outlay = *estimate.outlay;
  cells[1] = rough_text(outlay.core_hours.middle);
  if (outlay.core_hours.high == 0) return cells;
  cells[2] = rough_text(outlay.core_hours.low) + " to " + rough_text(outlay.core_hours.high);
  cells[3] = rough_text(outlay.wall_hours);
  cells[4] = rough_bytes(outlay.memory_bytes);
  cells[5] = rough_bytes(outlay.disk_bytes);
  if (outlay.certify_core_hours) cells[6] = rough_text(*outlay.certify_core_hours);
  return cells;
}

std::string estimates_text(std::span<const CostEstimate> estimates, int cores) {
  std::string table = table_line(estimate_headings());
  std::string notes;
  for (const CostEstimate& estimate : estimates) {
    table += '\n' + table_line(estimate_cells(estimate));
    const std::string name = estimate.position.empty() ? fmt::format("n={}", estimate.spots)
                                                       : printable(estimate.position);
    notes += fmt::format("\n{}: {}.", name, estimate.basis);
    if (cores > 1 && estimate.outlay && estimate.outlay->core_hours.high > 0)
      notes += fmt::format(" {} cores count as {}.", cores, rough_text(estimate.outlay->speed_up));
  }
  return table + '\n' + notes;
}

}  // namespace sprouts
