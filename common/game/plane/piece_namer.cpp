#include "common/game/plane/piece_namer.h"

#include <bit>
#include <random>
#include <utility>

namespace sprouts::plane {
namespace {

__extension__ using Wide = unsigned __int128;

template <typename Visit>
[[gnu::always_inline]] inline void for_bits(std::uint64_t bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

Wide spread(std::uint64_t label) { return Wide{label} * std::rotl(label, 29); }

}  // namespace

PieceNamer::PieceNamer() {
  std::mt19937_64 random(1);
  for (std::uint64_t& factor : size_factors_) factor = random() | 1;
  for (std::uint64_t& factor : twin_factors_) factor = random() | 1;
}

// Returns whether a rank has changed.
inline bool PieceNamer::rank_large_regions(std::span<const Node> nodes, Piece& piece) {
  const std::uint64_t large = piece.nodes & large_;
  bool changed = false;
  piece.large_regions = 0;
  for_bits(large, [&](int index) {
    const std::uint32_t zeros = nodes[index].zeros;
    unsigned fewer = 0;
    unsigned place = 0;
    for_bits(large, [&](int other) {
      fewer += nodes[other].zeros < zeros ? 1 : 0;
      place += nodes[other].zeros < zeros + (other < index ? 1 : 0) ? 1 : 0;
    });
    piece.zeros[std::min<std::size_t>(place, Piece::kMostLarge - 1)] =
        static_cast<std::uint8_t>(zeros);
    ++piece.large_regions;
    changed |= std::exchange(sizes_[index], kRuleZeros + fewer) != kRuleZeros + fewer;
  });
  return changed;
}

inline void PieceNamer::sum_up(std::span<const Node> nodes, Piece& piece) {
  // Twins are numbered as they come. So are regions that only share a counter, which is harmless.
  std::array<std::uint8_t, 64> twins{};
  std::uint64_t regions = 0;
  for_bits(piece.nodes, [&](int index) {
    const Shape& shape = *nodes[index].shape;
    const Edge* edges = nodes[index].edges;
    const std::uint64_t* port_labels = shape.port_labels;
    const std::uint64_t size_factor = size_factors_[sizes_[index]];
    const std::uint64_t kind = shape.label * size_factor;
    regions += kind;
    // Twins with one port need no number: each edge to such a port has a region of its own.
    std::uint8_t& earlier = twins[kind >> 58];
    const unsigned counted = shape.ports > 1 ? 1 : 0;
    const std::uint64_t factor = size_factor * twin_factors_[earlier * counted];
    earlier += counted;
    for_padded_ports(shape.ports,
                     [&](int port) { labels_[edges[port] % kBits] += port_labels[port] * factor; });
  });
  Wide sum = spread(regions);
  for_bits(piece.edges, [&](int edge) { sum += spread(std::exchange(labels_[edge], 0)); });
  piece.name = {static_cast<std::uint64_t>(sum >> 64), static_cast<std::uint64_t>(sum)};
}

std::span<const Piece> PieceNamer::name(const RegionGraph& graph) {
  assert(can_name(graph));
  const std::span<const Node> nodes = graph.nodes();
  std::array<std::uint64_t, kBits> edges_of;
  std::uint64_t large = 0;
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const Node& node = nodes[index];
    std::uint64_t edges = 0;
    int first = 0;
    do {
      for (int port = first; port < first + kPortStride; ++port) edges |= bit_of(node.edges[port]);
      first += kPortStride;
    } while (first < node.shape->ports);
    edges_of[index] = edges & ~bit_of(kNoEdge);
    sizes_[index] = static_cast<std::uint8_t>(node.zeros);
    large |= std::uint64_t{node.zeros >= kRuleZeros} << index;
  }
  large_ = large;

  count_ = 0;
  for (std::uint64_t left = (std::uint64_t{1} << nodes.size()) - 1; left != 0;) {
    std::uint64_t members = left & -left;
    // An edge is open until both of its ends are in.
    std::uint64_t open = edges_of[std::countr_zero(left)];
    std::uint64_t edges = open;
    left ^= members;
    while (open != 0) {
      for_bits(left, [&](int index) {
        const std::uint64_t joins = -std::uint64_t{(edges_of[index] & open) != 0};
        open ^= edges_of[index] & joins;
        edges |= edges_of[index] & joins;
        members |= std::uint64_t{1} << index & joins;
      });
      assert((left & members) != 0);
      left &= ~members;
    }
    Piece& piece = pieces_[count_++];
    piece.nodes = members;
    piece.edges = edges;
    rank_large_regions(nodes, piece);
    sum_up(nodes, piece);
  }
  return {pieces_.data(), count_};
}

std::span<const Piece> PieceNamer::rename(const RegionGraph& graph) {
  for (Piece& piece : std::span(pieces_).first(count_)) {
    if (rank_large_regions(graph.nodes(), piece)) sum_up(graph.nodes(), piece);
  }
  return {pieces_.data(), count_};
}

}  // namespace sprouts::plane
