#include "common/game/plane/graph.h"

#include <algorithm>
#include <map>

#include "common/game/failure.h"

namespace sprouts::plane {

void Graph::refuse_overflow() {
  throw Failure(ExitCode::kBadInput, "the position is too large for the move generator");
}

void Graph::read(const Position& position, std::vector<Spot>* edge_names) {
  clear();
  std::map<Spot, Edge> edge_of;
  Outline outline;
  for (const Region& region : position.regions) {
    outline.clear();
    int zeros = 0;
    for (const Boundary& boundary : region.boundaries) {
      for (const Spot spot : boundary) {
        if (spot == 0) {
          ++zeros;
        } else if (spot < kFirstName) {
          outline.add(static_cast<Corner>(spot));
        } else {
          if (!edge_of.contains(spot)) {
            edge_of[spot] = new_edges(1);
            if (edge_names != nullptr) edge_names->push_back(spot);
          }
          outline.add(kFirstLabel + edge_of[spot]);
        }
      }
      outline.end_boundary();
    }
    const Reshape result = catalog_.intern(outline);
    Edge* edges = make_edges(result.shape->ports);
    std::copy_n(result.sources, result.shape->ports, edges);
    add(*result.shape, edges, zeros);
  }
}

Position Graph::to_position() const {
  Position position;
  Outline outline;
  auto first_pair = static_cast<Spot>(kFirstName + edge_limit_);
  for (const Node& node : nodes()) {
    Region& region = position.regions.emplace_back();
    region.boundaries.assign(node.zeros, Boundary{0});
    outline.read(node.shape->code_view());
    for (std::size_t index = 0; index < outline.boundary_count(); ++index) {
      Boundary& boundary = region.boundaries.emplace_back();
      for (const Corner corner : outline.boundary(index)) {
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

void Graph::reshape(Node& node, const Reshape& result) {
  const Port ports = result.shape->ports;
  Edge* edges = make_edges(ports);
  for (Port port = 0; port < ports; ++port) edges[port] = node.edges[result.sources[port]];
  node.shape = result.shape;
  node.edges = edges;
  node.changed = true;
}

// Takes the edge off the one node that still has it.
void Graph::drop_edge(Edge edge, bool keep_spot) {
  for (std::size_t index = 0; index < size_; ++index) {
    Node& node = nodes_[index];
    for (Port port = 0; port < node.shape->ports; ++port) {
      if (node.edges[port] != edge) continue;
      reshape(node, keep_spot ? catalog_.sealed_port(*node.shape, port)
                              : catalog_.without_port(*node.shape, port));
      return;
    }
  }
}

void Graph::play(const Graph& parent, std::size_t region, const ShapeMove& move,
                 int first_side_zeros) {
  size_ = parent.size_;
  edge_limit_ = parent.edge_limit_ + move.new_edges;
  used_ = heap_ = 0;
  for (std::size_t index = 0; index < size_; ++index) nodes_[index] = parent.nodes_[index];

  const Node& moved = parent.nodes_[region];
  const auto side = [&](const Reshape& result, int zeros) {
    const Port old_ports = moved.shape->ports;
    Edge* edges = make_edges(result.shape->ports);
    for (Port port = 0; port < result.shape->ports; ++port) {
      const Port source = result.sources[port];
      edges[port] = source < old_ports ? moved.edges[source]
                                       : static_cast<Edge>(parent.edge_limit_ + source - old_ports);
    }
    return Node{result.shape, edges, static_cast<std::uint16_t>(zeros), true};
  };
  const int zeros = moved.zeros - move.used_zeros;
  if (move.sides[1].shape == nullptr) {
    nodes_[region] = side(move.sides[0], zeros);
  } else {
    nodes_[region] = side(move.sides[0], first_side_zeros);
    nodes_[size_++] = side(move.sides[1], zeros - first_side_zeros);
  }
  for (const Port port : move.used_ports) {
    if (port != ShapeMove::kNoPort) drop_edge(moved.edges[port], false);
  }
}

void Graph::simplify() {
  // Sealing a port keeps a region's lives, so one death causes no other.
  for (std::size_t index = size_; index-- > 0;) {
    const Node node = nodes_[index];
    if (node.shape->bare != nullptr || node.zeros > 0) continue;
    remove(index);
    if (node.shape->ports > 0) drop_edge(node.edges[0], true);
  }
  for (std::size_t index = 0; index < size_; ++index) {
    if (nodes_[index].zeros == 0) nodes_[index].shape = nodes_[index].shape->bare;
  }
}

}  // namespace sprouts::plane
