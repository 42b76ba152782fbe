// What is known of a nimber: its value, or some values that it is not.
#pragma once

#include <bit>
#include <cstdint>

namespace sprouts::checker {

struct Knowledge {
  int nimber = -1;             // Negative unless it is known exactly.
  std::uint64_t excluded = 0;  // A bit for each value that it is not.

  bool exact() const { return nimber >= 0; }
  bool is(int value) const { return nimber == value; }
  bool is_not(int value) const { return exact() ? nimber != value : (excluded >> value & 1) != 0; }

  // Adds what is known of the same game from elsewhere.
  void merge(const Knowledge& other) {
    if (!exact()) nimber = other.nimber;
    excluded |= other.excluded;
  }
};

// Of a sum of two games. Unless one of them is known exactly, that is nothing.
inline Knowledge operator+(const Knowledge& a, const Knowledge& b) {
  if (a.exact() && b.exact()) return {a.nimber ^ b.nimber};
  if (!a.exact()) return b.exact() ? b + a : Knowledge{};
  Knowledge sum;
  for (std::uint64_t rest = b.excluded; rest != 0; rest &= rest - 1) {
    sum.excluded |= std::uint64_t{1} << (std::countr_zero(rest) ^ a.nimber);
  }
  return sum;
}

}  // namespace sprouts::checker
