#include "common/guide/reach.h"

#include <vector>

#include "common/game/plane/plane_game.h"
#include "common/guide/analogues.h"

namespace sprouts {
namespace {

// One start in six is hard, and the proofs of the others lie mostly within those.
constexpr int kFirstHardStart = 9;

std::vector<Fingerprint> hard_starts() {
  const auto game = std::make_unique<plane::PlaneGame>(0, std::span<const std::string_view>());
  std::vector<Fingerprint> starts;
  for (int spots = kFirstHardStart; spots <= kMaxSpots; spots += kAnaloguePeriod)
    starts.push_back(fingerprint_of(game->encode(starting_position(spots)).lands.at(0)));
  return starts;
}

}  // namespace

int reach_of(const FactTable& facts) {
  static const std::vector<Fingerprint> starts = hard_starts();
  int reach = kFirstHardStart;
  for (const Fingerprint start : starts) {
    if (facts.find(start).empty()) break;
    reach += kAnaloguePeriod;
  }
  return reach;
}

}  // namespace sprouts
