#include "common/game/surface/simplifier.h"

#include <algorithm>

namespace sprouts::surface {

const FlatPosition& Simplifier::simplify(const FlatPosition& raw) {
  drop_dead_spots(raw);
  live_.find_partners(partners_, region_of_);
  count_lives();
  result_.clear();
  for (std::size_t region = 0; region < live_.regions.size(); ++region) {
    if (lives_[region] >= 2) copy_region(region);
  }
  return result_;
}

void Simplifier::drop_dead_spots(const FlatPosition& raw) {
  live_.clear();
  for (const FlatPosition::Region& region : raw.regions) {
    for (std::size_t b = region.begin; b < region.end; ++b) {
      for (const Spot spot : raw.walk(b)) {
        if (spot != kDead) live_.corners.push_back(spot);
      }
      live_.end_boundary();
    }
    live_.end_region(region.genus);
  }
}

void Simplifier::count_lives() {
  region_of_.resize(live_.corners.size());
  lives_.assign(live_.regions.size(), 0);
  for (std::size_t r = 0; r < live_.regions.size(); ++r) {
    const std::size_t begin = live_.boundaries[live_.regions[r].begin].begin;
    const std::size_t end = live_.boundaries[live_.regions[r].end - 1].end;
    for (std::size_t corner = begin; corner < end; ++corner) {
      region_of_[corner] = r;
      const bool counted = partners_[corner] >= begin && partners_[corner] < corner;
      if (!counted) lives_[r] += std::max(1, 3 - live_.corners[corner]);
    }
  }
}

// With at most three lives, any two can be joined, and the new spot can then always reach the
// third. So the shape and the surface of such a region do not matter.
void Simplifier::copy_region(std::size_t region) {
  const bool small = lives_[region] <= 3;
  for (std::size_t b = live_.regions[region].begin; b < live_.regions[region].end; ++b) {
    const auto [begin, end] = live_.boundaries[b];
    for (std::size_t corner = begin; corner < end; ++corner) {
      const std::size_t partner = partners_[corner];
      const std::size_t low = std::min(corner, partner);
      const std::size_t high = std::max(corner, partner);
      const bool adjacent =
          (low >= begin && high < end && high == low + 1) || (low == begin && high + 1 == end);
      if (partner != corner && region_of_[partner] == region && (small || adjacent)) {
        if (corner == low) result_.corners.push_back(2);
      } else {
        result_.corners.push_back(lives_[region_of_[partner]] < 2 ? 2 : live_.corners[corner]);
      }
    }
    if (!small) end_boundary();
  }
  end_boundary();
  result_.end_region(small ? 0 : live_.regions[region].genus);
}

void Simplifier::end_boundary() {
  std::vector<Spot>& corners = result_.corners;
  const std::size_t begin = result_.boundaries.empty() ? 0 : result_.boundaries.back().end;
  if (corners.size() == begin + 2 && corners[begin] == 2 && corners[begin + 1] == 2) {
    corners.pop_back();
    corners.back() = 1;
  }
  result_.end_boundary();
}

}  // namespace sprouts::surface
