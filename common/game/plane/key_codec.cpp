#include "common/game/plane/key_codec.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "common/game/plane/scramble.h"

namespace sprouts::plane {
namespace {

constexpr unsigned kLongEdge = 255;

}  // namespace

void read_key(KeyView key, ShapeCatalog& catalog, RegionGraph& graph) {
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
    graph.node(graph.nodes().size() - 1).marks = 0;
  } while (at < key.size());
  if (open_edges != 0) refuse_malformed_key();
}

// Counts of zeros matter only as a rank among equal shapes. So a land and the same land with more
// zeros have keys that differ in those counts alone.
template <typename SameLand>
inline bool KeyWriter::colour(SameLand same_land) {
  constexpr std::size_t kChunk = 16;
  for (std::size_t first = 0; first < edge_limit_; first += kChunk) {
    std::fill_n(&ranks_[first], kChunk, 0);
  }
  ranks_[kNoEdge] = 0;
  bool has_twins = false;
  std::array<std::uint16_t, kMaxNodes> with_zeros;
  std::size_t rivals = 0;
  for (std::size_t index = 0; index < nodes_.size(); ++index) {
    with_zeros[rivals] = static_cast<std::uint16_t>(index);
    rivals += nodes_[index].zeros > 0 ? 1 : 0;
  }
  for (std::size_t index = 0; index < nodes_.size(); ++index) {
    const Node& node = nodes_[index];
    const Shape& shape = *node.shape;
    std::uint64_t rank = 0;
    for (const std::size_t rival : std::span(with_zeros.data(), node.zeros > 0 ? rivals : 0)) {
      const Node& other = nodes_[rival];
      rank += unsigned{other.shape == &shape} & unsigned{other.zeros <= node.zeros} &
              unsigned{same_land(index, rival)};
    }
    has_twins |= rank > 1;
    std::uint64_t colour = shape.hash + (rank << 40);
    std::uint64_t neighbours = 0;
    for_padded_ports(shape.ports, [&](int port) {
      const Link link = links_[node.edges[port]];
      colour += std::uint64_t{link.colour} * link.colour;
      neighbours |= std::uint64_t{1} << (link.ends ^ index) % 64;
    });
    neighbours_[index % 64] = neighbours;
    colour = scramble(colour);
    for_padded_ports(shape.ports, [&](int port) {
      const auto seen = static_cast<std::uint32_t>(colour) * (shape.port_colours[port] | 1);
      ranks_[node.edges[port]] = (ranks_[node.edges[port]] + seen) | kUnnumbered;
    });
    // Rigid shapes go first, then those with many ports: they leave the others no choice.
    const std::uint64_t tier = (0xffffU - shape.ports) & -unsigned{shape.symmetry_count > 1};
    places_[index] = tier << 48 | (colour >> 16 & ~kIndexMask) | index;
  }
  ranks_[kNoEdge] = ~0U;
  return has_twins;
}

// A land's key must not depend on the lands beside it.
void KeyWriter::colour_each_land(std::size_t lands) {
  for (std::size_t land = 0; land < lands; ++land) {
    for (std::size_t at = land_begin_[land]; at < land_begin_[land + 1]; ++at)
      land_of_[places_[at] & kIndexMask] = static_cast<std::uint16_t>(land);
  }
  colour([&](std::size_t left, std::size_t right) { return land_of_[left] == land_of_[right]; });
  group_lands();
}

// The same as group_lands, by the bits of neighbours_.
inline std::size_t KeyWriter::group_few_lands() {
  std::copy_n(places_.begin(), nodes_.size(), sorted_.begin());
  std::size_t lands = 0;
  std::size_t count = 0;
  for (std::uint64_t left = (std::uint64_t{1} << nodes_.size()) - 1; left != 0;) {
    land_begin_[lands++] = static_cast<std::uint16_t>(count);
    for (std::uint64_t reached = left & -left; reached != 0;) {
      const int index = std::countr_zero(reached);
      places_[count++] = sorted_[index];
      left ^= reached & -reached;
      reached = (reached | neighbours_[index]) & left;
    }
  }
  land_begin_[lands] = static_cast<std::uint16_t>(count);
  return lands;
}

std::size_t KeyWriter::group_lands() {
  if (nodes_.size() < neighbours_.size()) return group_few_lands();
  // No node has the index kIndexMask, so that marks one as reached.
  std::copy_n(places_.begin(), nodes_.size(), sorted_.begin());
  std::size_t lands = 0;
  std::size_t count = 0;
  for (std::size_t start = 0; count < nodes_.size(); ++start) {
    if (sorted_[start] == kIndexMask) continue;
    land_begin_[lands++] = static_cast<std::uint16_t>(count);
    places_[count++] = std::exchange(sorted_[start], kIndexMask);
    for (std::size_t next = count - 1; next < count; ++next) {
      const std::size_t index = places_[next] & kIndexMask;
      for_padded_ports(nodes_[index].shape->ports, [&](int port) {
        const std::size_t neighbour = links_[nodes_[index].edges[port]].ends ^ index;
        places_[count] = std::exchange(sorted_[neighbour], kIndexMask);
        count += places_[count] != kIndexMask ? 1 : 0;
      });
    }
  }
  land_begin_[lands] = static_cast<std::uint16_t>(count);
  return lands;
}

std::size_t KeyWriter::split(const RegionGraph& graph) {
  nodes_ = graph.nodes();
  links_ = graph.links();
  edge_limit_ = graph.edge_limit();
  const bool has_twins = colour([](std::size_t, std::size_t) { return true; });
  const std::size_t lands = group_lands();
  if (lands > 1 && has_twins) colour_each_land(lands);
  return lands;
}

inline KeyWriter::Choice KeyWriter::orient(const Node& node) const {
  if (node.shape->ports > kPortStride) return orient_large(node);
  constexpr std::uint8_t kAsItIs = 0b11'10'01'00;
  constexpr std::uint8_t kSwapped = 0b11'10'00'01;
  if (node.shape->symmetry_count == 1) return {kAsItIs, false, nullptr};
  const std::uint32_t a = ranks_[node.edges[0]];
  const std::uint32_t b = ranks_[node.edges[1]];
  if (node.shape->ports == 2) return {b < a ? kSwapped : kAsItIs, a == b, nullptr};
  const std::uint32_t c = ranks_[node.edges[2]];
  const std::uint32_t d = ranks_[node.edges[3]];
  const auto lower = [&](std::uint32_t rank) {
    return (a < rank) + (b < rank) + (c < rank) + (d < rank);
  };
  const Orientation best =
      node.shape->orientations[lower(a) + 4 * lower(b) + 16 * lower(c) + 64 * lower(d)];
  return {best.order, best.tied, nullptr};
}

KeyWriter::Choice KeyWriter::orient_large(const Node& node) const {
  const Shape& shape = *node.shape;
  Choice best{0, false, shape.symmetries};
  const auto rank = [&](Port port) { return ranks_[node.edges[port]]; };
  const Port* order = shape.symmetries;
  for (std::size_t index = 1; index < shape.symmetry_count; ++index) {
    order += shape.ports;
    Port port = 0;
    while (port < shape.ports && rank(order[port]) == rank(best.large_order[port])) ++port;
    if (port == shape.ports) {
      best.tied = true;
    } else if (rank(order[port]) < rank(best.large_order[port])) {
      best = {0, false, order};
    }
  }
  return best;
}

std::uint32_t KeyWriter::least_rank(const Node& node) const {
  std::uint32_t least = ~0U;
  for_padded_ports(node.shape->ports,
                   [&](int port) { least = std::min(least, ranks_[node.edges[port]]); });
  return least;
}

// Moves the node to write next to the front.
inline KeyWriter::Choice KeyWriter::pick_next(std::span<std::uint64_t> waiting) const {
  const auto alike = [&](std::size_t left, std::size_t right) {
    return right < waiting.size() && (waiting[left] ^ waiting[right]) <= kIndexMask;
  };
  // Among nodes of one colour, the one beside the earliest edge goes first.
  for (std::size_t rival = 1; alike(0, rival); ++rival) {
    if (least_rank(node_at(waiting[rival])) < least_rank(node_at(waiting[0])))
      std::swap(waiting[rival], waiting[0]);
  }
  const Choice first = orient(node_at(waiting[0]));
  // A node that has a choice waits for one that has none, whose edges may then settle it.
  for (std::size_t later = 1; first.tied && later < waiting.size(); ++later) {
    if (alike(later - 1, later) || alike(later, later + 1)) continue;
    const Choice other = orient(node_at(waiting[later]));
    if (other.tied) continue;
    for (; later > 0; --later) std::swap(waiting[later], waiting[later - 1]);
    return other;
  }
  return first;
}

inline void KeyWriter::append(std::size_t index, Choice choice) {
  const Node& node = nodes_[index];
  const Shape& shape = *node.shape;
  const Edge* edges = node.edges;
  const Port ports = shape.ports;
  char* out = out_;
  zeros_places_[index] = {land_, static_cast<std::uint16_t>(out - key_.data())};
  *out++ = static_cast<char>(node.zeros);
  std::memcpy(out, shape.code, 16);
  if (shape.code_size > 16) std::memcpy(out, shape.code, shape.code_size);
  out += shape.code_size;

  std::uint32_t numbered = numbered_;
  const auto next_value = [&](Edge edge) {
    const std::uint32_t rank = ranks_[edge];
    const std::uint32_t first_meeting = rank >> 31;
    ranks_[edge] = numbered;  // Nothing reads it after the second meeting.
    numbered += first_meeting & unsigned{edge != kNoEdge};
    return (rank + 1) & (first_meeting - 1);
  };
  if (ports <= kPortStride && numbered + kPortStride < kLongEdge) [[likely]] {
    for_padded_ports(ports, [&](int place) {
      out[place] = static_cast<char>(next_value(edges[choice.small_order >> 2 * place & 3]));
    });
    out += ports;
    ranks_[kNoEdge] = ~0U;
  } else {
    for (Port place = 0; place < ports; ++place) {
      const std::uint32_t value =
          next_value(edges[ports > kPortStride ? choice.large_order[place]
                                               : choice.small_order >> 2 * place & 3]);
      if (value >= kLongEdge) *out++ = static_cast<char>(kLongEdge);
      *out++ = static_cast<char>(value);
      if (value >= kLongEdge) *out++ = static_cast<char>(value >> 8);
    }
  }
  numbered_ = numbered;
  out_ = out;
}

KeyView KeyWriter::write(std::size_t land) {
  const std::span<const std::uint64_t> places(&places_[land_begin_[land]],
                                              &places_[land_begin_[land + 1]]);
  int lives = 0;
  // Counting sorts a handful without a branch to mispredict.
  for (const std::uint64_t place : places) {
    std::size_t lower = 0;
    for (const std::uint64_t other : places) lower += other < place ? 1 : 0;
    sorted_[lower] = place;
    lives += node_at(place).lives();
  }
  out_ = key_.data() + 2;
  numbered_ = 0;
  land_ = static_cast<std::uint16_t>(land);
  for (std::span waiting(sorted_.data(), places.size()); !waiting.empty();
       waiting = waiting.subspan(1)) {
    const Choice choice = pick_next(waiting);
    append(waiting.front() & kIndexMask, choice);
  }
  assert(out_ <= key_.data() + key_.size());
  key_[0] = static_cast<char>(Variant::kPlane);
  lives_ = lives - static_cast<int>(numbered_);
  key_[1] = static_cast<char>(std::min(lives_, 255));
  return {key_.data(), static_cast<std::size_t>(out_ - key_.data())};
}

}  // namespace sprouts::plane
