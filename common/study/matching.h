// Proves that two partial positions may replace each other in every surrounding. "No" means only
// that this proof fails. The argument is in docs/equivalences.md.
//
// Misère play: the labelled game trees are the same.
// Normal play: in left + right + heap, the second player can answer a move that uses connectors by
// one on the other side that uses the same, and any other move by one that uses none, for ever.
//
// When the outside uses up a connector, both trees just lose the moves that name it. No answer to a
// remaining move names it, so a match survives that without a further check.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "common/game/games.h"
#include "common/study/game_trees.h"

namespace sprouts {

// Keeps everything that it has worked out, so one object should serve many questions.
class Matcher {
 public:
  // Whether left matches right beside a Nim heap. Misère play takes no heap.
  bool match(const Position& left, const Position& right, Play play = Play::kNormal,
             Nimber heap = 0);

  // For many pairs, get each tree once from here and use the calls below.
  GameTrees& trees() { return trees_; }
  // The one heap k, if any, for which left matches right + k in normal play.
  std::optional<Nimber> heap_between(Tree left, Tree right);
  // Trees that match beside some heap have the same signature, and others seldom do.
  std::uint64_t signature(Tree tree) { return summary(tree).signature; }
  // The nimber once the outside has used up every connector. A match's heap is the two's xor.
  Nimber bare_nimber(Tree tree) { return summary(tree).bare; }

 private:
  struct Summary {
    std::uint64_t signature;
    Nimber bare;
    Nimber closed;  // The nimber if the outside never moves.
    bool connected;
  };

  const Summary& summary(Tree tree);
  Summary summarise(Tree tree) const;
  Nimber gap(Tree a, Tree b) const { return summaries_[a].bare ^ summaries_[b].bare; }
  bool matches(Tree a, Tree b);
  bool has_move_to(Tree mover, Connectors used, Tree other, Nimber heap);
  bool answers_moves_of(Tree mover, Tree other);

  GameTrees trees_;
  std::vector<Summary> summaries_;
  std::unordered_map<std::uint64_t, bool> verdicts_;
};

}  // namespace sprouts
