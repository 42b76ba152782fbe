// One searcher on starting positions, with no master and no store, for the tuning tools.
#pragma once

#include <memory>

#include "common/game/plane/plane_game.h"
#include "worker/searcher.h"

namespace sprouts {

class BareSearch {
 public:
  BareSearch(const SearchOptions& options, std::span<const std::string_view> rules,
             plane::Networks networks)
      : searcher_(tables_, options) {
    auto game = std::make_unique<plane::PlaneGame>(kCacheBytes, rules, networks);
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
  // Solves 2, 3, ... spots, and returns the most that it reached.
  int solve_up_to(int last, std::uint64_t limit) {
    int spots = 1;
    while (spots < last && solve(spots + 1, limit)) ++spots;
    return spots;
  }
  const FactTable& facts() { return tables_.facts(); }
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
