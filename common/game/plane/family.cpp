#include "common/game/plane/family.h"

#include <algorithm>
#include <array>

#include "common/game/plane/shape.h"

namespace sprouts::plane {

std::optional<Family> family_of(KeyView land) {
  // A longer key may hold edge numbers of several bytes.
  std::array<char, 254> bytes;
  if (variant_of(land) != Variant::kPlane || land.size() > bytes.size()) return std::nullopt;
  std::ranges::copy(land, bytes.begin());
  bytes[1] = 0;
  unsigned all_zeros = 0;
  unsigned removed = 0;
  for (std::size_t at = 2; at < land.size();) {
    const unsigned zeros = static_cast<std::uint8_t>(land[at]);
    const unsigned surplus = (std::max(zeros, 1U) - 1) / 3 * 3;
    bytes[at++] = static_cast<char>(zeros - surplus);
    all_zeros += zeros;
    removed += surplus;
    std::size_t ports = 0;
    for (unsigned byte = 16; byte >= 16 && at < land.size();) {
      byte = static_cast<std::uint8_t>(land[at++]);
      ports += std::size_t{(byte & 7) == kPort} + std::size_t{(byte >> 4 & 7) == kPort};
    }
    at += ports;
  }
  if (all_zeros == 0) return std::nullopt;
  return Family{fingerprint_of({bytes.data(), land.size()}), static_cast<Nimber>(removed % 2)};
}

}  // namespace sprouts::plane
