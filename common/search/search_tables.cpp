#include "common/search/search_tables.h"

#include <algorithm>
#include <bit>

#include "common/game/plane/scramble.h"
#include "common/guide/option.h"

namespace sprouts {
namespace {

// A small float from 1 up, with five bits of fraction.
template <int ExponentBits>
struct SmallFloat {
  static constexpr int kBits = ExponentBits + 5;
  static constexpr int kDropped = 23 - 5;
  static constexpr std::uint32_t kMask = (1U << kBits) - 1;
  static constexpr std::uint32_t kOne = std::bit_cast<std::uint32_t>(1.F) >> kDropped;

  // Before it rounds down, it adds `lift` / 2^64 of a step.
  static std::uint32_t pack(float value, std::uint64_t lift) {
    const auto added = static_cast<std::uint32_t>(lift >> (64 - kDropped));
    const std::uint32_t rounded = (std::bit_cast<std::uint32_t>(value) + added) >> kDropped;
    return std::clamp(rounded, kOne, kOne + kMask) - kOne;
  }
  static constexpr float unpack(std::uint32_t bits) {
    return std::bit_cast<float>(((bits & kMask) + kOne) << kDropped);
  }
};

// Numbers round up and never saturate, so that a search which stopped at a limit is still past it
// when they are read back. Otherwise its parent would enter it again and again.
using Number = SmallFloat<6>;
constexpr std::uint64_t kRoundUp = ~std::uint64_t{0};
static_assert(Number::unpack(Number::kMask) > NumberSum::kLargest);

using Spent = SmallFloat<5>;  // It comes last, so its exponent serves as the slot's effort.

// Each visit adds to the stored work, so any bias in its rounding would compound.
std::uint64_t fair_lift(const Estimate& estimate) {
  std::uint64_t noise = estimate.couple;
  for (const float part : {estimate.numbers.win, estimate.numbers.lose, estimate.spent})
    noise = plane::scramble(noise + std::bit_cast<std::uint32_t>(part));
  return noise;
}

Estimate unpack(std::uint64_t couple, std::uint32_t value) {
  const float spent = Spent::unpack(value >> 2 * Number::kBits);
  return {couple,
          {Number::unpack(value), Number::unpack(value >> Number::kBits)},
          effort_of(static_cast<std::uint64_t>(spent)),
          spent};
}

}  // namespace

SearchTables::SearchTables(std::size_t max_bytes)
    : facts_(max_bytes / 16 * 13), numbers_(max_bytes / 16 * 2, {}), hints_(max_bytes / 16) {}

bool SearchTables::learn(const Fact& fact) {
  return facts_.add(fingerprint_of(fact.land), fact.knowledge, fact.effort);
}

void SearchTables::hint(KeyView land, Nimber nimber) { hints_.add(fingerprint_of(land), nimber); }

std::optional<Estimate> SearchTables::estimate_of(std::uint64_t couple) const {
  const std::uint32_t value = numbers_.find(slot_key(couple));
  if (value == 0) return std::nullopt;
  return unpack(couple, value);
}

void SearchTables::restore(const Estimate& estimate) {
  assert(estimate.numbers.well_formed());
  const float spent = std::max(estimate.spent, static_cast<float>(1U << estimate.effort >> 1));
  const std::uint32_t value = Number::pack(estimate.numbers.win, kRoundUp) |
                              Number::pack(estimate.numbers.lose, kRoundUp) << Number::kBits |
                              Spent::pack(spent, fair_lift(estimate)) << 2 * Number::kBits;
  numbers_.put(slot_key(estimate.couple), std::max(value, 1U));
}

std::vector<Estimate> SearchTables::estimates(std::size_t at_most) const {
  std::vector<Estimate> kept;
  const auto trim = [&] {
    std::ranges::stable_sort(kept, std::greater(), &Estimate::effort);
    kept.resize(std::min(kept.size(), at_most));
  };
  numbers_.for_each([&](std::uint64_t couple, std::uint32_t value) {
    kept.push_back(unpack(couple, value));
    if (kept.size() / 2 > at_most) trim();
  });
  trim();
  return kept;
}

bool SearchTables::wants_to_grow() const {
  return facts_.wants_to_grow() || numbers_.wants_to_grow() || hints_.wants_to_grow();
}

void SearchTables::count(Counters& counters) const {
  counters.table_evictions = facts_.evictions();
  counters.estimate_evictions = numbers_.evictions();
}

void SearchTables::grow() {
  facts_.grow_if_wanted();
  if (numbers_.wants_to_grow()) numbers_.grow();
  if (hints_.wants_to_grow()) hints_.grow();
}

}  // namespace sprouts
