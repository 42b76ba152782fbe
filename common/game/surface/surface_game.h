// Sprouts on compact surfaces, in normal play. A land that needs nothing but the plane any more is
// handed to the plane game, so a sum may mix keys of both variants and plane facts are shared.
#pragma once

#include <string>
#include <unordered_map>

#include "common/game/game.h"
#include "common/game/surface/land_coder.h"
#include "common/game/surface/move_maker.h"

namespace sprouts::surface {

// No handle, no crosscap, no crossed pair, and no spot on two boundaries of one region.
bool is_plane(const Position& position);

// A region's moves grow with the product of its lives and its handles or crosscaps. This allows 255
// spots on the Klein bottle, or 20 with 25 handles.
inline constexpr int kMaxLivesTimesGenus = 2 * kMaxLives;
bool is_too_large(const Position& position);

class SurfaceGame final : public Game {
 public:
  // `plane` must outlive this game, whose calls may end a listing of moves that `plane` has begun.
  SurfaceGame(Game& plane, std::size_t cache_bytes) : plane_(plane), cache_bytes_(cache_bytes) {}

  Sum encode(const Position& position) override;
  Position decode(KeyView land) override;
  Difficulty difficulty(KeyView land, Nimber heap) override;
  void begin_moves(KeyView land) override;
  bool next_moves(ChildList& children) override;

 private:
  // What a land's code stands for in a sum.
  const Sum& translate(std::string_view code);
  void add_child(const FlatPosition& child, ChildList& children);

  Game& plane_;
  std::size_t cache_bytes_;
  std::size_t cached_bytes_ = 0;
  std::unordered_map<std::string, Sum> cache_;
  LandCoder coder_;
  MoveMaker maker_;
  FlatPosition parent_;
  FlatPosition scratch_;
  std::size_t next_boundary_ = 0;
};

}  // namespace sprouts::surface
