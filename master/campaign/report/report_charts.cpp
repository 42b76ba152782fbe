// The charts of a report.
#include <algorithm>
#include <cmath>

#include "common/base/quantities.h"
#include "master/campaign/report/chart.h"
#include "master/campaign/report/report.h"

namespace sprouts {
namespace {

Markup nothing(const char* reason) { return tag("p", {{"class", "nothing"}}, reason); }

double highest(const std::vector<Point>& points) {
  return std::ranges::max(points, {}, &Point::y).y;
}

// A log axis has no place for a zero, so such results are left out.
template <typename Value>
Markup by_spots(const CampaignReport& report, const std::string& unit, const Value& value_of,
                const char* if_empty) {
  std::vector<Point> points;
  for (const LedgerEntry& entry : report.results) {
    const auto value = static_cast<double>(value_of(entry));
    if (!(value > 0)) continue;
    points.push_back(
        {static_cast<double>(entry.spots), value, entry.wins ? "win" : "loss",
         "n=" + std::to_string(entry.spots) + ": " + rounded_text(value) + " " + unit});
  }
  if (points.empty()) return nothing(if_empty);
  const double last = points.back().x;
  Chart chart(
      Axis::linear("spots", last, 6 * std::ceil(last / 72)),
      Axis::powers_of_ten(unit, std::ranges::min(points, {}, &Point::y).y, highest(points)));
  chart.line(points, "thread");
  chart.dots(points);
  return chart.svg(unit + " by spots, on a logarithmic axis");
}

// The unit of the time axis, and its length in seconds.
std::pair<std::string, double> time_unit(const CampaignReport& report) {
  const double seconds = report.runs.history.back().seconds;
  if (seconds < 180) return {"seconds", 1};
  if (seconds < 3 * 3600) return {"minutes", 60};
  if (seconds < 4 * 86400) return {"hours", 3600};
  return {"days", 86400};
}

Axis time_axis(const CampaignReport& report) {
  const auto [name, length] = time_unit(report);
  return Axis::linear(name + " of search in this game",
                      report.runs.history.back().seconds / length);
}

Markup progress_chart(const CampaignReport& report) {
  if (report.runs.history.empty()) return nothing("No search of this game has run on this store.");
  const double unit = time_unit(report).second;
  std::vector<Point> points;
  std::vector<Point> ends;
  for (std::size_t i = 0; i < report.runs.history.size(); ++i) {
    const RunSample& sample = report.runs.history[i];
    points.push_back({sample.seconds / unit, static_cast<double>(sample.facts), "mark",
                      sample.target + ": " + count_text(sample.facts, "fact") + " after " +
                          seconds_text(sample.seconds)});
    if (i + 1 == report.runs.history.size() || report.runs.history[i + 1].target != sample.target) {
      ends.push_back(points.back());
    }
  }
  Chart chart(time_axis(report), Axis::linear("facts saved", std::max(5.0, highest(points))));
  chart.area(points, "shade");
  chart.line(points, "curve");
  chart.dots(ends);
  return chart.svg("facts saved over time, with a dot where a target ends");
}

double mean_busy(const CampaignReport& report) {
  double busy = 0;
  double held = 0;
  for (const RunSample& sample : report.runs.history) {
    busy += sample.busy * (sample.core_seconds - held);
    held = sample.core_seconds;
  }
  return held > 0 ? busy / held : 0;
}

Markup busy_figure(const CampaignReport& report) {
  if (report.runs.history.empty()) {
    return card("busy", "Workers", nothing("No search of this game has run on this store."));
  }
  const double unit = time_unit(report).second;
  std::vector<Point> points;
  // Samples are joined into steps that are wide enough to see.
  const double end = report.runs.history.back().seconds;
  double since = 0;
  double previous = 0;
  double busy_seconds = 0;
  for (const RunSample& sample : report.runs.history) {
    busy_seconds += sample.busy * (sample.seconds - previous);
    previous = sample.seconds;
    if (sample.seconds - since < end / 100) continue;
    const double percent = 100 * busy_seconds / (sample.seconds - since);
    points.push_back({since / unit, percent});
    points.push_back({sample.seconds / unit, percent});
    since = sample.seconds;
    busy_seconds = 0;
  }
  Axis share = Axis::linear("threads with a job", 100, 25);
  share.unit = "%";
  Chart chart(time_axis(report), share);
  chart.area(points, "shade");
  chart.line(points, "curve");
  const int threads = std::ranges::max(report.runs.history, {}, &RunSample::threads).threads;
  return card("busy",
              "Workers: " + std::to_string(std::lround(100 * mean_busy(report))) +
                  "% busy, on up to " + count_text(threads, "thread"),
              chart.svg("the share of threads that had a job, over time"));
}

Markup nimber_chart(const CampaignReport& report) {
  std::vector<Point> points;
  for (std::size_t nimber = 0; nimber < report.nimbers.size(); ++nimber) {
    const std::uint64_t count = report.nimbers[nimber];
    if (count == 0) continue;
    points.push_back({static_cast<double>(nimber), static_cast<double>(count), "bar",
                      std::to_string(nimber) + ": " + count_text(count, "land")});
  }
  if (points.empty()) return nothing("The store has no proved value yet.");
  const double last = std::max(1.0, points.back().x);
  Axis values = Axis::linear(report.series.misere ? "0 loses, 1 wins" : "nimber", last, 1);
  values.low -= 0.6;
  values.high += 0.6;
  Chart chart(values, Axis::powers_of_ten(report.series.misere ? "positions" : "lands", 1,
                                          highest(points)));
  chart.bars(points);
  return chart.svg("the number of lands with each value, on a logarithmic axis");
}

}  // namespace

Markup report_charts(const CampaignReport& report) {
  const char* unsolved = "No starting position has been solved on this store.";
  return card("cost", "Cost of each n, given the smaller ones",
              by_spots(
                  report, "core-seconds",
                  [](const LedgerEntry& entry) { return entry.core_seconds; }, unsolved)) +
         card("proof", "Size of each checked proof",
              by_spots(
                  report, report.series.misere ? "losing positions" : "nimbers",
                  [](const LedgerEntry& entry) { return entry.checked ? entry.proof_nimbers : 0; },
                  "Nothing has been checked. Run the campaign with --check.")) +
         card("progress", "Progress", progress_chart(report)) + busy_figure(report) +
         card("expansions", "Positions expanded for each n",
              by_spots(
                  report, "expansions", [](const LedgerEntry& entry) { return entry.expansions; },
                  unsolved)) +
         card("nimbers", report.series.misere ? "Losses and wins" : "Spread of nimbers",
              nimber_chart(report));
}

}  // namespace sprouts
