// What training reads from a store.
#pragma once

#include "common/game/games.h"
#include "common/guide/model/warmth.h"
#include "common/host/work_guard.h"
#include "master/store/store.h"

namespace sprouts {

inline constexpr std::size_t kFactsPerScan = 2048;

inline Variant plane_variant(Play play) {
  return play == Play::kNormal ? Variant::kPlane : Variant::kMisere;
}

// Of the tables in which most of its facts were found. Few facts cost enough to be stored.
inline float warmth_of(const Store& store) {
  constexpr float kFoundPerStored = 8;
  return warmth_of(kFoundPerStored * static_cast<float>(store.counts().facts));
}

// In rising order, from 2.
inline std::vector<int> solved_starts(const Store& store, Play play) {
  Games games(std::size_t{1} << 20);
  std::vector<int> solved;
  for (int spots = 2; spots <= kMaxSpots; ++spots) {
    const Sum start = games.encode(starting_position(spots), play);
    if (start.lands.size() == 1 && store.find(start.lands[0]).settles(start.heap))
      solved.push_back(spots);
  }
  return solved;
}

// Visits all facts on the plane, some thousands at a time. A WorkGuard may break in.
inline void scan_plane(const Store& store, Play play,
                       const std::function<void(std::span<const Fact>)>& visit) {
  const Variant variant = plane_variant(play);
  for (std::vector<Fact> facts = store.scan_facts(variant, {}, kFactsPerScan); !facts.empty();
       facts = store.scan_facts(variant, facts.back().land, kFactsPerScan)) {
    visit(facts);
    WorkGuard::note_work(100 * facts.size(), 0);
  }
}

}  // namespace sprouts
