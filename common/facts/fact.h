// Facts: what is proved about a land. They are exact, idempotent and never mixed with estimates.
#pragma once

#include <bit>
#include <cstdint>

#include "common/base/failure.h"
#include "common/game/key.h"

namespace sprouts {

// A land's nimber must be below this. One that is not stops the run with an error.
inline constexpr int kNimberLimit = 24;

// Either "the nimber is k", or a set of values that it is not.
class Knowledge {
 public:
  Knowledge() = default;
  static Knowledge exactly(Nimber nimber) { return Knowledge(kExact | (kAll & ~bit(nimber))); }
  static Knowledge other_than(Nimber nimber) { return Knowledge(bit(nimber)); }

  // 25 bits, stored on disk: bit k says "not k", and bit 24 says that the one value left is proved.
  std::uint32_t bits() const { return bits_; }
  static Knowledge from_bits(std::uint32_t bits) { return Knowledge(bits); }
  bool well_formed() const {
    return bits_ <= (kExact | kAll) && (!exact() || std::popcount(bits_) == kNimberLimit);
  }

  // A bit for each value that the nimber may still have.
  std::uint32_t possible() const { return kAll & ~bits_; }
  bool empty() const { return bits_ == 0; }
  bool exact() const { return (bits_ & kExact) != 0; }
  // The nimber if exact(); otherwise the least value still possible.
  Nimber least() const { return static_cast<Nimber>(std::countr_one(bits_)); }
  bool is(Nimber nimber) const { return exact() && least() == nimber; }
  bool is_not(Nimber nimber) const {
    return nimber < kNimberLimit ? (bits_ & bit(nimber)) != 0 : exact();
  }
  // Whether the couple of this land and that heap is solved.
  bool settles(Nimber heap) const { return exact() || is_not(heap); }

  bool contradicts(Knowledge other) const { return (bits_ | other.bits_) == (kExact | kAll); }
  Knowledge merged(Knowledge other) const {
    if (contradicts(other)) {
      throw Failure(ExitCode::kInternal, "two facts about one land contradict each other");
    }
    return Knowledge(bits_ | other.bits_);
  }

  bool operator==(const Knowledge&) const = default;

 private:
  static constexpr std::uint32_t kExact = 1U << kNimberLimit;
  static constexpr std::uint32_t kAll = kExact - 1;

  explicit Knowledge(std::uint32_t bits) : bits_(bits) {}
  static std::uint32_t bit(Nimber nimber) {
    if (nimber >= kNimberLimit) {
      throw Failure(ExitCode::kInternal, "a land has a nimber above 23, which cannot be stored");
    }
    return 1U << nimber;
  }

  std::uint32_t bits_ = 0;
};

// The bit width of the expansions that a fact cost, at most 31.
using Effort = std::uint8_t;

inline Effort effort_of(std::uint64_t expansions) {
  const auto width = static_cast<Effort>(std::bit_width(expansions));
  return width < 31 ? width : 31;
}

struct Fact {
  Key land;
  Knowledge knowledge;
  Effort effort = 0;

  bool operator==(const Fact&) const = default;
};

}  // namespace sprouts
