// A position on any surface, whole or partial, in flat buffers that are reused, and its byte code.
// Spots below kFirstInnerName are digits and connectors. Every other spot occurs exactly twice,
// except in a child fresh from a move, where a spot may also be kDead.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/game/notation.h"
#include "common/game/position.h"

namespace sprouts::surface {

inline constexpr Spot kDead = -1;

inline bool is_connector(Spot spot) { return spot >= kFirstName && spot < kFirstInnerName; }
inline bool is_name(Spot spot) { return spot >= kFirstInnerName; }

struct FlatPosition {
  struct Boundary {
    std::size_t begin;  // Corners.
    std::size_t end;
    std::size_t size() const { return end - begin; }
  };
  struct Region {
    std::size_t begin;  // Boundaries.
    std::size_t end;
    int genus;
  };

  std::vector<Spot> corners;
  std::vector<Boundary> boundaries;
  std::vector<Region> regions;

  void clear() {
    corners.clear();
    boundaries.clear();
    regions.clear();
  }
  // Each closes what was added since the last one, unless that is nothing.
  void end_boundary() {
    const std::size_t begin = boundaries.empty() ? 0 : boundaries.back().end;
    if (begin != corners.size()) boundaries.push_back({begin, corners.size()});
  }
  void end_region(int genus) {
    const std::size_t begin = regions.empty() ? 0 : regions.back().end;
    if (begin != boundaries.size()) regions.push_back({begin, boundaries.size(), genus});
  }

  std::span<const Spot> walk(std::size_t boundary) const {
    return {corners.data() + boundaries[boundary].begin, boundaries[boundary].size()};
  }
  Spot unused_name() const;
  int lives() const;
  // Sets partners[c] to the other corner of the same name, or to c itself.
  void find_partners(std::vector<std::size_t>& partners, std::vector<std::size_t>& scratch) const;
};

// A name that occurs once must be a connector, as read_partial_position gives them.
FlatPosition flatten(const Position& position);
Position unflatten(const FlatPosition& flat);

// The code is part of the stored key of a surface land: never renumber. Names count up from
// kFirstInnerName in each land, in order of first appearance, so codes may be concatenated.
namespace code {
void put_spot(std::string& bytes, Spot spot);
void put_boundary_end(std::string& bytes);
void put_region_end(std::string& bytes, int genus);
void put_land_end(std::string& bytes);
// Throws Failure if the bytes are malformed.
void read(std::string_view bytes, FlatPosition& flat);
}  // namespace code

}  // namespace sprouts::surface
