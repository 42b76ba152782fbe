#include "common/guide/analogues.h"

#include <algorithm>

namespace sprouts {
namespace {

// Regions with fewer untouched spots are too often exceptions.
constexpr int kLeastUntouched = 5;

int periods_to_spare(const Region& region) {
  const auto untouched = static_cast<int>(std::ranges::count(region.boundaries, Boundary{0}));
  return std::max(untouched - kLeastUntouched, 0) / kAnaloguePeriod;
}

std::size_t roomiest_region(const Position& position) {
  return std::ranges::max_element(position.regions, {}, periods_to_spare) -
         position.regions.begin();
}

std::optional<Key> analogue_of(Games& games, const Position& land, Play play, std::size_t region,
                               int periods) {
  if (periods == 0 || periods > periods_to_spare(land.regions[region])) return std::nullopt;
  Position position = land;
  int spots = periods * kAnaloguePeriod;
  std::erase_if(position.regions[region].boundaries,
                [&](const Boundary& boundary) { return boundary == Boundary{0} && spots-- > 0; });
  const Sum sum = games.encode(position, play);
  if (sum.lands.size() != 1 || sum.heap != 0) return std::nullopt;
  return sum.lands[0];
}

}  // namespace

Knowledge known_of_analogues(Games& games, KeyView land, const FactTable& facts) {
  const Position position = games.decode(land);
  Knowledge known;
  if (position.regions.empty()) return known;
  const int most = periods_to_spare(position.regions[roomiest_region(position)]);
  for (int periods = 1; periods <= most && !known.exact(); ++periods) {
    for (std::size_t region = 0; region < position.regions.size(); ++region) {
      const auto analogue = analogue_of(games, position, play_of(land), region, periods);
      const Knowledge found = analogue ? facts.find(fingerprint_of(*analogue)) : Knowledge();
      if (!known.contradicts(found)) known = known.merged(found);
    }
  }
  return known;
}

std::optional<Key> least_analogue(Games& games, KeyView land) {
  const Position position = games.decode(land);
  if (position.regions.empty()) return std::nullopt;
  const std::size_t region = roomiest_region(position);
  return analogue_of(games, position, play_of(land), region,
                     periods_to_spare(position.regions[region]));
}

}  // namespace sprouts
