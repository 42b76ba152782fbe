// The tree of a search as a picture: a row for each position, with a bar for its part of the effort
// under its parent's bar, and a gauge of its refuted moves.
#include "common/base/quantities.h"
#include "master/campaign/report/report.h"

namespace sprouts {
namespace {

constexpr double kRowHeight = 20;
constexpr double kIndent = 12;
constexpr double kEffortLeft = 520;
constexpr double kEffortWidth = 330;
constexpr double kGaugeLeft = 930;
constexpr double kGaugeWidth = 110;
constexpr double kPictureWidth = 1230;
constexpr double kLetterWidth = 6.7;

Markup text_at(double left, double top, const std::string& text, const char* style = "") {
  return tag("text", {{"x", left}, {"y", top + 14}, {"class", style}}, text);
}

Markup bar_at(double left, double top, double width, const std::string& style) {
  return tag("rect",
             {{"x", left}, {"y", top + 4}, {"width", width}, {"height", 12}, {"class", style}});
}

std::string bar_style(const TreeRow& row) {
  if (row.outcome != Outcome::kUnknown) return std::string("bar ") + outcome_name(row.outcome);
  return row.on_line ? "bar" : "bar aside";
}

}  // namespace

Markup tree_picture(const SearchTree& tree) {
  Markup marks = text_at(0, 0, "position (bold on the present line)") +
                 text_at(kEffortLeft, 0, "expansions") + text_at(kGaugeLeft, 0, "moves refuted");
  const double scale = kEffortWidth / std::max(1.0, static_cast<double>(tree.at(0).expansions));
  // By depth: where the next bar begins, and the top of the latest row.
  std::vector<double> bar_lefts{kEffortLeft};
  std::vector<double> tops;
  double top = 0;
  for (const TreeRow& row : tree) {
    top += kRowHeight;
    const auto depth = static_cast<std::size_t>(row.depth);
    assert(depth < bar_lefts.size());
    const double left = kIndent * row.depth;
    Markup parts = tag("title", {}, row.name);
    if (depth > 0) {
      parts +=
          tag("path", {{"class", "thread"},
                       {"d", "M" + coordinate(left - 8) + " " + coordinate(tops[depth - 1] + 17) +
                                 "V" + coordinate(top + 10) + "h6"}});
    }
    const auto room =
        static_cast<std::size_t>(std::max(8.0, (kEffortLeft - left) / kLetterWidth - 4));
    // A list's name is the user's, and is left whole so as not to cut a character in two.
    const bool is_cut = row.name.size() > room && !row.sum.lands.empty();
    parts += text_at(
        left, top,
        is_cut ? row.name.substr(0, room) + "…" : row.name + (row.is_stone ? kStoneMark : ""),
        row.on_line ? "name present" : "name");

    const double width = scale * static_cast<double>(row.expansions);
    const double bar_left = std::min(bar_lefts[depth], kEffortLeft + kEffortWidth - width);
    parts += bar_at(bar_left, top, std::max(width, 1.0), bar_style(row));
    parts += text_at(bar_left + width + 5, top, brief_text(static_cast<double>(row.expansions)));
    bar_lefts.resize(depth + 1);
    bar_lefts[depth] = bar_left + width;
    bar_lefts.push_back(bar_left);
    tops.resize(depth);
    tops.push_back(top);

    if (row.children > 0) {
      const double share = static_cast<double>(row.settled) / static_cast<double>(row.children);
      parts += bar_at(kGaugeLeft, top, kGaugeWidth, "shade");
      parts += bar_at(kGaugeLeft, top, kGaugeWidth * share, bar_style(row));
      parts += text_at(kGaugeLeft + kGaugeWidth + 6, top,
                       std::to_string(row.settled) + " of " + std::to_string(row.children) + ", " +
                           row.verdict());
    }
    marks += tag("g", {}, parts);
  }
  return tag("svg",
             {{"viewBox", "0 0 " + coordinate(kPictureWidth) + " " + coordinate(top + kRowHeight)},
              {"role", "img"},
              {"aria-label", "The positions that have taken the search's effort"}},
             marks);
}

}  // namespace sprouts
