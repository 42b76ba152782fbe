// One searcher on starting positions, with no master and no store, for the tuning tools.
#pragma once

#include <memory>

#include "common/game/plane/plane_game.h"
#include "worker/searcher.h"

namespace sprouts {

class BareSearch {
 public:
  BareSearch(const SearchOptions& options, std::span<const std::string_view> rules,
             const plane::Weights& weights)
      : searcher_(tables_, options) {
    auto game = std::make_unique<plane::PlaneGame>(kCacheBytes, rules, weights);
    game_ = game.get();
    searcher_.games().replace(Variant::kPlane, std::move(game));
  }

  // Gives up, and returns false, once this object has made `limit` expansions in all.
  bool solve(int spots, std::uint64_t limit) {
    const Sum start = searcher_.games().encode(starting_position(spots));
    searcher_.start({start.lands.at(0), start.heap});
    while (!searcher_.advance(kStep)) {
      if (tables_.wants_to_grow()) tables_.grow();
      if (searcher_.expansions() >= limit) return false;
    }
    return true;
  }
  Games& games() { return searcher_.games(); }
  const plane::PlaneGame& game() const { return *game_; }
  std::uint64_t expansions() const { return searcher_.expansions(); }

 private:
  static constexpr std::size_t kCacheBytes = std::size_t{256} << 20;
  static constexpr std::uint64_t kStep = 512;

  SearchTables tables_{std::size_t{4} << 30};
  Searcher searcher_;
  const plane::PlaneGame* game_ = nullptr;
};

}  // namespace sprouts
