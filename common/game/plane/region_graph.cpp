#include "common/game/plane/region_graph.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <map>

#include "common/base/failure.h"

namespace sprouts::plane {
namespace {

// Below zero if the node lacks the edge. It compares four ports at once, as the parts of one word.
int port_of(const Node& node, Edge edge) {
  static_assert(std::endian::native == std::endian::little);
  constexpr std::uint64_t kOnes = 0x0001000100010001;
  int first = 0;
  do {
    std::uint64_t four = 0;
    std::memcpy(&four, node.edges + first, sizeof four);
    four ^= edge * kOnes;
    const std::uint64_t equal = (four - kOnes) & ~four & kOnes << 15;
    if (equal != 0) return first + std::countr_zero(equal) / 16;
    first += kPortStride;
  } while (first < node.shape->ports);
  return -1;
}

}  // namespace

void RegionGraph::refuse_overflow() {
  throw Failure(ExitCode::kBadInput, "the position is too large for the move generator");
}

void RegionGraph::read(const Position& position, std::vector<Spot>* edge_names) {
  clear();
  std::map<Spot, Edge> edge_of;
  Tracing tracing;
  for (const Region& region : position.regions) {
    tracing.clear();
    int zeros = 0;
    for (const Boundary& boundary : region.boundaries) {
      for (const Spot spot : boundary) {
        if (spot == 0) {
          ++zeros;
        } else if (spot < kFirstName) {
          tracing.add(static_cast<Corner>(spot));
        } else {
          if (!edge_of.contains(spot)) {
            edge_of[spot] = new_edges(1);
            if (edge_names != nullptr) edge_names->push_back(spot);
          }
          tracing.add(kFirstLabel + edge_of[spot]);
        }
      }
      tracing.end_boundary();
    }
    const Shape& shape = catalog_.intern(tracing);
    Edge* edges = make_edges(shape.ports);
    std::ranges::copy(catalog_.sources(), edges);
    add(shape, edges, zeros);
  }
}

Position RegionGraph::to_position() const {
  Position position;
  position.regions.reserve(size_);
  Tracing tracing;
  auto first_pair = static_cast<Spot>(kFirstName + edge_limit_);
  for (const Node& node : nodes()) {
    Region& region = position.regions.emplace_back();
    region.boundaries.reserve(node.zeros + node.shape->traits.boundaries);
    region.boundaries.assign(node.zeros, Boundary{0});
    tracing.read(node.shape->code_view());
    for (std::size_t index = 0; index < tracing.boundary_count(); ++index) {
      Boundary& boundary = region.boundaries.emplace_back();
      boundary.reserve(tracing.boundary(index).size());
      for (const Corner corner : tracing.boundary(index)) {
        const int label = corner - kFirstLabel;
        if (label < 0) {
          boundary.push_back(corner);
        } else if (label < node.shape->ports) {
          boundary.push_back(kFirstName + node.edges[label]);
        } else {
          boundary.push_back(first_pair + label - node.shape->ports);
        }
      }
    }
    first_pair += node.shape->traits.pairs;
  }
  return position;
}

inline const Edge* RegionGraph::pick_edges(const Reshape& result, const Edge* from) {
  Edge* edges = make_edges(result.shape->ports);
  const std::int16_t* sources = result.sources;
  for_padded_ports(result.shape->ports, [&](int port) { edges[port] = from[sources[port]]; });
  return edges;
}

// Takes the edge off the one node that still has it.
void RegionGraph::drop_edge(Edge edge, bool keep_spot) {
  for (Node& node : std::span(nodes_.data(), size_)) {
    const int found = port_of(node, edge);
    if (found < 0) continue;
    const auto port = static_cast<Port>(found);
    const Reshape& result = keep_spot ? catalog_.sealed_port(*node.shape, port)
                                      : catalog_.without_port(*node.shape, port);
    node = {result.shape, pick_edges(result, node.edges), node.zeros, node.marks | Node::kChanged};
    return;
  }
}

const Edge* RegionGraph::edges_after_move(std::size_t region) {
  const Node& node = nodes_[region];
  // A cut can part every pair, and shares its two ends and its new spot between the sides.
  const int most_new = node.shape->traits.pairs + 3;
  Edge* edges = make_edges(node.shape->ports + most_new);
  Edge* fresh = std::ranges::copy(node.edge_span(), edges).out;
  for (int i = 0; i < most_new; ++i) fresh[i] = static_cast<Edge>(edge_limit_ + i);
  return edges;
}

void RegionGraph::play(const RegionGraph& parent, std::size_t region, const Edge* moved_edges,
                       const ShapeMove& move, int first_side_zeros) {
  assert(&parent != this && region < parent.size_);
  assert(move.used_zeros + static_cast<std::uint32_t>(first_side_zeros) <=
         parent.nodes_[region].zeros);
  size_ = parent.size_;
  edge_limit_ = parent.edge_limit_ + move.new_edges;
  used_ = heap_ = 0;
  std::memcpy(nodes_.data(), parent.nodes_.data(), size_ * sizeof(Node));

  const std::uint32_t zeros = parent.nodes_[region].zeros - move.used_zeros;
  nodes_[region] = {move.sides[0].shape, pick_edges(move.sides[0], moved_edges), zeros,
                    Node::kChanged | Node::kFirstSide};
  if (move.sides[1].shape != nullptr) {
    nodes_[region].zeros = static_cast<std::uint32_t>(first_side_zeros);
    nodes_[size_++] = {move.sides[1].shape, pick_edges(move.sides[1], moved_edges),
                       zeros - nodes_[region].zeros, Node::kChanged | Node::kSecondSide};
  }
  for (const Port port : move.used_ports) {
    if (port != ShapeMove::kNoPort) drop_edge(moved_edges[port], false);
  }
}

void RegionGraph::move_zero() {
  for (Node& node : std::span(nodes_.data(), size_)) {
    node.zeros += (node.marks & Node::kFirstSide) != 0 ? 1 : 0;
    node.zeros -= (node.marks & Node::kSecondSide) != 0 ? 1 : 0;
  }
}

void RegionGraph::take_part(const RegionGraph& whole, std::uint64_t nodes) {
  clear();
  edge_limit_ = whole.edge_limit_;
  for (; nodes != 0; nodes &= nodes - 1) nodes_[size_++] = whole.nodes_[std::countr_zero(nodes)];
}

void RegionGraph::simplify() {
  // Sealing a port keeps a region's lives, so one death causes no other.
  for (std::size_t index = size_; index-- > 0;) {
    const Node node = nodes_[index];
    if ((std::bit_cast<std::uintptr_t>(node.shape->bare) | node.zeros) != 0) continue;
    remove(index);
    if (node.shape->ports > 0) drop_edge(node.edges[0], true);
  }
  for (Node& node : std::span(nodes_.data(), size_)) {
    const std::array<const Shape*, 2> choices{node.shape, node.shape->bare};
    node.shape = choices[node.zeros == 0 ? 1 : 0];
  }
}

void RegionGraph::link() {
  // In halves, since the compiler clears more than 64 bytes with an instruction that starts slowly.
  constexpr std::size_t kHalf = 8;
  for (std::size_t first = 0; first < edge_limit_; first += 2 * kHalf) {
    std::memset(&links_[first], 0, kHalf * sizeof(Link));
    std::memset(&links_[first + kHalf], 0, kHalf * sizeof(Link));
  }
  for (std::uint32_t index = 0; index < size_; ++index) {
    const Edge* edges = nodes_[index].edges;
    const std::uint32_t* colours = nodes_[index].shape->port_colours;
    for_padded_ports(nodes_[index].shape->ports, [&](int port) {
      Link& link = links_[edges[port]];
      link.colour += colours[port];
      link.ends ^= index;
    });
  }
  links_[kNoEdge] = {};
}

}  // namespace sprouts::plane
