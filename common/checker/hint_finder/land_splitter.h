// Divides a position into lands: the groups of regions that share names.
#pragma once

#include <numeric>
#include <vector>

#include "common/checker/kernel/position.h"

namespace sprouts::checker {

using Regions = std::vector<int>;

inline void list_regions(const Position& position, Regions& regions) {
  regions.resize(position.regions());
  std::iota(regions.begin(), regions.end(), 0);
}

class LandSplitter {
 public:
  // Of a simplified position. Valid until the next call.
  std::span<const Regions> lands(const Position& position);

 private:
  std::vector<int> last_region_;  // For each name.
  std::vector<int> leader_;
  std::vector<int> land_of_;
  std::vector<Regions> lands_;
};

}  // namespace sprouts::checker
