// A quick bit mixer for colours and signatures. These only order and filter; none identifies a
// land.
#pragma once

#include <cstdint>

namespace sprouts::plane {

inline std::uint64_t scramble(std::uint64_t value) {
  value *= 0x9e3779b97f4a7c15ULL;
  return value ^ (value >> 32);
}

}  // namespace sprouts::plane
