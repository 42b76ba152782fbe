// Hashes say where to look. They never decide that two positions are equal.
#pragma once

#include <cstdint>

namespace sprouts::checker {

using Hash = std::uint64_t;

constexpr Hash mix(Hash x) { return (x ^ (x >> 31)) * 0x9e3779b97f4a7c15; }
constexpr Hash scatter(Hash x) { return mix(mix(mix(x + 1))); }

}  // namespace sprouts::checker
