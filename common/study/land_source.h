// Where complete game trees get their lands and moves. A land is bytes that only its source reads,
// and every step keeps the game tree.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/game/surface/flat_position.h"

namespace sprouts {

using Connectors = std::uint32_t;  // Bit 0 is `A`.

// None for any other spot.
inline Connectors connector_bit(Spot spot) {
  return surface::is_connector(spot) ? Connectors{1} << (spot - kFirstName) : 0;
}

class LandSource {
 public:
  // Gets the connectors that a move uses up, and the lands that it leaves.
  using Visit = std::function<void(Connectors used, std::span<const std::string_view> lands)>;

  LandSource() = default;
  LandSource(const LandSource&) = delete;
  LandSource& operator=(const LandSource&) = delete;
  virtual ~LandSource() = default;

  virtual std::vector<std::string> lands_of(const Position& position) = 0;
  virtual Position decode(std::string_view land) = 0;
  virtual void list_moves(std::string_view land, const Visit& visit) = 0;
};

// For whole and partial positions. It shares no code with the plane game, so each checks the other.
std::unique_ptr<LandSource> partial_lands();
// For whole positions only, through the solver's own games, which are quicker on the plane.
std::unique_ptr<LandSource> solver_lands();

}  // namespace sprouts
