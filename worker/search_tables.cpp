#include "worker/search_tables.h"

#include <algorithm>
#include <bit>

namespace sprouts {
namespace {

// A small float, from 1 to 2^32: five bits of exponent and some of fraction. It rounds up, so that
// a search which stopped at a limit is still past it when its numbers are read back.
template <int FractionBits>
struct SmallFloat {
  static constexpr int kBits = 5 + FractionBits;
  static constexpr int kDropped = 23 - FractionBits;
  static constexpr std::uint32_t kMask = (1U << kBits) - 1;
  static constexpr std::uint32_t kOne = std::bit_cast<std::uint32_t>(1.F) >> kDropped;

  static std::uint32_t pack(float value) {
    const std::uint32_t rounded =
        (std::bit_cast<std::uint32_t>(value) + (1U << kDropped) - 1) >> kDropped;
    return std::clamp(rounded, kOne, kOne + kMask) - kOne;
  }
  static float unpack(std::uint32_t bits) {
    return std::bit_cast<float>(((bits & kMask) + kOne) << kDropped);
  }
};

using Number = SmallFloat<6>;
using Spent = SmallFloat<5>;  // It comes last, so its exponent serves as the slot's effort.

Estimate unpack(std::uint64_t couple, std::uint32_t value) {
  const float spent = Spent::unpack(value >> 2 * Number::kBits);
  return {couple,
          {Number::unpack(value), Number::unpack(value >> Number::kBits)},
          effort_of(static_cast<std::uint64_t>(spent)),
          spent};
}

}  // namespace

SearchTables::SearchTables(std::size_t max_bytes)
    : facts_(max_bytes / 16 * 10), numbers_(max_bytes / 16 * 2), guide_(max_bytes / 16 * 4) {}

bool SearchTables::learn(const Fact& fact) {
  const bool news = facts_.add(fingerprint_of(fact.land), fact.knowledge, fact.effort);
  if (news) guide_.add_example(fact.land, fact.knowledge, fact.effort);
  return news;
}

void SearchTables::hint(KeyView land, Nimber nimber) {
  guide_.add_hint(fingerprint_of(land), nimber);
}

std::optional<Estimate> SearchTables::estimate_of(std::uint64_t couple) const {
  const std::uint32_t value = numbers_.find(slot_key(couple));
  if (value == 0) return std::nullopt;
  return unpack(couple, value);
}

void SearchTables::restore(const Estimate& estimate) {
  const float spent = std::max(estimate.spent, static_cast<float>(1U << estimate.effort >> 1));
  const std::uint32_t value = Number::pack(estimate.numbers.win) |
                              Number::pack(estimate.numbers.lose) << Number::kBits |
                              Spent::pack(spent) << 2 * Number::kBits;
  numbers_.put(slot_key(estimate.couple), std::max(value, 1U));
}

std::vector<Estimate> SearchTables::estimates(std::size_t at_most) const {
  std::vector<Estimate> kept;
  const auto trim = [&] {
    std::ranges::stable_sort(kept, std::greater(), &Estimate::effort);
    kept.resize(std::min(kept.size(), at_most));
  };
  numbers_.for_each([&](Fingerprint key, std::uint32_t value) {
    kept.push_back(unpack(key.high, value));
    if (kept.size() / 2 > at_most) trim();
  });
  trim();
  return kept;
}

bool SearchTables::wants_to_grow() const {
  return facts_.wants_to_grow() || numbers_.wants_to_grow() || guide_.wants_to_grow();
}

void SearchTables::grow() {
  if (facts_.wants_to_grow()) facts_.grow();
  if (numbers_.wants_to_grow()) numbers_.grow();
  if (guide_.wants_to_grow()) guide_.grow();
}

}  // namespace sprouts
