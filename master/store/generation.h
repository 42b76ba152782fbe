// Says when a fact was stored. It rests on no dear fact of a later generation, so a certificate
// that keeps to its claim's is no larger than what the search had.
#pragma once

#include <cstdint>

namespace sprouts {

using Generation = std::uint8_t;
inline constexpr Generation kLastGeneration = UINT8_MAX;

// A later search may find the nimber of a land whose outcome an earlier one has found.
struct Generations {
  Generation fact = 0;
  Generation outcome = 0;  // Never later than the fact's.
};

}  // namespace sprouts
