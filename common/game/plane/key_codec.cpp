#include "common/game/plane/key_codec.h"

#include <algorithm>
#include <cstring>

#include "common/game/plane/scramble.h"

namespace sprouts::plane {
namespace {

constexpr unsigned kLongEdge = 255;

}  // namespace

void read_key(KeyView key, ShapeCatalog& catalog, Graph& graph) {
  std::size_t at = 2;
  const auto next_byte = [&]() -> unsigned {
    if (at >= key.size()) refuse_malformed_key();
    return static_cast<std::uint8_t>(key[at++]);
  };
  graph.clear();
  std::array<bool, kMaxLives> open;
  int open_edges = 0;
  int lives = 0;
  do {
    const auto zeros = static_cast<int>(next_byte());
    const std::size_t code_begin = at;
    while (next_byte() >= 16) {
    }
    const Shape& shape = catalog.from_code(key.substr(code_begin, at - code_begin));
    lives += shape.lives + 3 * zeros;
    if (zeros == 0 && shape.bare == nullptr) refuse_malformed_key();

    const std::size_t earlier_edges = graph.edge_limit();
    Edge* edges = graph.make_edges(shape.ports);
    for (Port port = 0; port < shape.ports; ++port) {
      unsigned value = next_byte();
      if (value == kLongEdge) {
        value = next_byte();
        value |= next_byte() << 8;
      }
      if (value > earlier_edges || (value > 0 && !open[value - 1])) refuse_malformed_key();
      edges[port] = value == 0 ? graph.new_edges(1) : static_cast<Edge>(value - 1);
      if (edges[port] >= kMaxLives) refuse_malformed_key();
      open[edges[port]] = value == 0;
      open_edges += value == 0 ? 1 : -1;
      lives -= value == 0 ? 0 : 1;
    }
    if (lives > kMaxLives || graph.nodes().size() >= kMaxLives) refuse_malformed_key();
    graph.add(shape, edges, zeros);
    graph.node(graph.nodes().size() - 1).changed = false;
  } while (at < key.size());
  if (open_edges != 0) refuse_malformed_key();
}

// Counts of zeros matter only as a rank among equal shapes. So a land and the same land with more
// zeros have keys that differ in those counts alone.
void KeyWriter::colour() {
  for (std::size_t index = 0; index < nodes_.size(); ++index) {
    const Node& node = nodes_[index];
    std::uint32_t rank = 0;
    if (node.zeros > 0) {
      for (const Node& other : nodes_)
        rank += other.shape == node.shape && other.zeros <= node.zeros && other.zeros > 0;
    }
    colours_[index] = rank * 0x9e3779b1U;
    for (Port port = 0; port < node.shape->ports; ++port) {
      EdgeState& edge = edges_[node.edges[port]];
      edge.colour += node.shape->port_colours[port] ^ static_cast<std::uint32_t>(colours_[index]);
      edge.ends ^= static_cast<std::uint16_t>(index);
    }
  }
  for (std::size_t index = 0; index < nodes_.size(); ++index) {
    const Node& node = nodes_[index];
    std::uint64_t colour = colours_[index] + node.shape->hash;
    for (const Edge edge : node.edge_span()) colour += scramble(edges_[edge].colour);
    for (const Edge edge : node.edge_span()) {
      edges_[edge].rank += static_cast<std::uint32_t>(scramble(colour + edges_[edge].colour));
    }
    // Rigid shapes go first, then those with many ports: they leave the others no choice.
    const std::uint64_t tier = node.shape->symmetry_count == 1 ? 0 : 0xffffU - node.shape->ports;
    colours_[index] = tier << 48 | colour >> 16;
    reached_[index] = false;
  }
}

std::size_t KeyWriter::split(const Graph& graph) {
  nodes_ = graph.nodes();
  std::fill_n(edges_.begin(), graph.edge_limit(), EdgeState{});
  colour();
  std::size_t lands = 0;
  std::size_t count = 0;
  for (std::size_t start = 0; count < nodes_.size(); ++start) {
    if (reached_[start]) continue;
    land_begin_[lands++] = static_cast<std::uint16_t>(count);
    reached_[start] = true;
    members_[count++] = static_cast<std::uint16_t>(start);
    for (std::size_t next = count - 1; next < count; ++next) {
      for (const Edge edge : nodes_[members_[next]].edge_span()) {
        edges_[edge].rank |= 1U << 31;
        const auto neighbour = static_cast<std::uint16_t>(edges_[edge].ends ^ members_[next]);
        members_[count] = neighbour;
        count += reached_[neighbour] ? 0 : 1;
        reached_[neighbour] = true;
      }
    }
  }
  land_begin_[lands] = static_cast<std::uint16_t>(count);
  return lands;
}

KeyWriter::Orientation KeyWriter::orient(const Node& node) const {
  const Shape& shape = *node.shape;
  Orientation best{shape.symmetries, false};
  if (shape.symmetry_count == 1) return best;
  std::array<std::uint32_t, kMaxLives> ranks;
  for (Port port = 0; port < shape.ports; ++port) ranks[port] = edges_[node.edges[port]].rank;
  const Port* order = shape.symmetries;
  for (std::size_t index = 1; index < shape.symmetry_count; ++index) {
    order += shape.ports;
    Port port = 0;
    while (port < shape.ports && ranks[order[port]] == ranks[best.order[port]]) ++port;
    if (port == shape.ports) {
      best.tied = true;
    } else if (ranks[order[port]] < ranks[best.order[port]]) {
      best = {order, false};
    }
  }
  return best;
}

std::uint32_t KeyWriter::least_rank(const Node& node) const {
  std::uint32_t least = ~0U;
  for (const Edge edge : node.edge_span()) least = std::min(least, edges_[edge].rank);
  return least;
}

void KeyWriter::append(std::size_t index, const Port* order) {
  const Node& node = nodes_[index];
  const Shape& shape = *node.shape;
  char* out = out_;
  zeros_offset_[index] = static_cast<std::uint16_t>(out - key_.data());
  *out++ = static_cast<char>(node.zeros);
  if (shape.code_size <= 16) {
    std::memcpy(out, shape.code, 16);
  } else {
    std::memcpy(out, shape.code, shape.code_size);
  }
  out += shape.code_size;
  std::uint32_t numbered = numbered_;
  const Edge* edges = node.edges;
  for (const Port port : std::span(order, shape.ports)) {
    std::uint32_t& rank = edges_[edges[port]].rank;
    const bool first_meeting = rank > kUnnumbered;
    const std::uint32_t value = first_meeting ? 0 : rank + 1;
    rank = first_meeting ? numbered : rank;
    numbered += first_meeting ? 1 : 0;
    if (value >= kLongEdge) [[unlikely]] {
      *out++ = static_cast<char>(kLongEdge);
      *out++ = static_cast<char>(value);
      *out++ = static_cast<char>(value >> 8);
    } else {
      *out++ = static_cast<char>(value);
    }
  }
  numbered_ = numbered;
  out_ = out;
}

KeyView KeyWriter::write(std::size_t land) {
  const std::span<std::uint16_t> order = members(land);
  int lives = 0;
  for (std::size_t sorted = 0; sorted < order.size(); ++sorted) {
    const std::uint16_t index = order[sorted];
    lives += nodes_[index].lives();
    std::size_t place = sorted;
    for (; place > 0 && colours_[order[place - 1]] > colours_[index]; --place) {
      order[place] = order[place - 1];
    }
    order[place] = index;
  }

  out_ = key_.data() + 2;
  numbered_ = 0;
  for (std::size_t done = 0; done < order.size(); ++done) {
    // Among nodes of one colour, the one beside the earliest edge goes first.
    for (std::size_t rival = done + 1;
         rival < order.size() && colours_[order[rival]] == colours_[order[done]]; ++rival) {
      if (least_rank(nodes_[order[rival]]) < least_rank(nodes_[order[done]])) {
        std::swap(order[rival], order[done]);
      }
    }
    Orientation chosen = orient(nodes_[order[done]]);
    // A node that has a choice waits for one that has none, whose edges may then settle it.
    for (std::size_t later = done + 1; chosen.tied && later < order.size(); ++later) {
      const Orientation other = orient(nodes_[order[later]]);
      if (other.tied || colours_[order[later]] == colours_[order[later - 1]] ||
          (later + 1 < order.size() && colours_[order[later]] == colours_[order[later + 1]])) {
        continue;
      }
      std::rotate(&order[done], &order[later], &order[later] + 1);
      chosen = other;
    }
    append(order[done], chosen.order);
  }
  key_[0] = static_cast<char>(Variant::kPlane);
  key_[1] = static_cast<char>(std::min(lives - static_cast<int>(numbered_), 255));
  return {key_.data(), static_cast<std::size_t>(out_ - key_.data())};
}

}  // namespace sprouts::plane
