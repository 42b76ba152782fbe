#include "master/inspect/search_tree.h"

#include <fmt/format.h>

#include <algorithm>

#include "common/base/quantities.h"
#include "common/game/position_heaps.h"
#include "master/run/stepping_stones.h"
#include "master/store/effort_record.h"
#include "master/store/run_log.h"

namespace sprouts {
namespace {

// Below this share of the recent effort, the line is only where a thread happened to be.
constexpr double kLeastLineShare = 0.15;

class TreeReader {
 public:
  TreeReader(StoreView& view, const std::string& target, std::size_t costliest)
      : view_(view), nodes_(effort_of_target(view.store(), target)) {
    if (nodes_.empty()) nodes_.emplace_back();
    std::vector<std::uint64_t> costs;
    for (const EffortNode& node : nodes_) costs.push_back(node.expansions);
    std::ranges::sort(costs, std::greater());
    least_ = std::max(costs[0] / 100, costs.size() > costliest + 2 ? costs[costliest + 2] + 1 : 0);

    TreeRow root;
    root.name = root.position = target;
    const auto run = run_of(view.store(), target);
    if (run) root.expansions = run->with_stones().expansions;
    std::vector<std::size_t> below = children_of(0);
    if (const auto asked = read_label(target)) {
      root.name = to_text(asked->first);
      root.position = to_text({asked->first.regions});
      root.heap = nimber_of_heaps(asked->first);
      root.sum = view.games().encode(asked->first, asked->second);
      describe(root, take_own_couple(view.folded(root.sum), below));
      if (asked->second == Play::kNormal) find_stones(asked->first);
    }
    root.on_line = root.outcome == Outcome::kUnknown && !(run && run->state == RunState::kSolved);
    add(root, std::move(below));
  }

  SearchTree rows() && { return std::move(rows_); }

 private:
  void find_stones(const Position& target) {
    for (const int spots : stepping_stones(target)) {
      const Sum stone = view_.games().encode(starting_position(spots));
      for (const std::size_t at : children_of(0)) {
        if (stone == Sum{{nodes_[at].couple.land}, nodes_[at].couple.heap}) stones_.push_back(at);
      }
    }
  }

  std::vector<std::size_t> children_of(std::size_t parent) const {
    std::vector<std::size_t> children;
    const int depth = nodes_[parent].depth;
    for (std::size_t at = parent + 1; at < nodes_.size() && nodes_[at].depth > depth; ++at) {
      if (nodes_[at].depth == depth + 1) children.push_back(at);
    }
    return children;
  }

  // A target that is one couple is also the top of every trace, and is shown once.
  EffortNode take_own_couple(const Sum& target, std::vector<std::size_t>& below) const {
    const auto own = std::ranges::find_if(below, [&](std::size_t at) {
      const Couple& couple = nodes_[at].couple;
      return view_.folded({{couple.land}, couple.heap}) == target;
    });
    if (own == below.end()) return {};
    const std::size_t at = *own;
    below.erase(own);
    std::ranges::copy(children_of(at), std::back_inserter(below));
    return nodes_[at];
  }

  Outcome outcome_of(const Sum& sum, const EffortNode& node) const {
    if (!node.known.settles(node.couple.heap)) return view_.outcome(sum);
    return node.known.is(node.couple.heap) ? Outcome::kLoss : Outcome::kWin;
  }

  // The workers know refutations that were too cheap to save, and the store those of a merge.
  void describe(TreeRow& row, const EffortNode& node) {
    const MoveTally moves = view_.moves(row.sum);
    row.children = moves.children;
    row.settled = moves.refuted;
    if (node.open > 0 && node.open < moves.children)
      row.settled = std::max(row.settled, moves.children - node.open);
    row.outcome = outcome_of(row.sum, node);
    if (row.outcome == Outcome::kUnknown) row.outcome = moves.outcome();
    if (row.outcome == Outcome::kLoss) row.settled = row.children;
    const Sum open = view_.folded(row.sum);
    row.looks_lost = open.lands.size() == 1 && view_.guess(open.lands[0], open.heap).chance > 0.5F;
  }

  void add(const TreeRow& row, std::vector<std::size_t> below) {
    rows_.push_back(row);
    std::ranges::stable_sort(below, std::greater(),
                             [&](std::size_t at) { return nodes_[at].expansions; });
    std::optional<std::size_t> next;
    for (const std::size_t at : below) {
      const EffortNode& node = nodes_[at];
      const double rival = next             ? nodes_[*next].recent
                           : row.depth == 0 ? 0
                                            : kLeastLineShare * nodes_[0].recent;
      if (row.on_line && node.recent > rival &&
          outcome_of({{node.couple.land}, node.couple.heap}, node) == Outcome::kUnknown)
        next = at;
    }
    for (const std::size_t at : below) {
      const EffortNode& node = nodes_[at];
      if (node.expansions < least_ && at != next) continue;
      TreeRow child;
      child.position = to_text(view_.games().decode(node.couple.land));
      child.heap = node.couple.heap;
      child.sum = {{node.couple.land}, node.couple.heap};
      child.name = view_.games().text_of(child.sum);
      child.depth = row.depth + 1;
      child.expansions = std::min(node.expansions, row.expansions);
      describe(child, node);
      child.on_line = at == next;
      child.is_stone = std::ranges::count(stones_, at) > 0;
      // What a solved position cost is of interest, but no longer why, unless all is solved.
      const bool opens = child.outcome == Outcome::kUnknown || !rows_[0].on_line;
      add(child, opens ? children_of(at) : std::vector<std::size_t>());
    }
  }

  StoreView& view_;
  EffortNodes nodes_;
  std::vector<std::size_t> stones_;
  std::uint64_t least_ = 0;
  SearchTree rows_;
};

}  // namespace

const char* TreeRow::verdict() const {
  if (outcome != Outcome::kUnknown) return outcome_name(outcome);
  if (sum.lands.empty()) return "";
  return looks_lost ? "looks lost" : "looks won";
}

SearchTree read_search_tree(StoreView& view, const std::string& target, std::size_t costliest) {
  return TreeReader(view, target, costliest).rows();
}

std::string tree_text(const SearchTree& tree) {
  constexpr const char* kColumns = "{:>15} {:>6} {:>12}  {:11} {}";
  std::string text = fmt::format(kColumns, "expansions", "share", "refuted", "to move",
                                 "position (> marks the present line)");
  const std::uint64_t all = std::max<std::uint64_t>(tree.at(0).expansions, 1);
  for (const TreeRow& row : tree) {
    const std::string refuted =
        row.sum.lands.empty() ? "" : fmt::format("{} of {}", row.settled, row.children);
    const std::string indent(2 * static_cast<std::size_t>(row.depth), ' ');
    text +=
        '\n' + fmt::format(kColumns, count_text(row.expansions),
                           fmt::format("{}%", 100 * row.expansions / all), refuted, row.verdict(),
                           indent + (row.on_line ? "> " : "  ") + printable(row.name) +
                               (row.is_stone ? kStoneMark : ""));
  }
  return text;
}

}  // namespace sprouts
