#include "common/study/matching.h"

#include <algorithm>

#include "common/study/mex.h"

namespace sprouts {
namespace {

std::uint64_t combine(std::uint64_t hash, std::uint64_t value) {
  hash = (hash + value + 1) * 0x9E3779B97F4A7C15ULL;
  return hash ^ (hash >> 31U);
}

}  // namespace

bool Matcher::match(const Position& left, const Position& right, Play play, Nimber heap) {
  const std::optional<Tree> a = trees_.tree_of(left);
  const std::optional<Tree> b = trees_.tree_of(right);
  if (!a || !b) return false;
  if (play == Play::kMisere) return heap == 0 && match_in_misere(*a, *b);
  return heap_between(*a, *b) == heap;
}

std::optional<Nimber> Matcher::heap_between(Tree left, Tree right) {
  summary(std::max(left, right));
  play_ = Play::kNormal;
  if (!matches(left, right)) return std::nullopt;
  return gap(left, right);
}

bool Matcher::match_in_misere(Tree left, Tree right) {
  summary(std::max(left, right));
  play_ = Play::kMisere;
  return gap(left, right) == 0 && matches(left, right);
}

const Matcher::Summary& Matcher::summary(Tree tree) {
  while (summaries_.size() <= tree) {
    summaries_.push_back(summarise(static_cast<Tree>(summaries_.size())));
  }
  return summaries_[tree];
}

// Nimbers enter the signature only as differences, which a heap beside the tree leaves alone.
Matcher::Summary Matcher::summarise(Tree tree) const {
  Mex bare;
  Mex closed;
  Mex misere;  // Of 0 for a loss and 1 for a win.
  for (const auto [used, child] : trees_.moves(tree)) {
    closed.add(summaries_[child].closed);
    if (used != 0) continue;
    bare.add(summaries_[child].bare);
    misere.add(summaries_[child].bare_wins_misere ? 1 : 0);
  }
  Summary result{0, bare.value(), closed.value(), misere.empty() || misere.value() != 0, false};
  std::vector<std::uint64_t> options;
  for (const auto [used, child] : trees_.moves(tree)) {
    if (used == 0) continue;
    const Summary& after = summaries_[child];
    options.push_back(
        combine(combine(combine(0, used), after.signature), after.bare ^ result.bare));
  }
  std::sort(options.begin(), options.end());
  options.erase(std::unique(options.begin(), options.end()), options.end());
  result.connected = !options.empty();
  result.signature = combine(0, result.bare ^ result.closed);
  for (const std::uint64_t option : options) result.signature = combine(result.signature, option);
  return result;
}

// Beside the heap gap(a, b), the only one that can work. In misère play that starts at 0, and so
// stays 0. Signatures only ever reject.
bool Matcher::matches(Tree a, Tree b) {
  if (a == b) return true;
  if (summaries_[a].signature != summaries_[b].signature) return false;
  if (play_ == Play::kMisere) {
    if (summaries_[a].bare_wins_misere != summaries_[b].bare_wins_misere) return false;
  } else if (!summaries_[a].connected && !summaries_[b].connected) {
    return true;  // A connector that can ever be used can be used at once, so both are Nim heaps.
  }
  auto& verdicts = verdicts_[static_cast<std::size_t>(play_)];
  const std::uint64_t pair = (std::uint64_t{std::min(a, b)} << 32U) | std::max(a, b);
  if (const auto found = verdicts.find(pair); found != verdicts.end()) return found->second;
  bool holds = answers_moves_of(a, b) && answers_moves_of(b, a);
  for (Nimber heap = 0; holds && heap < gap(a, b); ++heap) {
    holds = has_move_to(a, 0, b, heap) || has_move_to(b, 0, a, heap);
  }
  verdicts.emplace(pair, holds);
  return holds;
}

// Whether a move of `mover` that uses exactly `used` leaves a match with other + heap.
bool Matcher::has_move_to(Tree mover, Connectors used, Tree other, Nimber heap) {
  const auto moves = trees_.moves(mover);
  return std::any_of(moves.begin(), moves.end(), [&](const GameTrees::Move& move) {
    return move.used == used && gap(move.child, other) == heap && matches(move.child, other);
  });
}

bool Matcher::answers_moves_of(Tree mover, Tree other) {
  const Nimber heap = gap(mover, other);
  const auto moves = trees_.moves(mover);
  return std::all_of(moves.begin(), moves.end(), [&](const GameTrees::Move& move) {
    if (has_move_to(other, move.used, move.child, heap)) return true;
    if (move.used != 0) return false;
    return has_move_to(move.child, 0, other, heap) ||
           (gap(move.child, other) < heap && matches(move.child, other));
  });
}

}  // namespace sprouts
