// Replaces a small land by the simplest known land with the same reduced tree.
//
// The known lands are those of one complete game, worked out once for the process. So the choice
// depends on the land alone, never on what was asked before. A stand-in has no more lives than the
// land that it replaces, which keeps the search free of cycles, and it stands in for itself.
#pragma once

#include <memory>
#include <optional>

#include "common/game/misere/land_memo.h"
#include "common/game/misere/land_trees.h"
#include "common/game/misere/rules.h"

namespace sprouts::misere {

// A land, or none, and perhaps beside it the game of one move. Two of those cancel, so a tree and
// its sum with one move share their land.
struct StandIn {
  KeyView land;
  bool one_move = false;
};

class StandIns {
 public:
  explicit StandIns(std::size_t cache_bytes);

  // The result is the land itself, or lasts as long as the process.
  StandIn of(KeyView land);
  // The land `1`.
  KeyView one_move() const;

 private:
  struct Table;
  static const Table& table();
  const StandIn* find(KeyView land);

  const Table& table_ = table();
  std::size_t cache_bytes_;
  std::unique_ptr<plane::PlaneGame> plane_;
  LandTrees lands_;
  LandMemo<std::optional<const StandIn*>> found_;  // Null if the land stays.
};

}  // namespace sprouts::misere
