// The network's arithmetic in 16 bits, for the search: a row is half as long as in floats, and
// every processor gives the same bits. It has Accumulator's operations for the forward pass.
//
// A sum that leaves the range wraps round, which only spoils a guess.
#pragma once

#if defined(__x86_64__)
#include <immintrin.h>
#endif

#include <algorithm>

#include "common/guide/model/accumulator.h"

namespace sprouts::plane {

using Fixed = std::int16_t;

// The bits of fraction: a value lies within 32 of zero, and a layer's weight within 1.
inline constexpr int kValueFraction = 10;
inline constexpr int kWeightFraction = 15;

inline Fixed to_fixed(float value, int fraction) {
  const float scaled = value * static_cast<float>(1 << fraction) + (value < 0 ? -0.5F : 0.5F);
  return static_cast<Fixed>(std::min(std::max(scaled, -32767.F), 32767.F));
}

// The product with a layer's weight, rounded to the nearest.
SPROUTS_INLINE inline Fixed weighted(Fixed value, Fixed weight) {
  return static_cast<Fixed>(((value * weight >> (kWeightFraction - 1)) + 1) >> 1);
}

template <typename Lanes>
void add_weighted(Lanes& sum, Fixed value, const Lanes& weights) {
  for (std::size_t at = 0; at < sizeof(Lanes) / sizeof(Fixed); ++at)
    sum[at] = static_cast<Fixed>(sum[at] + weighted(value, weights[at]));
}

#if defined(__x86_64__)
// The same in one instruction, which compilers seldom find.
using Fixed16 = Fixed __attribute__((vector_size(32)));
using Fixed32 = Fixed __attribute__((vector_size(64)));
[[gnu::target("avx2")]] inline void add_weighted(Fixed16& sum, Fixed value,
                                                 const Fixed16& weights) {
  sum += Fixed16(_mm256_mulhrs_epi16(_mm256_set1_epi16(value), __m256i(weights)));
}
[[gnu::target("avx512bw")]] inline void add_weighted(Fixed32& sum, Fixed value,
                                                     const Fixed32& weights) {
  sum += Fixed32(_mm512_mulhrs_epi16(_mm512_set1_epi16(value), __m512i(weights)));
}
#endif

// A register holds kLanes floats, and twice as many of these.
template <std::size_t kLanes, std::size_t kSize>
class FixedSum {
 public:
  using Row = std::array<Fixed, kSize>;

  SPROUTS_INLINE FixedSum() { copy(kZeros, row_); }
  SPROUTS_INLINE explicit FixedSum(const Row& row) { copy(row, row_); }
  SPROUTS_INLINE void store(Row& row) const { copy(row_, row); }

  SPROUTS_INLINE void add(const Row& row) {
    each([&](std::size_t at) { return row_[at] + row[at]; });
  }
  SPROUTS_INLINE void add(const FixedSum& other) { add(other.row_); }
  SPROUTS_INLINE void add(const Row& row, float scale) {
    if (scale == 1) return add(row);
    const Fixed factor = to_fixed(scale, kValueFraction);
    each([&](std::size_t at) { return row_[at] + product(row[at], factor); });
  }
  SPROUTS_INLINE void add_to(Row& row) const {
    FixedSum sum(row);
    sum.add(row_);
    sum.store(row);
  }
  SPROUTS_INLINE void shift(float amount) {
    const Fixed step = to_fixed(amount, kValueFraction);
    each([&](std::size_t at) { return row_[at] + step; });
  }
  SPROUTS_INLINE void multiply(const FixedSum& other) {
    each([&](std::size_t at) { return product(row_[at], other.row_[at]); });
  }

  // Adds input * layer.
  template <std::size_t kInputs>
  SPROUTS_INLINE void add_product(const std::array<Fixed, kInputs>& input,
                                  const std::array<Row, kInputs>& layer) {
    constexpr std::size_t kParts = sizeof(Row) / sizeof(Lanes);
    Lanes sums[kParts];
#pragma GCC unroll 16
    for (std::size_t part = 0; part < kParts; ++part)
      std::memcpy(&sums[part], &row_[2 * kLanes * part], sizeof(Lanes));
    for_nonzero(input, [&](std::size_t row) SPROUTS_INLINE {
#pragma GCC unroll 16
      for (std::size_t part = 0; part < kParts; ++part) {
        Lanes weights;
        std::memcpy(&weights, &layer[row][2 * kLanes * part], sizeof weights);
        add_weighted(sums[part], input[row], weights);
      }
    });
#pragma GCC unroll 16
    for (std::size_t part = 0; part < kParts; ++part)
      std::memcpy(&row_[2 * kLanes * part], &sums[part], sizeof(Lanes));
  }

  SPROUTS_INLINE void relu() {
    each([&](std::size_t at) { return std::max<Fixed>(row_[at], 0); });
  }
  SPROUTS_INLINE void cap(float most) {
    const Fixed limit = to_fixed(most, kValueFraction);
    each([&](std::size_t at) { return std::min(row_[at], limit); });
  }
  SPROUTS_INLINE void relu_and_wave(std::size_t relus) {
    for (std::size_t at = 0; at < relus; ++at) row_[at] = std::max<Fixed>(row_[at], 0);
    for (std::size_t at = relus; at < kSize; ++at) {
      // With 14 bits of fraction, the range is the wave's period.
      const auto phase = static_cast<Fixed>(row_[at] * (1 << (14 - kValueFraction)));
      const auto rest = static_cast<Fixed>((2 << 11) - std::max(phase >> 3, -(phase >> 3)));
      row_[at] = weighted(phase, rest);
    }
  }

 private:
  static constexpr Row kZeros{};
  typedef Fixed Lanes __attribute__((vector_size(4 * kLanes)));  // NOLINT(modernize-use-using)

  // The compiler would copy or clear a row with a string instruction, which starts slowly.
  SPROUTS_INLINE static void copy(const Row& from, Row& to) {
#pragma GCC unroll 16
    for (std::size_t at = 0; at < kSize; at += 2 * kLanes) {
      Lanes lanes;
      std::memcpy(&lanes, &from[at], sizeof lanes);
      std::memcpy(&to[at], &lanes, sizeof lanes);
    }
  }
  SPROUTS_INLINE static int product(Fixed one, Fixed other) {
    return (one * other + (1 << (kValueFraction - 1))) >> kValueFraction;
  }
  template <typename Value>
  SPROUTS_INLINE void each(Value value) {
#pragma GCC ivdep
    for (std::size_t at = 0; at < kSize; ++at) row_[at] = static_cast<Fixed>(value(at));
  }

  alignas(64) Row row_;
};

}  // namespace sprouts::plane
