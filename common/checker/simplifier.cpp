#include "common/checker/simplifier.h"

namespace sprouts::checker {

void Simplifier::simplify(const Position& position, Position& result) {
  count_lives(position);
  result.clear();
  for (int r = 0; r < position.regions(); ++r) {
    if (lives_[r] > 3) {
      for (int b = position.first_boundary(r); b < position.first_boundary(r + 1); ++b) {
        add_boundary(position.boundary(b), result);
      }
    } else if (lives_[r] >= 2) {
      add_small_region(position.region(r), lives_[r], result);
    }
    result.end_region();
  }
}

void Simplifier::count_lives(const Position& position) {
  names_.assign(position.unused_name(), {});
  lives_.clear();
  for (int r = 0; r < position.regions(); ++r) {
    int lives = 0;
    for (const Spot spot : position.region(r)) {
      if (spot < kFirstConnector) {
        lives += 3 - spot;
        continue;
      }
      Name& name = names_[spot];
      ++name.corners;
      if (name.last_region == r) continue;
      name.last_region = r;
      ++name.regions;
      ++lives;
    }
    lives_.push_back(lives);
    if (lives >= 2) continue;
    Name& only = names_[position.region(r)[0]];
    only.corners -= static_cast<int>(position.region(r).size());
    --only.regions;
  }
}

// With two or three lives, all that matters is which of them another region can use.
void Simplifier::add_small_region(std::span<const Spot> region, int lives, Position& result) const {
  for (const Spot spot : region) {
    if (is_connector(spot) || (is_name(spot) && names_[spot].regions == 2)) {
      result.add(spot);
      --lives;
    }
  }
  if (lives >= 2) result.add(1);
  if (lives % 2 == 1) result.add(2);
}

void Simplifier::add_boundary(std::span<const Spot> boundary, Position& result) {
  kept_.clear();
  for (const Spot spot : boundary) {
    if (!is_name(spot)) {
      kept_.push_back(spot);
    } else if (!kept_.empty() && kept_.back() == spot) {
      kept_.back() = 2;
    } else {
      kept_.push_back(names_[spot].corners == 2 ? spot : 2);
    }
  }
  if (kept_.size() > 1 && is_name(kept_[0]) && kept_[0] == kept_.back()) {
    kept_[0] = 2;
    kept_.pop_back();
  }
  if (kept_.size() == 2 && kept_[0] == 2 && kept_[1] == 2) kept_.assign(1, 1);
  for (const Spot spot : kept_) result.add(spot);
  result.end_boundary();
}

std::span<const Regions> Simplifier::lands(const Position& position) {
  const auto first_of_land = [&](int r) {
    while (leader_[r] != r) r = leader_[r];
    return r;
  };
  names_.assign(position.unused_name(), {});
  leader_.clear();
  for (int r = 0; r < position.regions(); ++r) {
    leader_.push_back(r);
    for (const Spot spot : position.region(r)) {
      if (!is_name(spot)) continue;
      if (names_[spot].last_region >= 0) {
        const int a = first_of_land(names_[spot].last_region);
        const int b = first_of_land(r);
        leader_[std::max(a, b)] = std::min(a, b);
      }
      names_[spot].last_region = r;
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
