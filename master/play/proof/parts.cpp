#include "master/play/proof/parts.h"

#include <algorithm>
#include <map>
#include <set>

#include "common/game/games.h"

namespace sprouts::proof {
namespace {

Key key_of_text(const char* text) {
  return tree_keeping_game(Variant::kPlane).encode(read_position(text)).lands.front();
}

}  // namespace

// The format makes a lone `0` a `12`. Their children must then agree too.
std::vector<Key> plain_lands(const Position& position) {
  static const std::map<Key, Key> plainer{{key_of_text("0"), key_of_text("12")},
                                          {key_of_text("AB|AB"), key_of_text("1")}};
  std::vector<Key> lands = tree_keeping_game(Variant::kPlane).encode(position).lands;
  for (Key& land : lands) {
    if (const auto found = plainer.find(land); found != plainer.end()) land = found->second;
  }
  std::ranges::sort(lands);
  return lands;
}

bool cancel_single_moves(std::vector<Key>& lands) {
  static const Key single = key_of_text("1");
  const auto pair = std::search_n(lands.begin(), lands.end(), 2, single);
  if (pair == lands.end()) return false;
  lands.erase(pair, pair + 2);
  return true;
}

Position land_position(KeyView land) { return tree_keeping_game(Variant::kPlane).decode(land); }

Position sum_position(const std::vector<Key>& lands) {
  std::vector<Position> parts;
  for (const Key& land : lands) parts.push_back(land_position(land));
  return side_by_side(parts);
}

Position without_connectors(Position part, Connectors used) {
  if (used == 0) return part;
  part = side_by_side({part});
  for (Region& region : part.regions) {
    for (Boundary& boundary : region.boundaries) {
      std::erase_if(boundary, [used](Spot spot) { return (connector_bit(spot) & used) != 0; });
    }
    std::erase(region.boundaries, Boundary());
  }
  std::erase(part.regions, Region());
  return part;
}

// Each connector is led into a region that is larger than any lemma's, and tells it by its size.
Position simplified_part(const Position& part) {
  constexpr std::size_t kMarkerZeros = 13;
  Position markers;
  Position named = side_by_side({part});
  for_each_name(named, [&](Spot spot) {
    if (spot >= kFirstInnerName) return;
    Region& marker = markers.regions.emplace_back();
    marker.boundaries.assign(kMarkerZeros, {0});
    marker.boundaries.insert(marker.boundaries.end(), spot - kFirstName, {2});
    marker.boundaries.push_back({spot});
  });
  Position result;
  std::map<Spot, Spot> connectors;
  for (Region& region : sum_position(plain_lands(glue(named, markers))).regions) {
    if (std::ranges::count(region.boundaries, Boundary{0}) < std::ptrdiff_t{kMarkerZeros}) {
      result.regions.push_back(std::move(region));
    } else {
      connectors[std::ranges::max(region.boundaries)[0]] =
          kFirstName + static_cast<Spot>(region.boundaries.size() - kMarkerZeros - 1);
    }
  }
  for_each_name(result, [&](Spot& spot) {
    if (const auto found = connectors.find(spot); found != connectors.end()) spot = found->second;
  });
  return result;
}

bool any_move(const Position& part, const PartVisit& visit) {
  const std::unique_ptr<LandSource> source = partial_lands();
  const std::vector<std::string> lands = source->lands_of(part);
  for (std::size_t moved = 0; moved < lands.size(); ++moved) {
    if (moved > 0 && lands[moved] == lands[moved - 1]) continue;
    std::vector<Position> others;
    for (std::size_t other = 0; other < lands.size(); ++other) {
      if (other != moved) others.push_back(source->decode(lands[other]));
    }
    const Position rest = side_by_side(others);
    std::set<std::pair<Connectors, std::vector<std::string>>> moves;
    source->list_moves(lands[moved], [&](Connectors used, std::span<const std::string_view> left) {
      moves.emplace(used, std::vector<std::string>(left.begin(), left.end()));
    });
    for (const auto& [used, left] : moves) {
      std::vector<Position> parts{rest};
      for (const std::string& land : left) parts.push_back(source->decode(land));
      if (visit(used, side_by_side(parts))) return true;
    }
  }
  return false;
}

}  // namespace sprouts::proof
