#include "master/inspect/merge_news.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "common/base/quantities.h"
#include "master/inspect/search_tree.h"
#include "master/inspect/status_text.h"

namespace sprouts {

MergeNews::MergeNews(const Store& store, const Store& source) : view_(store) {
  std::map<std::string, std::uint64_t> costs;
  for (const Store* either : {&store, &source}) {
    for (const RunStatus& run : all_runs(*either)) costs[run.target] += run.totals.expansions;
  }
  std::vector<std::pair<std::string, std::uint64_t>> targets(costs.begin(), costs.end());
  std::ranges::stable_sort(targets, std::greater(), [](const auto& each) { return each.second; });
  for (const auto& [label, cost] : targets) {
    if (const auto target = read_label(label))
      note(label, view_.games().encode(target->first, target->second));
  }
  // A part may lie far below its target, so the positions on the way to it are told of too.
  if (open_.empty()) return;
  const std::string costliest = open_.front().first.label;
  for (const TreeRow& row : read_search_tree(view_, costliest)) {
    if (row.depth > 0 && row.outcome == Outcome::kUnknown) note(row.name, row.sum);
  }
}

void MergeNews::note(const std::string& label, const Sum& sum) {
  const auto is_noted = [&](const auto& noted) { return noted.second == sum; };
  if (view_.outcome(sum) != Outcome::kUnknown || std::ranges::any_of(open_, is_noted)) return;
  const MoveTally moves = view_.moves(sum);
  if (moves.outcome() == Outcome::kUnknown)
    open_.emplace_back(TargetNews{label, Outcome::kUnknown, moves, {}}, sum);
}

std::vector<TargetNews> MergeNews::read() {
  std::vector<TargetNews> changed;
  for (auto& [news, sum] : open_) {
    news.after = view_.moves(sum);
    news.outcome = view_.outcome(sum);
    if (news.outcome == Outcome::kUnknown) news.outcome = news.after.outcome();
    if (news.outcome != Outcome::kUnknown || news.after.refuted > news.before.refuted)
      changed.push_back(news);
  }
  return changed;
}

std::string merge_news_text(const std::vector<TargetNews>& news, const RunTotals& booked) {
  constexpr std::size_t kShown = 12;
  std::string text;
  for (const TargetNews& each : std::span(news).first(std::min(news.size(), kShown))) {
    if (each.outcome != Outcome::kUnknown) {
      text += fmt::format("\nsettled {}: a {}", each.label, outcome_name(each.outcome));
    } else {
      text += fmt::format("\n{}: {} of {} moves are refuted, up from {}", each.label,
                          each.after.refuted, each.after.children, each.before.refuted);
    }
  }
  if (news.size() > kShown)
    text += "\nand " + count_text(news.size() - kShown) + " more, which --json lists";
  if (news.empty()) text += "\nit settled no target, and refuted no further move of one";
  return text + "\nbooked " + (booked.expansions > 0 ? totals_text(booked) : "no new cost");
}

}  // namespace sprouts
