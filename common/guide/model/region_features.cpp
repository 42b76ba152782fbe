#include "common/guide/model/region_features.h"

#include <algorithm>
#include <bit>
#include <cassert>

#include "common/base/quick_math.h"
#include "common/game/plane/scramble.h"

namespace sprouts::plane {
namespace {

void add_hashed(std::uint64_t hash, float value, std::vector<Feature>& features) {
  const std::uint64_t row = (scramble(hash) >> 32) * (kFeatures - kCountedFeatures) >> 32;
  features.push_back({static_cast<std::uint32_t>(kCountedFeatures + row), value});
}

void add_with_and_without_zeros(std::uint64_t hash, std::uint32_t zeros,
                                std::vector<Feature>& features) {
  add_hashed(hash, 1, features);
  add_hashed(hash + 1 + (zeros < 3 ? zeros : 3 + zeros % 3), 1, features);
}

// A run of tokens in a shape's code.
struct BoundaryView {
  const char* code;
  std::size_t first = 0;
  std::size_t last = 0;
  std::uint64_t hash = 1;

  unsigned token(std::size_t at) const {
    return static_cast<std::uint8_t>(code[at / 2]) >> (at % 2 * 4) & 15U;
  }
  // Which end of a pair comes first is only a matter of spelling.
  unsigned corner(std::size_t at) const {
    return std::min<unsigned>(token(at) % kEndsBoundary, kPairOpens);
  }
  // A corner with its two neighbours.
  unsigned triple(std::size_t at) const {
    const unsigned before = corner(at == first ? last : at - 1);
    const unsigned after = corner(at == last ? first : at + 1);
    return 64 * std::min(before, after) + 8 * corner(at) + std::max(before, after);
  }
};

template <typename Visit>
void for_boundaries(const Shape& shape, Visit visit) {
  for (BoundaryView view{shape.code}; view.last < 2 * std::size_t{shape.code_size}; ++view.last) {
    view.hash = scramble(view.hash + view.token(view.last));
    if ((view.token(view.last) & kEndsBoundary) == 0) continue;
    visit(view);
    view.hash = 1;
    view.first = view.last + 1;
  }
}

}  // namespace

void list_features(const Shape& shape, std::uint32_t zeros, std::vector<Feature>& features) {
  std::uint32_t next = 0;
  const auto amount = [&](float value) { features.push_back({next++, value}); };
  const auto one_of = [&](std::uint32_t kinds, std::uint32_t kind) {
    features.push_back({next + std::min(kind, kinds - 1), 1});
    next += kinds;
  };
  const ShapeTraits& traits = shape.traits;
  const auto untouched = static_cast<float>(zeros);
  amount(quick_log2(1 + untouched) / 2);
  amount(quick_log2(1 + traits.moves + traits.moves_per_zero * untouched) / 4);
  amount(static_cast<float>(shape.lives) / 4);
  amount(zeros > 0 ? static_cast<float>(shape.lives) / 4 : 0);
  amount(zeros > 0 ? static_cast<float>(traits.boundaries) / 2 : 0);
  // Values repeat, nearly, with every six untouched spots.
  one_of(12, zeros < 6 ? zeros : 6 + zeros % 6);
  one_of(4, zeros == 0 ? 3 : zeros % 3);
  one_of(2, (shape.lives + zeros) % 2);
  one_of(10, shape.lives);
  one_of(7, shape.ports);
  one_of(6, traits.boundaries);
  one_of(4, traits.two_life_spots);
  one_of(4, traits.pairs);

  assert(next == kCountedFeatures);

  for_boundaries(shape, [&](const BoundaryView& boundary) {
    add_with_and_without_zeros(boundary.hash, zeros, features);
    // Each three corners in a row speak for a long boundary that was never seen whole.
    if (boundary.last < boundary.first + 2) return;
    for (std::size_t at = boundary.first; at <= boundary.last; ++at)
      add_hashed(boundary.triple(at), 0.5F, features);
  });
  add_with_and_without_zeros(shape.hash, zeros, features);
}

void list_port_features(const Shape& shape, std::uint32_t zeros, PortSet ports, PortRole role,
                        std::vector<Feature>& features) {
  std::uint64_t spread = 0;  // Counts the boundaries that they touch, and those that they fill.
  std::uint64_t places = 0;
  std::uint64_t colours = 0;
  std::size_t port = 0;
  for_boundaries(shape, [&](const BoundaryView& boundary) {
    std::size_t chosen = 0;
    std::uint64_t place = boundary.hash;
    for (std::size_t at = boundary.first; at <= boundary.last; ++at) {
      if (boundary.corner(at) != kPort || (ports >> port++ % 64 & 1) == 0) continue;
      ++chosen;
      place += scramble(boundary.triple(at));
      colours += scramble(shape.port_colours[port - 1] + 1ULL);
    }
    if (chosen == 0) return;
    spread += chosen > boundary.last - boundary.first ? 257 : 1;
    places += scramble(place);
  });
  const std::uint64_t kind = scramble(static_cast<std::uint64_t>(role) << 8 | std::popcount(ports));
  add_hashed(kind, 1, features);
  add_hashed(kind + spread, 1, features);
  add_with_and_without_zeros(kind + places, zeros, features);
  add_with_and_without_zeros(kind + scramble(shape.hash + colours), zeros, features);
}

}  // namespace sprouts::plane
