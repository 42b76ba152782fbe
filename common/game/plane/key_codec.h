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
#include "common/game/plane/graph.h"

namespace sprouts::plane {

// Throws Failure if the key is malformed.
void read_key(KeyView key, ShapeCatalog& catalog, Graph& graph);

class KeyWriter {
 public:
  // Finds the lands of a simplified graph, which must then stay as it is.
  std::size_t split(const Graph& graph);
  // The nodes of one land, and its key, valid until the next call.
  std::span<std::uint16_t> members(std::size_t land) {
    return {&members_[land_begin_[land]], &members_[land_begin_[land + 1]]};
  }
  KeyView write(std::size_t land);
  // Where the node's zeros stand in the key that holds it.
  std::size_t zeros_offset(std::size_t node) const { return zeros_offset_[node]; }

 private:
  static constexpr std::uint32_t kUnnumbered = 0xffff;

  struct EdgeState {
    std::uint32_t colour;
    std::uint32_t rank;  // Its number once it has one, and until then a colour above kUnnumbered.
    std::uint16_t ends;  // The exclusive or of its two nodes.
  };
  struct Orientation {
    const Port* order;
    bool tied;
  };

  void colour();
  Orientation orient(const Node& node) const;
  std::uint32_t least_rank(const Node& node) const;
  void append(std::size_t node, const Port* order);

  std::span<const Node> nodes_;
  std::uint32_t numbered_ = 0;
  char* out_ = nullptr;
  std::array<EdgeState, kMaxEdges> edges_;
  std::array<std::uint64_t, kMaxNodes> colours_;
  std::array<std::uint16_t, kMaxNodes + 1> members_;
  std::array<std::uint16_t, kMaxNodes + 1> land_begin_;
  std::array<std::uint16_t, kMaxNodes> zeros_offset_;
  std::array<bool, kMaxNodes> reached_;
  std::array<char, 12 * kMaxLives> key_;
};

}  // namespace sprouts::plane
