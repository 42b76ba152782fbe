// Simplifies a position, splits it into lands and writes each in a nearly canonical order.
//
// A code always decodes to the same game: hashes only choose among rotations, orders and
// reflections that are all valid. An orientable region is reflected as a whole. In a region with a
// crosscap, a boundary can be carried through it, so each is reflected alone.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/game/surface/flat_position.h"
#include "common/game/surface/simplifier.h"

namespace sprouts::surface {

class LandCoder {
 public:
  // The lands' codes, sorted. They last until the next call.
  std::span<const std::string_view> lands(const FlatPosition& position);
  // The same, concatenated.
  const std::string& whole(const FlatPosition& position);

 private:
  // One way to read a boundary.
  struct Walk {
    std::size_t begin;
    std::size_t size;
    std::size_t start;
    bool forward;
    std::size_t corner(std::size_t step) const {
      const std::size_t offset = forward ? start + step : start + size - step;
      return begin + (offset >= size ? offset - size : offset);
    }
    bool holds(std::size_t other) const { return other >= begin && other < begin + size; }
  };

  void colour_corners();
  void refine_colours();
  std::uint64_t rank(const Walk& walk, std::size_t step) const;
  int compare(const Walk& a, const Walk& b) const;
  void arrange(std::span<Walk> walks, bool reflect_each) const;
  void write_land(std::size_t first_region);
  void write_region(std::size_t region);

  Simplifier simplifier_;
  const FlatPosition* flat_ = nullptr;
  std::vector<std::size_t> partners_;
  std::vector<std::size_t> region_of_;
  std::vector<std::uint64_t> colours_;
  std::vector<std::uint64_t> contexts_;
  std::vector<std::uint64_t> region_colours_;
  std::vector<Spot> written_;  // What each corner is written as, or kDead until that is known.
  Spot next_name_ = 0;
  std::vector<std::size_t> by_colour_;
  std::vector<std::size_t> queue_;
  std::vector<char> queued_;
  std::vector<Walk> walks_;
  std::vector<Walk> mirrored_;
  std::string bytes_;
  std::vector<std::size_t> land_ends_;
  std::vector<std::string_view> lands_;
  std::string whole_;
};

}  // namespace sprouts::surface
