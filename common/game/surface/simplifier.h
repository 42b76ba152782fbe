// The simplifications that keep a position's game tree on every surface, and keep which connectors
// each move uses up.
#pragma once

#include <vector>

#include "common/game/surface/flat_position.h"

namespace sprouts::surface {

class Simplifier {
 public:
  // The result lasts until the next call.
  const FlatPosition& simplify(const FlatPosition& raw);

 private:
  void drop_dead_spots(const FlatPosition& raw);
  void count_lives();
  void copy_region(std::size_t region);
  void end_boundary();

  FlatPosition live_;
  FlatPosition result_;
  std::vector<std::size_t> partners_;
  std::vector<std::size_t> region_of_;
  std::vector<int> lives_;
};

}  // namespace sprouts::surface
