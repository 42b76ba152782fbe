// A position as the search works on it: regions are nodes, and each capital is an edge between the
// ports of two of them. The buffers hold the largest position, so nothing here allocates.
#pragma once

#include <array>
#include <cassert>
#include <span>

#include "common/game/key.h"
#include "common/game/plane/shape_catalog.h"
#include "common/game/position.h"

namespace sprouts::plane {

using Edge = std::uint16_t;

// An edge is a life and a region has two, so kMaxLives bounds both; moves and rules add a few.
inline constexpr std::size_t kMaxNodes = kMaxLives + 16;
// Edges that go are not renumbered within one child.
inline constexpr std::size_t kMaxEdges = 8 * kMaxLives;
// Pads the edges of a node, and stands at their index -1. Its bit is the last.
inline constexpr Edge kNoEdge = kMaxEdges | 63;

// Edges share bits beyond 64.
inline std::uint64_t bit_of(Edge edge) { return std::uint64_t{1} << edge % 64; }

struct Node {
  // Rules may apply to it that did not apply to the parent.
  static constexpr std::uint32_t kChanged = 1;
  // It is that side of the region that the move split.
  static constexpr std::uint32_t kFirstSide = 2;
  static constexpr std::uint32_t kSecondSide = 4;

  const Shape* shape;
  const Edge* edges;  // One for each port.
  std::uint32_t zeros;
  std::uint32_t marks;

  std::span<const Edge> edge_span() const { return {edges, shape->ports}; }
  int lives() const { return shape->lives + 3 * static_cast<int>(zeros); }
};

struct Link {
  std::uint32_t colour;  // The sum of its two ports' colours.
  std::uint32_t ends;    // The exclusive or of its two nodes' indices.
};

class RegionGraph {
 public:
  explicit RegionGraph(ShapeCatalog& catalog) : catalog_(catalog) {}

  std::span<const Node> nodes() const { return {nodes_.data(), size_}; }
  Node& node(std::size_t index) { return nodes_[index]; }
  std::size_t edge_limit() const { return edge_limit_; }
  Nimber heap() const { return heap_; }

  void clear() { size_ = edge_limit_ = used_ = heap_ = 0; }
  // Keeps a name that occurs once as an edge with one end. If `edge_names` is given, it receives
  // the spot that each edge stands for.
  void read(const Position& position, std::vector<Spot>* edge_names = nullptr);
  Position to_position() const;

  // The edges that the sources of a move in that region refer to.
  const Edge* edges_after_move(std::size_t region);
  // Becomes a child of `parent`, which must outlive it. A split leaves `first_side_zeros` of the
  // untouched spots on its first side, which takes the region's place; the second comes last.
  void play(const RegionGraph& parent, std::size_t region, const Edge* moved_edges,
            const ShapeMove& move, int first_side_zeros);

  // Takes an untouched spot from the second side of the last split to its first.
  void move_zero();
  // Becomes some nodes of `whole`, which must outlive it.
  void take_part(const RegionGraph& whole, std::uint64_t nodes);

  // Drops dead regions and merges small ones. Keeps the game tree.
  void simplify();
  // Finds where the edges lead. The link of kNoEdge is all zeros, so padding leads nowhere.
  void link();
  const Link* links() const { return links_.data(); }

  // Building blocks.
  Edge* make_edges(int ports) {
    const std::size_t size = static_cast<std::size_t>(padded(ports)) + 1;
    if (used_ + size > edge_pool_.size()) refuse_overflow();
    Edge* edges = &edge_pool_[used_ + 1];
    used_ += size;
    edges[-1] = kNoEdge;
    std::fill_n(edges + size - 1 - kPortStride, kPortStride, kNoEdge);
    return edges;
  }
  Edge new_edges(std::size_t count) {
    if (edge_limit_ + count > kMaxEdges) refuse_overflow();
    edge_limit_ += count;
    return static_cast<Edge>(edge_limit_ - count);
  }
  void add(const Shape& shape, const Edge* edges, int zeros) {
    if (size_ == nodes_.size()) refuse_overflow();
    nodes_[size_++] = {&shape, edges, static_cast<std::uint32_t>(zeros), Node::kChanged};
  }
  // The last node takes its place.
  void remove(std::size_t index) {
    assert(index < size_);
    nodes_[index] = nodes_[--size_];
  }
  void add_heap(Nimber heap) { heap_ ^= heap; }

 private:
  [[noreturn]] static void refuse_overflow();
  const Edge* pick_edges(const Reshape& result, const Edge* from);
  void drop_edge(Edge edge, bool keep_spot);

  ShapeCatalog& catalog_;
  std::size_t size_ = 0;
  std::size_t edge_limit_ = 0;
  std::size_t used_ = 0;
  Nimber heap_ = 0;
  std::array<Node, kMaxNodes> nodes_;
  std::array<Link, kNoEdge + 16> links_;
  std::array<Edge, std::size_t{1} << 19> edge_pool_;
};

}  // namespace sprouts::plane
