// Seeded choices that are the same with every standard library, which its distributions are not.
#pragma once

#include <cstdint>
#include <random>

namespace sprouts {

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  // From 0 to count - 1. The bias of the remainder is below count / 2^64.
  template <typename Count>
  Count below(Count count) {
    return static_cast<Count>(engine_() % static_cast<std::uint64_t>(count));
  }
  std::uint64_t any() { return engine_(); }
  int from_to(int least, int most) { return least + below(most - least + 1); }
  bool coin() { return below(2) == 1; }
  bool happens(double chance) { return static_cast<double>(engine_() >> 11) < chance * 0x1p53; }
  template <typename Items>
  auto& pick(Items& items) {
    return items[below(items.size())];
  }

  // An index, with a chance in proportion to its weight. The total must be positive.
  template <typename Weights>
  std::size_t weighted(const Weights& weights, std::size_t total) {
    std::size_t index = 0;
    for (std::size_t rest = below(total); rest >= weights[index]; ++index) rest -= weights[index];
    return index;
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace sprouts
