// A key is the exact, stored form of a land: bytes that decode to it.
//
//   byte 0   the variant, which also versions the rest
//   byte 1   the land's lives, capped at 255, so that small lands sort first
//   rest     the variant's own encoding
//
// Equal keys are equal games. Equal games usually, but not always, have equal keys.
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/game/play.h"

namespace sprouts {

using Key = std::string;
using KeyView = std::string_view;
using Nimber = std::uint8_t;

// Stored on disk: never renumber.
enum class Variant : std::uint8_t { kPlane = 1, kSurface = 2, kMisere = 3 };

inline Variant variant_of(KeyView key) { return static_cast<Variant>(key[0]); }
inline Play play_of(KeyView key) {
  return variant_of(key) == Variant::kMisere ? Play::kMisere : Play::kNormal;
}
inline int lives_of(KeyView key) { return static_cast<std::uint8_t>(key[1]); }

// Stands for a key in memory, never on disk. slot_table.h has the chance of a confusion.
struct Fingerprint {
  std::uint64_t high = 0;
  std::uint64_t low = 0;

  auto operator<=>(const Fingerprint&) const = default;
};

struct FingerprintHash {
  std::size_t operator()(Fingerprint fingerprint) const noexcept { return fingerprint.high; }
};

Fingerprint fingerprint_of(KeyView key);

// Independent lands beside a Nim heap. Its nimber is the exclusive or of them all.
struct Sum {
  std::vector<Key> lands;
  Nimber heap = 0;

  bool operator==(const Sum&) const = default;
};

}  // namespace sprouts
