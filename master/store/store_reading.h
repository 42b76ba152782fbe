// What training and outlines read from a store.
#pragma once

#include "common/game/games.h"
#include "common/guide/model/warmth.h"
#include "common/host/work_guard.h"
#include "common/search/search_tables.h"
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

// Visits its facts on the plane, some at a time. A WorkGuard may break in.
inline void scan_plane(const Store& store, Play play, Generation horizon,
                       const std::function<void(std::span<const Fact>)>& visit) {
  for (Key after;;) {
    const std::vector<Fact> facts =
        store.scan_facts_until(horizon, plane_variant(play), after, kFactsPerScan);
    if (facts.empty()) return;
    visit(facts);
    after = facts.back().land;
    WorkGuard::note_work(100 * facts.size(), 0);
  }
}

// Puts them into the tables, and visits each.
inline void load_plane(
    const Store& store, Play play, SearchTables& tables, Generation horizon = kLastGeneration,
    const std::function<void(const Fact&)>& visit = [](const Fact&) {}) {
  scan_plane(store, play, horizon, [&](std::span<const Fact> facts) {
    for (const Fact& fact : facts) {
      if (fact.knowledge.empty()) continue;
      tables.learn(fact);
      visit(fact);
    }
    tables.grow();
  });
}

}  // namespace sprouts
