// Turns a graph into the keys of its lands, and a key back into a graph.
//
// After the two bytes of key.h, a plane key lists its regions:
//
//   zeros   one byte
//   code    the shape's (shape.h)
//   edges   a byte for each port: 0 for an edge met for the first time, else 1 + its number in the
//           order of first meeting. Byte 255 is followed by that value in two bytes, low first.
//
// The order of regions and ports comes from colours that renaming cannot change, with no
// backtracking. A tie that is not a symmetry gives one land two keys, which wastes work and no
// more.
#pragma once

#include "common/game/key.h"
#include "common/game/plane/region_graph.h"

namespace sprouts::plane {

// Throws Failure if the key is malformed.
void read_key(KeyView key, ShapeCatalog& catalog, RegionGraph& graph);

class KeyWriter {
 public:
  // Finds the lands of a simplified and linked graph, which must then stay as it is.
  std::size_t split(const RegionGraph& graph);
  // Valid until the next call.
  KeyView write(std::size_t land);

  struct KeyByte {
    std::uint16_t land;
    std::uint16_t offset;
  };
  // Of the land just written, without the cap of a key.
  int lives() const { return lives_; }
  // Where a node's count of zeros stands, once its land is written.
  KeyByte zeros_byte(std::size_t node) const { return zeros_places_[node]; }

 private:
  // An edge's rank is its number once it has one, and until then a colour with this bit set.
  static constexpr std::uint32_t kUnnumbered = 1U << 31;
  // A node's place is a colour to sort by, with its index in these low bits.
  static constexpr std::uint64_t kIndexMask = 0xffff;

  struct Choice {
    std::uint8_t small_order;  // As in Orientation, for up to four ports.
    bool tied;
    const Port* large_order;
  };

  const Node& node_at(std::uint64_t place) const { return nodes_[place & kIndexMask]; }
  // Returns whether any node ranks above another of its shape.
  template <typename SameLand>
  bool colour(SameLand same_land);
  void colour_each_land(std::size_t lands);
  std::size_t group_few_lands();
  std::size_t group_lands();
  Choice orient(const Node& node) const;
  Choice orient_large(const Node& node) const;
  std::uint32_t least_rank(const Node& node) const;
  Choice pick_next(std::span<std::uint64_t> waiting) const;
  void append(std::size_t index, Choice choice);

  std::span<const Node> nodes_;
  const Link* links_ = nullptr;
  std::size_t edge_limit_ = 0;
  std::uint32_t numbered_ = 0;
  int lives_ = 0;
  std::uint16_t land_ = 0;
  char* out_ = nullptr;
  std::array<std::uint32_t, kNoEdge + 16> ranks_;
  std::array<std::uint64_t, 64> neighbours_;              // A bit for each, in graphs that small.
  std::array<std::uint64_t, kMaxNodes> places_, sorted_;  // Land after land.
  std::array<std::uint16_t, kMaxNodes + 1> land_begin_;
  std::array<std::uint16_t, kMaxNodes> land_of_;
  std::array<KeyByte, kMaxNodes> zeros_places_;
  std::array<char, 12 * kMaxLives> key_;
};

}  // namespace sprouts::plane
