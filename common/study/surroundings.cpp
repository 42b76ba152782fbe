#include "common/study/surroundings.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include "common/game/surface/surface_game.h"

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

class Groups {
 public:
  explicit Groups(std::size_t size) : parent_(size) {
    std::iota(parent_.begin(), parent_.end(), std::size_t{0});
  }
  std::size_t find(std::size_t item) {
    while (parent_[item] != item) item = parent_[item] = parent_[parent_[item]];
    return item;
  }
  // False if they were together already.
  bool unite(std::size_t a, std::size_t b) {
    a = find(a);
    b = find(b);
    parent_[a] = b;
    return a != b;
  }

 private:
  std::vector<std::size_t> parent_;
};

// Boundaries are the vertices of a graph, with their names as edges in cyclic order. `rings` holds
// the named corners of each boundary of one connected part. It is plane if reflecting some
// boundaries gives the number of faces that Euler's formula asks for.
bool embeds(const std::vector<std::vector<std::size_t>>& rings,
            const std::vector<std::size_t>& partners) {
  std::vector<std::size_t> next(partners.size());
  std::size_t ends = 0;
  std::size_t choices = 0;
  for (const auto& ring : rings) {
    ends += ring.size();
    if (ring.size() > 2) ++choices;
  }
  for (std::uint64_t reflections = 0; (reflections >> choices) == 0; ++reflections) {
    std::uint64_t rest = reflections;
    for (const auto& ring : rings) {
      const std::size_t step = (rest & 1U) != 0 ? ring.size() - 1 : 1;
      if (ring.size() > 2) rest >>= 1U;
      for (std::size_t i = 0; i < ring.size(); ++i) next[ring[i]] = ring[(i + step) % ring.size()];
    }
    Groups face_of(partners.size());
    std::size_t faces = 0;
    for (const auto& ring : rings) {
      for (const std::size_t corner : ring) {
        if (!face_of.unite(corner, next[partners[corner]])) ++faces;
      }
    }
    if (rings.size() + faces == ends / 2 + 2) return true;
  }
  return false;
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
  if (!surface::is_plane(position)) return false;
  const surface::FlatPosition flat = surface::flatten(position);
  std::vector<std::size_t> partners;
  std::vector<std::size_t> boundary_of;
  flat.find_partners(partners, boundary_of);
  boundary_of.clear();
  for (std::size_t b = 0; b < flat.boundaries.size(); ++b) {
    boundary_of.resize(flat.boundaries[b].end, b);
  }
  Groups groups(flat.boundaries.size());
  for (std::size_t corner = 0; corner < partners.size(); ++corner) {
    groups.unite(boundary_of[corner], boundary_of[partners[corner]]);
  }
  std::vector<std::vector<std::vector<std::size_t>>> parts(flat.boundaries.size());
  for (std::size_t b = 0; b < flat.boundaries.size(); ++b) {
    std::vector<std::size_t> ring;
    for (std::size_t c = flat.boundaries[b].begin; c < flat.boundaries[b].end; ++c) {
      if (partners[c] != c) ring.push_back(c);
    }
    if (!ring.empty()) parts[groups.find(b)].push_back(ring);
  }
  // On the plane, connected parts and the regions between them form a tree.
  for (const auto& region : flat.regions) {
    for (std::size_t b = region.begin + 1; b < region.end; ++b) {
      if (!groups.unite(region.begin, b)) return false;
    }
  }
  return std::all_of(parts.begin(), parts.end(),
                     [&](const auto& rings) { return rings.empty() || embeds(rings, partners); });
}

}  // namespace sprouts
