// What the network's outputs mean. All are logarithms to base 2.
#pragma once

#include <algorithm>

#include "common/base/quick_math.h"
#include "common/game/game.h"
#include "common/guide/model/network.h"

namespace sprouts::plane {

// Three more untouched spots nearly always flip the last bit of a nimber. They flip this too, so
// with it taken out the network need not learn that.
inline unsigned parity_of(KeyView land) { return static_cast<unsigned>(lives_of(land)) % 2; }

// The first outputs weigh each nimber. The last two of them stand for all the larger ones.
inline std::size_t nimber_output(Nimber nimber, unsigned parity) {
  return std::min<std::size_t>(nimber, kGuessedNimbers - 2 + nimber % 2) ^ parity;
}

// Each pair of nimbers from 8 up is taken to be this many bits rarer than the last, so that the
// network need not learn that they are rare.
inline constexpr float kBitsPerRarePair = 4;

// By output.
inline NimberChances nimber_bits(const Outputs& outputs) {
  constexpr std::size_t kLastUsualPair = 3;
  NimberChances bits;
  for (std::size_t output = 0; output < kGuessedNimbers; ++output) {
    const std::size_t rare_pairs = std::max(output / 2, kLastUsualPair) - kLastUsualPair;
    bits[output] = outputs[output] - kBitsPerRarePair * static_cast<float>(rare_pairs);
  }
  return bits;
}

// A group of outputs follows for each of these: the expansions to prove that a couple
// loses, and that it wins, and the odds that a small proof takes it as a reply.
enum class Measure : std::uint8_t { kLose = 16, kWin = 32, kReply = 48 };
// A group's first output counts for every heap, and each heap adds one of its own. The last two of
// those stand for all the larger heaps.
inline constexpr Nimber kHeapsWithOutputs = 12;
// One more in each group says what the measure gains with each unit of warmth (warmth.h).
inline std::size_t warmth_output(Measure measure) {
  return static_cast<std::size_t>(measure) + 1 + kHeapsWithOutputs;
}
// The odds that a small proof holds the land's nimber at all.
inline constexpr std::size_t kNimberUseOutput = 63;

inline std::size_t heap_place(Nimber heap, unsigned parity) {
  return std::min<std::size_t>(heap, kHeapsWithOutputs - 2 + heap % 2) ^ parity;
}

template <typename Visit>
void for_outputs_of(Measure measure, Nimber heap, unsigned parity, Visit visit) {
  const auto first = static_cast<std::size_t>(measure);
  if (measure == Measure::kReply && heap == kAnyHeap) return visit(kNimberUseOutput);
  visit(first);
  if (heap != kAnyHeap) visit(first + 1 + heap_place(heap, parity));
}

// In a cold table.
inline float bits_of(const Outputs& outputs, Measure measure, Nimber heap, unsigned parity) {
  float bits = 0;
  for_outputs_of(measure, heap, parity, [&](std::size_t output) { bits += outputs[output]; });
  return bits;
}

inline float cost_of(float bits) { return quick_exp2(std::clamp(bits, 0.F, 30.F)); }
inline float rarity_of(float bits) { return quick_log2(1 + quick_exp2(std::min(-bits, 10.F))); }

}  // namespace sprouts::plane
