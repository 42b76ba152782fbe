#include "common/checker/hint_finder/land_splitter.h"

namespace sprouts::checker {

std::span<const Regions> LandSplitter::lands(const Position& position) {
  const auto first_of_land = [&](int r) {
    while (leader_[r] != r) r = leader_[r];
    return r;
  };
  last_region_.assign(position.unused_name(), -1);
  leader_.clear();
  for (int r = 0; r < position.regions(); ++r) {
    leader_.push_back(r);
    for (const Spot spot : position.region(r).subspan(position.untouched(r))) {
      if (!is_name(spot)) continue;
      if (last_region_[spot] >= 0) {
        const int a = first_of_land(last_region_[spot]);
        const int b = first_of_land(r);
        leader_[std::max(a, b)] = std::min(a, b);
      }
      last_region_[spot] = r;
    }
  }
  std::size_t count = 0;
  land_of_.resize(leader_.size());
  if (lands_.size() < leader_.size()) lands_.resize(leader_.size());
  for (int r = 0; r < position.regions(); ++r) {
    if (leader_[r] == r) lands_[count++].clear();
    land_of_[r] = leader_[r] == r ? static_cast<int>(count) - 1 : land_of_[leader_[r]];
    lands_[land_of_[r]].push_back(r);
  }
  return {lands_.data(), count};
}

}  // namespace sprouts::checker
