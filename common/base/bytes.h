// Numbers as stored bytes, low byte first on every machine.
#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <string>
#include <string_view>

namespace sprouts {

inline void append_little_endian(std::string& bytes, std::uint64_t value, int size) {
  std::array<char, sizeof value> all{};
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = static_cast<char>(value >> (8 * i));
  bytes.append(all.data(), size);
}

// Takes the number off the front of the bytes.
inline std::uint64_t take_little_endian(std::string_view& bytes, int size) {
  assert(bytes.size() >= static_cast<std::size_t>(size));
  std::uint64_t value = 0;
  for (int i = 0; i < size; ++i) {
    value |= std::uint64_t{static_cast<std::uint8_t>(bytes[i])} << (8 * i);
  }
  bytes.remove_prefix(size);
  return value;
}

}  // namespace sprouts
