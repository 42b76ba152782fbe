#include "common/study/game_trees.h"

#include <algorithm>
#include <utility>

namespace sprouts {
namespace {

std::string_view bytes_of(const std::vector<GameTrees::Move>& moves) {
  return {reinterpret_cast<const char*>(moves.data()), moves.size() * sizeof(GameTrees::Move)};
}

}  // namespace

GameTrees::GameTrees(std::unique_ptr<LandSource> source) : source_(std::move(source)) {
  std::vector<Move> none;
  intern(none);
}

std::optional<Tree> GameTrees::tree_of(const Position& position, std::uint64_t budget) {
  struct OverBudget {};
  try {
    return tree_of(position, [&budget](std::uint64_t moves) {
      if (budget < moves) throw OverBudget{};
      budget -= moves;
    });
  } catch (const OverBudget&) {
    return std::nullopt;
  }
}

Tree GameTrees::tree_of(const Position& position, const Spend& spend) {
  spend_ = &spend;
  return tree_of_lands(source_->lands_of(position));
}

Tree GameTrees::intern(std::vector<Move>& moves) {
  std::sort(moves.begin(), moves.end());
  moves.erase(std::unique(moves.begin(), moves.end()), moves.end());
  if (const auto found = by_moves_.find(bytes_of(moves)); found != by_moves_.end()) {
    return found->second;
  }
  const auto tree = static_cast<Tree>(moves_.size());
  by_moves_.emplace(bytes_of(moves_.emplace_back(moves)), tree);
  return tree;
}

Tree GameTrees::tree_of_lands(std::span<const std::string> lands) {
  Tree total = kEmpty;
  for (const std::string& land : lands) total = sum(total, tree_of_land(land));
  return total;
}

Tree GameTrees::tree_of_land(const std::string& land) {
  if (const auto found = lands_.find(land); found != lands_.end()) return found->second;
  // The children are listed first, because the recursion reuses the source.
  std::vector<std::string> parts;
  std::vector<std::pair<Connectors, std::size_t>> children;  // With the number of parts.
  source_->list_moves(land, [&](Connectors used, std::span<const std::string_view> lands) {
    (*spend_)(1);
    parts.insert(parts.end(), lands.begin(), lands.end());
    children.emplace_back(used, lands.size());
  });
  std::vector<Move> moves;
  std::span<const std::string> rest = parts;
  for (const auto& [used, count] : children) {
    moves.push_back({used, tree_of_lands(rest.first(count))});
    rest = rest.subspan(count);
  }
  return lands_.emplace(land, intern(moves)).first->second;
}

// The two have no connector in common, as they are lands of one position.
Tree GameTrees::sum(Tree a, Tree b) {
  if (a > b) std::swap(a, b);
  if (a == kEmpty) return b;
  const std::uint64_t pair = (std::uint64_t{a} << 32U) | b;
  if (const auto found = sums_.find(pair); found != sums_.end()) return found->second;
  (*spend_)(moves_[a].size() + moves_[b].size());
  std::vector<Move> moves;
  for (const Move move : moves_[a]) moves.push_back({move.used, sum(move.child, b)});
  for (const Move move : moves_[b]) moves.push_back({move.used, sum(a, move.child)});
  return sums_.emplace(pair, intern(moves)).first->second;
}

}  // namespace sprouts
