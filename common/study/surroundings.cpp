#include "common/study/surroundings.h"

#include <algorithm>
#include <map>
#include <vector>

#include "common/game/surface/surface_game.h"
#include "common/paper/mirroring.h"

namespace sprouts {
namespace {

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
  // A name that occurs twice cancels itself.
  for_each_name(partial, [&](Spot spot) { found ^= connector_bit(spot); });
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

Position side_by_side(const std::vector<Position>& parts) {
  Position whole;
  Spot unused = kFirstInnerName;
  for (Position part : parts) {
    const Connectors connectors = connectors_of(part);
    std::map<Spot, Spot> names;
    for_each_name(part, [&](Spot& spot) {
      if ((connector_bit(spot) & connectors) != 0) return;
      if (!names.contains(spot)) names[spot] = unused++;
      spot = names[spot];
    });
    std::ranges::move(part.regions, std::back_inserter(whole.regions));
  }
  return whole;
}

Position glue(const Position& inside, const Position& outside) {
  Position whole = side_by_side({inside, outside});
  const Connectors unshared = connectors_of(whole);
  for_each_name(whole, [&](Spot& spot) {
    if ((connector_bit(spot) & unshared) != 0) spot = 2;
  });
  return whole;
}

bool is_drawable(const Position& position) {
  return surface::is_plane(position) && paper::mirroring_of(position).has_value();
}

}  // namespace sprouts
