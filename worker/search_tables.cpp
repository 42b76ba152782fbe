#include "worker/search_tables.h"

#include <algorithm>
#include <bit>

namespace sprouts {
namespace {

// A number keeps six bits of exponent and seven of fraction. It rounds up, so that a search which
// stopped at a threshold is still past it when its numbers are read back.
constexpr int kNumberBits = 13;
constexpr std::uint32_t kNumberMask = (1U << kNumberBits) - 1;
constexpr std::uint32_t kSmallest = std::bit_cast<std::uint32_t>(0.125F) >> 16;

std::uint32_t pack(float number) {
  const std::uint32_t rounded = (std::bit_cast<std::uint32_t>(number) + 0xffff) >> 16;
  return std::clamp(rounded, kSmallest + 1, kSmallest + kNumberMask) - kSmallest;
}

float unpack(std::uint32_t bits) {
  return std::bit_cast<float>(((bits & kNumberMask) + kSmallest) << 16);
}

Estimate unpack(std::uint64_t couple, std::uint32_t value) {
  return {couple,
          {unpack(value), unpack(value >> kNumberBits)},
          static_cast<Effort>(value >> SlotTable::kEffortShift)};
}

Fingerprint slot_key(std::uint64_t couple) { return {couple, couple << 32}; }

}  // namespace

SearchTables::SearchTables(std::size_t max_bytes)
    : facts_(max_bytes / 16 * 13), numbers_(max_bytes / 16 * 2), hints_(max_bytes / 16) {}

bool SearchTables::learn(const Fact& fact) {
  return facts_.add(fingerprint_of(fact.land), fact.knowledge, fact.effort);
}

void SearchTables::hint(KeyView land, Nimber nimber) {
  const Fingerprint fingerprint = fingerprint_of(land);
  if (nimber >= kNimberLimit || !hints_.find(fingerprint).empty()) return;
  hints_.add(fingerprint, Knowledge::exactly(nimber), 0);
  has_hints_.store(true, std::memory_order_relaxed);
}

std::optional<Estimate> SearchTables::estimate_of(std::uint64_t couple) const {
  const std::uint32_t value = numbers_.find(slot_key(couple));
  if (value == 0) return std::nullopt;
  return unpack(couple, value);
}

void SearchTables::restore(const Estimate& estimate) {
  numbers_.put(slot_key(estimate.couple),
               pack(estimate.numbers.win) | pack(estimate.numbers.lose) << kNumberBits |
                   std::uint32_t{estimate.effort} << SlotTable::kEffortShift);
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
  return facts_.wants_to_grow() || numbers_.wants_to_grow() || hints_.wants_to_grow();
}

void SearchTables::grow() {
  if (facts_.wants_to_grow()) facts_.grow();
  if (numbers_.wants_to_grow()) numbers_.grow();
  if (hints_.wants_to_grow()) hints_.grow();
}

}  // namespace sprouts
