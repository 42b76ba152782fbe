// Scratch arrays only grow, since inner loops use them for positions of every size.
#pragma once

#include <vector>

namespace sprouts::checker {

template <typename T>
void make_room(std::vector<T>& vector, std::size_t size) {
  if (vector.size() < size) vector.resize(size);
}

}  // namespace sprouts::checker
