// A shape is a region without its untouched spots, and with its capitals left unnamed as numbered
// ports. A large search meets millions of lands but only thousands of shapes, so everything that
// happens inside a region is worked out once for each shape.
//
//   0*7.1aAa.BC   is the shape   1a#a.##   with 7 zeros, and edges A, B, C on its three ports.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace sprouts::plane {

using Port = std::uint16_t;

// Most shapes have at most two ports, and few have over four. Every array over ports is padded to a
// multiple of four, so that loops take two or four at a time and their branches are predictable.
inline constexpr int kPortStride = 4;
constexpr int padded(int ports) { return ports <= kPortStride ? kPortStride : (ports + 3) & ~3; }

template <typename Visit>
[[gnu::always_inline]] inline void for_padded_ports(int ports, Visit visit) {
  int port = 0;
  do {
    visit(port);
    visit(port + 1);
    port += 2;
  } while (port < ports);
}

// A shape's code has half a byte for each corner, low half first, and ends with a zero half. So its
// last byte, and no other, is below 16. Stored on disk.
enum Token : std::uint8_t {
  kTwoLives = 1,
  kOneLife = 2,
  kPort = 3,
  kPairOpens = 4,
  kPairCloses = 5,
  kEndsBoundary = 8,  // Added to a boundary's last token.
};

// An order of four ports, two bits each, and whether another symmetry is as good.
struct Orientation {
  std::uint8_t order;
  bool tied;
};

struct Shape;
struct Rule;

// A shape that another turns into. Its port i was the other's port sources[i]. Padding is -1.
struct Reshape {
  const Shape* shape = nullptr;
  const std::int16_t* sources = nullptr;
};

struct ShapeMove {
  static constexpr Port kNoPort = 0xffff;

  // There is a second side if the move splits the region and both parts may live. A source past
  // the last port is a new edge between the two sides.
  std::array<Reshape, 2> sides;
  std::array<Port, 2> used_ports{kNoPort, kNoPort};
  std::uint16_t new_edges = 0;
  std::uint8_t used_zeros = 0;
  bool splits = false;
  // Where the curve runs, for certificates. Untouched spots count as two more corners at the end.
  std::array<std::uint16_t, 2> corners{};
  std::uint32_t division = 0;
  // How often its children were made of late, and how often one of them refuted the land.
  float tries = 0;
  float refutations = 0;

  // Old tries fade, since the reply that refuted a land's sibling often refutes the land too.
  void note_try() {
    constexpr float kMostTries = 12;
    const float kept = ++tries > kMostTries ? 0.75F : 1;
    tries *= kept;
    refutations *= kept;
  }
  float promise() const { return (refutations + 0.3F) / (tries + 5); }
};

// What a shape offers to the estimate of difficulty.
struct ShapeTraits {
  float moves = 0;           // About how many, without untouched spots.
  float moves_per_zero = 0;  // And how many more for each of them.
  std::uint16_t boundaries = 0;
  std::uint16_t two_life_spots = 0;
  std::uint16_t pairs = 0;
};

// Rules name regions with fewer untouched spots than this.
inline constexpr int kRuleZeros = 3;

// All that most children need of it lies in its first cache line.
struct alignas(64) Shape {
  std::uint16_t lives = 0;
  Port ports = 0;
  std::uint16_t symmetry_count = 1;
  mutable std::uint8_t in_group_rule = 0;  // A bit for each count of zeros.
  // The shape to use when there is no untouched spot, with the ports in any order. Null if it dies.
  const Shape* bare = nullptr;
  // Random numbers of this catalog, for the names of pieces. Two ports have the same label only if
  // exchanging just those two is a symmetry. Padding is 0.
  const std::uint64_t* port_labels = nullptr;
  std::uint64_t label = 0;
  // Filled on first use.
  mutable Reshape* without_port = nullptr;
  mutable Reshape* sealed_port = nullptr;

  std::uint64_t hash = 0;  // Of the code, so equal in every thread and run.
  // Equal for ports that a symmetry exchanges. Padding is 0.
  const std::uint32_t* port_colours = nullptr;
  const char* code = nullptr;  // Readable for at least 16 bytes.
  std::uint32_t code_size = 0;
  // Orders of the ports that spell the same shape, one after another. The first is the identity.
  // A very large group is listed in part, which only costs some duplicate keys.
  const Port* symmetries = nullptr;
  // Up to four ports: the best of those orders for each way that their ranks can compare.
  const Orientation* orientations = nullptr;
  mutable std::array<const Rule*, kRuleZeros + 1> rules{};  // By zeros. The last is null.
  ShapeTraits traits;
  // Without and with untouched spots. Filled on first use.
  mutable std::array<std::span<ShapeMove>, 2> moves;

  std::string_view code_view() const { return {code, code_size}; }
};

}  // namespace sprouts::plane
