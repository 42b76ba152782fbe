// A piece is a connected part of a child, before the rules. Its name takes a fraction of the time
// of a key: it is a sum over its edges, so it needs no order of the regions.
//
// Each region gets port labels that no other region of the piece has. So the pairs of labels on the
// edges determine the piece, and equal names are equal pieces, but for a chance like that of equal
// fingerprints. Equal pieces usually, but not always, have equal names.
//
// A region with too many untouched spots for any rule is "large". A name gives only how the counts
// of those compare, which is all that the rules and the order of a key depend on.
#pragma once

#include "common/game/plane/region_graph.h"

namespace sprouts::plane {

struct Piece {
  static constexpr std::size_t kMostLarge = 3;

  std::uint64_t nodes;  // A bit for each.
  std::uint64_t edges;
  Fingerprint name;
  // The untouched spots of its large regions, ascending. With more of those, it lists only some.
  std::array<std::uint8_t, kMostLarge> zeros;
  std::uint32_t large_regions;
};

class PieceNamer {
 public:
  PieceNamer();

  static bool can_name(const RegionGraph& graph) {
    return graph.edge_limit() < kBits && graph.nodes().size() < kBits;
  }
  // Valid until the next call.
  std::span<const Piece> name(const RegionGraph& graph);
  // The same, if only counts of large regions have changed since the last call.
  std::span<const Piece> rename(const RegionGraph& graph);

 private:
  static constexpr std::size_t kBits = 64;

  bool rank_large_regions(std::span<const Node> nodes, Piece& piece);
  void sum_up(std::span<const Node> nodes, Piece& piece);

  std::array<std::uint64_t, 2 * kBits> size_factors_;  // Random and odd.
  std::array<std::uint64_t, kBits> twin_factors_;
  std::uint64_t large_ = 0;                    // A bit for each such node.
  std::array<std::uint8_t, kBits> sizes_{};    // A node's zeros, or kRuleZeros and its rank.
  std::array<std::uint64_t, kBits> labels_{};  // For each edge, the sum of its ends'. Then zeros.
  std::array<Piece, kBits> pieces_;
  std::size_t count_ = 0;
};

}  // namespace sprouts::plane
