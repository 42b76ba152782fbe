#include "common/study/surroundings.h"

#include <algorithm>
#include <vector>

#include "common/game/surface/surface_game.h"
#include "common/paper/mirroring.h"

namespace sprouts {
namespace {

template <typename Whole, typename Visit>
void for_each_spot(Whole& position, Visit visit) {
  for (auto& region : position.regions) {
    for (auto& boundary : region.boundaries) {
      for (auto& spot : boundary) visit(spot);
    }
  }
}

void insert_anywhere(Boundary& boundary, Spot spot, Dice& dice) {
  const auto index = static_cast<std::ptrdiff_t>(dice.below(boundary.size() + 1));
  boundary.insert(boundary.begin() + index, spot);
}

// Usually an old one, since long boundaries tell more positions apart.
Boundary& pick_boundary(Region& region, Dice& dice) {
  if (region.boundaries.empty() || dice.below(4) == 0) return region.boundaries.emplace_back();
  return dice.pick(region.boundaries);
}

}  // namespace

Connectors connectors_of(const Position& partial) {
  Connectors found = 0;
  for (const Spot spot : surface::flatten(partial).corners) {
    if (surface::is_connector(spot)) found |= Connectors{1} << (spot - kFirstName);
  }
  return found;
}

Position random_surrounding(Connectors connectors, int lives, Dice& dice) {
  Position result;
  std::vector<Region>& regions = result.regions;
  regions.resize(1 + dice.below(1 + dice.below(std::size_t{4})));
  for (Spot letter = 0; letter < kMaxConnectors; ++letter) {
    if (((connectors >> letter) & 1U) == 0) continue;
    Region& region = dice.below(6) == 0 ? regions.emplace_back() : dice.pick(regions);
    insert_anywhere(pick_boundary(region, dice), kFirstName + letter, dice);
  }
  int untouched = 0;
  for (Spot name = kFirstInnerName; lives > 0; --lives) {
    Region& region = dice.pick(regions);
    Region& other = dice.pick(regions);
    const int kind = dice.below(8);
    if (kind == 0 && lives >= 3) {
      ++untouched;
      lives -= 2;
    } else if (kind <= 2 && lives >= 2) {
      insert_anywhere(pick_boundary(region, dice), 1, dice);
      --lives;
    } else if (kind >= 4 && &region != &other) {
      insert_anywhere(pick_boundary(region, dice), name, dice);
      insert_anywhere(pick_boundary(other, dice), name++, dice);
    } else if (kind >= 6) {
      // The pair starts side by side, so it crosses no other. Later spots may land inside it.
      Boundary& boundary = pick_boundary(region, dice);
      insert_anywhere(boundary, name, dice);
      boundary.insert(std::find(boundary.begin(), boundary.end(), name), name);
      ++name;
    } else {
      insert_anywhere(pick_boundary(region, dice), 2, dice);
    }
  }
  for (; untouched > 0; --untouched) dice.pick(regions).boundaries.push_back({0});
  std::erase_if(regions, [](const Region& region) { return region.boundaries.empty(); });
  return result;
}

Position glue(const Position& inside, const Position& outside) {
  const Connectors shared = connectors_of(inside) & connectors_of(outside);
  Position whole;
  Spot shift = 0;
  for (Position part : {inside, outside}) {
    const Connectors own = connectors_of(part);
    Spot highest = 0;
    for_each_spot(part, [&](Spot& spot) {
      if (spot < kFirstName) return;
      const Connectors bit = surface::is_connector(spot) ? Connectors{1} << (spot - kFirstName) : 0;
      if ((bit & own) == 0) {
        spot += kMaxConnectors + shift;
        highest = std::max(highest, spot);
      } else if ((bit & shared) == 0) {
        spot = 2;
      }
    });
    shift = highest;
    whole.regions.insert(whole.regions.end(), part.regions.begin(), part.regions.end());
  }
  return surface::unflatten(surface::flatten(whole));
}

bool is_drawable(const Position& position) {
  return surface::is_plane(position) && paper::mirroring_of(position).has_value();
}

}  // namespace sprouts
