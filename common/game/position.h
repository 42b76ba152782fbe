// A position as people write it: roomy and unsimplified. The search never sees one; it works on
// keys (key.h).
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace sprouts {

// 0, 1 and 2 are spots with that many lines, met once. Dead spots are left out. A value from
// kFirstName up names a one-life spot, and occurs exactly twice in the whole position; in a partial
// position, a name that occurs once is a connector.
using Spot = std::int32_t;
inline constexpr Spot kFirstName = 3;

inline constexpr int kMaxSpots = 255;
inline constexpr int kMaxLives = 3 * kMaxSpots;
// Of all heaps together, which keeps every nimber of a sum below 64.
inline constexpr int kMaxHeapTotal = 63;

using Boundary = std::vector<Spot>;

struct Region {
  std::vector<Boundary> boundaries;
  int genus = 0;  // Handles if positive, crosscaps if negative.

  bool operator==(const Region&) const = default;
};

// Lands are not marked: they are the groups of regions that share names.
struct Position {
  std::vector<Region> regions;
  // Nim heaps beside the lands; none is empty. Games::encode counts them, and a Game does not.
  std::vector<int> heaps = {};

  bool operator==(const Position&) const = default;
};

// Visits each corner that has a name, in the order of the text. `Whole` may be const.
template <typename Whole, typename Visit>
void for_each_name(Whole& position, Visit visit) {
  for (auto& region : position.regions) {
    for (auto& boundary : region.boundaries) {
      for (auto& spot : boundary) {
        if (spot >= kFirstName) visit(spot);
      }
    }
  }
}

inline Position starting_position(int spots, int genus = 0) {
  if (spots == 0) return {};
  return {{Region{std::vector<Boundary>(static_cast<std::size_t>(spots), Boundary{0}), genus}}};
}

// Nothing unless the position is a start on the surface of that genus.
inline std::optional<int> spots_of_start(const Position& position, int genus = 0) {
  const int spots =
      position.regions.empty() ? 0 : static_cast<int>(position.regions[0].boundaries.size());
  return position == starting_position(spots, genus) ? std::optional(spots) : std::nullopt;
}

// The same on any surface, with one spot at least.
inline std::optional<int> spots_of_any_start(const Position& position) {
  if (position.regions.empty()) return std::nullopt;
  return spots_of_start(position, position.regions[0].genus);
}

}  // namespace sprouts
