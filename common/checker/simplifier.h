// The basic simplifications, which keep the game tree, and the division into lands.
// docs/certificates.md argues each.
#pragma once

#include <numeric>
#include <vector>

#include "common/checker/position.h"

namespace sprouts::checker {

using Regions = std::vector<int>;

inline void list_regions(const Position& position, Regions& regions) {
  regions.resize(position.regions());
  std::iota(regions.begin(), regions.end(), 0);
}

class Simplifier {
 public:
  // Afterwards every name is met twice.
  void simplify(const Position& position, Position& result);

  // The groups of regions that share names. Valid until the next call.
  std::span<const Regions> lands(const Position& position);

 private:
  struct Name {
    int last_region = -1;
    int regions = 0;  // Both counts leave out the regions that are dropped.
    int corners = 0;
  };

  void count_lives(const Position& position);
  void add_small_region(std::span<const Spot> region, int lives, Position& result) const;
  void add_boundary(std::span<const Spot> boundary, Position& result);

  std::vector<Name> names_;
  std::vector<int> lives_;
  std::vector<Spot> kept_;
  std::vector<int> leader_;
  std::vector<int> land_of_;
  std::vector<Regions> lands_;
};

}  // namespace sprouts::checker
