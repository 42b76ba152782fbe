// Sprouts on the plane, in normal play.
#pragma once

#include <string>

#include "common/game/game.h"
#include "common/game/plane/child_writer.h"
#include "common/game/plane/move_lister.h"
#include "common/game/plane/region_graph.h"
#include "common/game/plane/rule_book.h"

namespace sprouts::plane {

// Large, but only the part in use is ever touched: make it with std::make_unique.
class PlaneGame : public Game {
 public:
  // Without rules, every step keeps the game tree and every heap is 0. They must outlive the game.
  PlaneGame(std::size_t cache_bytes, std::span<const std::string_view> rules);

  Sum encode(const Position& position) override;
  Position decode(KeyView land) override;

  void begin_moves(KeyView land) override;
  bool next_moves(ChildList& children) override;
  void note_refutation(std::size_t child) override;

  // The land as a linked graph, until the next call on the game.
  const RegionGraph& graph_of(KeyView land);

  // The move that made a child since begin_moves, as certificates write it for decode(land).
  std::string describe_move(std::size_t child);
  const std::vector<std::uint32_t>& used_rules() const { return rule_book_.used(); }
  const std::vector<std::size_t>& rules_in_use() const { return rule_book_.in_use(); }

 private:
  struct Played {
    ShapeMove* move;
    std::uint16_t region;
    std::uint16_t first_side_zeros;
  };

  struct Cursor {
    std::span<ShapeMove> moves;
    std::size_t next;
    float promise;  // Of the next move, or below zero if there is none.
    const Edge* edges;
  };

  void load(KeyView land);
  void trim_cache();
  void add_children(std::size_t region, ShapeMove& move, ChildList& children);

  std::size_t cache_bytes_;
  std::span<const std::string_view> rules_;
  ShapeCatalog catalog_;
  MoveLister lister_{catalog_};
  RuleBook rule_book_;

  ChildWriter writer_;
  std::vector<Cursor> cursors_;  // For each region of the parent.
  std::size_t moves_left_ = 0;
  std::vector<Played> played_;
  RegionGraph parent_{catalog_};
};

}  // namespace sprouts::plane
