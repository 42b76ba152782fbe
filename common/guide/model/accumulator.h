// Vector arithmetic for the network. A matrix library would fix its instructions at compile time,
// and reorder sums as it saw fit.
//
// One build runs on every node, with the widest registers that it finds there. No width reorders or
// fuses an operation, so all give the same bits.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#define SPROUTS_INLINE __attribute__((always_inline))

namespace sprouts::plane {

// Most units are off, and a branch for each would often be mispredicted.
template <typename Number, std::size_t kInputs, typename Visit>
SPROUTS_INLINE inline void for_nonzero(const std::array<Number, kInputs>& input, Visit visit) {
  static_assert(std::endian::native == std::endian::little);
  constexpr std::size_t kBlock = kInputs < 64 ? kInputs : 64;
  constexpr std::uint64_t kGatherLowBits = 0x0102040810204080;
  for (std::size_t first = 0; first < kInputs; first += kBlock) {
    std::array<std::uint8_t, kBlock> flags;
    for (std::size_t at = 0; at < kBlock; ++at) flags[at] = input[first + at] != 0;
    std::uint64_t mask = 0;
    for (std::size_t at = 0; at < kBlock; at += 8) {
      std::uint64_t eight = 0;
      std::memcpy(&eight, &flags[at], sizeof eight);
      mask |= eight * kGatherLowBits >> 56 << at;
    }
    for (; mask != 0; mask &= mask - 1) visit(first + std::countr_zero(mask));
  }
}

// Floats that stay in vector registers. Left to plain loops, the compiler spills them. Signs are
// read from the bits, since it would compare wide vectors lane by lane.
template <std::size_t kLanes, std::size_t kSize>
class Accumulator {
 public:
  using Row = std::array<float, kSize>;

  Accumulator() = default;
  SPROUTS_INLINE explicit Accumulator(const Row& row) {
    each([&](Lanes& lanes, std::size_t at) { std::memcpy(&lanes, &row[at], sizeof lanes); });
  }
  SPROUTS_INLINE void store(Row& row) {
    each([&](Lanes& lanes, std::size_t at) { std::memcpy(&row[at], &lanes, sizeof lanes); });
  }

  SPROUTS_INLINE void add(const Accumulator& other, float scale = 1) {
    each([&](Lanes& lanes, std::size_t at) { lanes += other.parts_[at / kLanes] * scale; });
  }
  SPROUTS_INLINE void add(const Row& row, float scale = 1) { add(Accumulator(row), scale); }
  SPROUTS_INLINE void add_to(Row& row, float scale = 1) const {
    Accumulator sum(row);
    sum.add(*this, scale);
    sum.store(row);
  }
  SPROUTS_INLINE void shift(float amount) {
    each([&](Lanes& lanes, std::size_t) { lanes += amount; });
  }
  SPROUTS_INLINE void multiply(const Accumulator& other) {
    each([&](Lanes& lanes, std::size_t at) { lanes *= other.parts_[at / kLanes]; });
  }

  // Adds input * layer.
  template <std::size_t kInputs>
  SPROUTS_INLINE void add_product(const std::array<float, kInputs>& input,
                                  const std::array<Row, kInputs>& layer) {
    for_nonzero(input, [&](std::size_t row) SPROUTS_INLINE { add(layer[row], input[row]); });
  }
  // Adds input * this to the layer.
  template <std::size_t kInputs>
  SPROUTS_INLINE void add_outer_product(const std::array<float, kInputs>& input,
                                        std::array<Row, kInputs>& layer) const {
    for_nonzero(input, [&](std::size_t row) SPROUTS_INLINE { add_to(layer[row], input[row]); });
  }

  SPROUTS_INLINE void relu() {
    each([](Lanes& lanes, std::size_t) { keep_positive(lanes, lanes); });
  }
  SPROUTS_INLINE void cap(float most) {
    each([&](Lanes& lanes, std::size_t) {
      Lanes room = most - lanes;
      keep_positive(room, room);
      lanes = most - room;
    });
  }
  // The slope of relu: keeps the lanes in which its result was above zero.
  SPROUTS_INLINE void keep_where(const Row& result) {
    const Accumulator active(result);
    each([&](Lanes& lanes, std::size_t at) {
      lanes = Lanes(Bits(lanes) & -Bits(active.parts_[at / kLanes]) >> 31);
    });
  }
  // Relu for the first `relus`. The others get arcs of parabolas like a sine of period 4.
  SPROUTS_INLINE void relu_and_wave(std::size_t relus) {
    each([&](Lanes& lanes, std::size_t at) {
      if (at < relus) return keep_positive(lanes, lanes);
      wrap(lanes);
      lanes *= 2 - Lanes(Bits(lanes) & INT32_MAX);
    });
  }
  SPROUTS_INLINE void back_through_relu_and_wave(std::size_t relus, const Row& input) {
    Accumulator before(input);
    each([&](Lanes& lanes, std::size_t at) {
      Lanes& point = before.parts_[at / kLanes];
      if (at < relus) return keep_positive(lanes, point);
      wrap(point);
      lanes *= 2 - 2 * Lanes(Bits(point) & INT32_MAX);
    });
  }

  SPROUTS_INLINE float total() {
    Row row;
    store(row);
#pragma GCC unroll 8
    for (std::size_t half = kSize / 2; half > 0; half /= 2) {
      for (std::size_t at = 0; at < half; ++at) row[at] += row[at + half];
    }
    return row[0];
  }

 private:
  // An alias would lose an attribute that depends on the template.
  typedef float Lanes __attribute__((vector_size(4 * kLanes)));  // NOLINT(modernize-use-using)
  typedef std::int32_t Bits
      __attribute__((vector_size(4 * kLanes)));  // NOLINT(modernize-use-using)

  template <typename Visit>
  SPROUTS_INLINE void each(Visit visit) {
#pragma GCC unroll 16
    for (std::size_t at = 0; at < kSize; at += kLanes) visit(parts_[at / kLanes], at);
  }

  SPROUTS_INLINE static void keep_positive(Lanes& lanes, const Lanes& signs) {
    lanes = Lanes(Bits(lanes) & ~(Bits(signs) >> 31));
  }
  SPROUTS_INLINE static void wrap(Lanes& lanes) {
    // A float of this size has no fraction, so adding it rounds.
    constexpr float kRounder = 0x1.8p23F;
    lanes -= 4 * (lanes / 4 + kRounder - kRounder);
  }

  Lanes parts_[kSize / kLanes]{};
};

#if defined(__x86_64__)
template <typename Work>
[[gnu::target("avx512f,avx512bw,avx512vl,bmi,bmi2"), gnu::flatten]] void with_16_lanes(Work& work) {
  work.template operator()<16>();
}
template <typename Work>
[[gnu::target("avx2"), gnu::flatten]] void with_8_lanes(Work& work) {
  work.template operator()<8>();
}
#endif

inline std::size_t processor_lanes() {
#if defined(__x86_64__)
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl")) return 16;
  if (__builtin_cpu_supports("avx2")) return 8;
#endif
  return 4;
}

// A test lowers it, to compare the widths.
inline std::size_t lanes_in_use = processor_lanes();

// Runs a lambda that takes the count of lanes as its template argument.
template <typename Work>
void with_widest_lanes(Work work) {
#if defined(__x86_64__)
  if (lanes_in_use == 16) return with_16_lanes(work);
  if (lanes_in_use == 8) return with_8_lanes(work);
#endif
  work.template operator()<4>();
}

}  // namespace sprouts::plane
