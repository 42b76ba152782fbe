// What a search or a proof has shown about a couple, and how far the network is from that.
#pragma once

#include "common/guide/model/misere_reader.h"

namespace sprouts {

struct Example {
  enum class Kind : std::uint8_t {
    kLost,   // `target` is log2 of the expansions that it took,
    kWon,    // likewise,
    kOpen,   // or of those that were not enough.
    kReply,  // `target` is the chance that a proof holds it; with kAnyHeap, the land's nimber.
  };
  static constexpr std::size_t kKinds = 4;

  Key land;
  Nimber heap = 0;
  Kind kind = Kind::kLost;
  float target = 0;
  std::uint32_t nimbers = 0;  // A bit for each that the land may have. Zero says nothing.
  float warmth = 0;           // Of the table that the cost or the proof was found in.
  float weight = 1;           // How often it is drawn. Below one, the chance that it is kept.
};

struct Loss {
  float value = 0;
  plane::Outputs slopes = {};
};

// Cross-entropies in bits, and squared errors in log2 of costs.
Loss loss_of(const Example& example, const plane::Outputs& outputs);
Loss loss_of(const Example& example, const plane::Outputs& outputs, const misere::Clues& clues);

}  // namespace sprouts
