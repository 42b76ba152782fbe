// A position's text leaves open which way round each region is seen. This finds a way that fits
// the plane.
#pragma once

#include <optional>

#include "common/game/position.h"

namespace sprouts::paper {

struct Mirroring {
  std::vector<bool> mirrored;  // For each region.
  std::vector<int> outermost;  // A region of each land: one with the most boundaries.
};

// Nothing if the regions do not fit together on the plane. Handles and crosscaps are not used.
std::optional<Mirroring> mirroring_of(const Position& position);

}  // namespace sprouts::paper
