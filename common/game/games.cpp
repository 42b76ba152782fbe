#include "common/game/games.h"

#include <algorithm>
#include <cassert>
#include <set>

#include "common/base/failure.h"
#include "common/game/misere/misere_game.h"
#include "common/game/plane/plane_game.h"
#include "common/game/position_heaps.h"
#include "common/game/surface/surface_game.h"
#include "common/host/work_guard.h"

namespace sprouts {
namespace {

Variant variant_for(const Position& position) {
  return surface::is_plane(position) ? Variant::kPlane : Variant::kSurface;
}

template <typename Decode>
Position joined_lands(const std::vector<Key>& lands, const Decode& decode) {
  Position position;
  Spot shift = 0;
  for (const Key& land : lands) {
    Spot last_name = kFirstName + shift - 1;
    Position part = decode(land);
    for_each_name(part, [&](Spot& spot) { last_name = std::max(last_name, spot += shift); });
    std::ranges::move(part.regions, std::back_inserter(position.regions));
    shift = last_name + 1 - kFirstName;
  }
  return position;
}

Position canonical_sum(const std::vector<Key>& lands, std::vector<int> heaps) {
  Position position = joined_lands(
      lands, [](KeyView land) { return tree_keeping_game(variant_of(land)).decode(land); });
  std::erase(heaps, 0);
  std::ranges::sort(heaps);
  position.heaps = std::move(heaps);
  return position;
}

}  // namespace

void Games::replace_plane(std::unique_ptr<plane::PlaneGame> game) {
  assert(std::ranges::none_of(games_, [](const auto& made) { return made != nullptr; }));
  games_[static_cast<std::size_t>(Variant::kPlane)] = std::move(game);
}

plane::PlaneGame& Games::plane() { return static_cast<plane::PlaneGame&>(of(Variant::kPlane)); }

Game& Games::of(Variant variant) {
  const auto index = static_cast<std::size_t>(variant);
  if (index < games_.size() && games_[index]) return *games_[index];
  switch (variant) {
    case Variant::kPlane:
      games_[index] = std::make_unique<plane::PlaneGame>(cache_bytes_, plane::standard_rules());
      break;
    case Variant::kSurface:
      games_[index] = std::make_unique<surface::SurfaceGame>(of(Variant::kPlane), cache_bytes_);
      break;
    case Variant::kMisere:
      games_[index] = std::make_unique<misere::MisereGame>(cache_bytes_);
      break;
    default:
      throw Failure(ExitCode::kStorage, "a key belongs to a variant that this version lacks");
  }
  return *games_[index];
}

Sum Games::encode(const Position& position, Play play) {
  const Variant variant = variant_for(position);
  if (variant != Variant::kPlane || !position.heaps.empty()) require_playable(position, play);
  if (play == Play::kMisere) return of(Variant::kMisere).encode(heaps_as_lands(position));
  Sum sum = of(variant).encode(position);
  sum.heap ^= nimber_of_heaps(position);
  return sum;
}

Position Games::decode(KeyView land) {
  if (land.size() < 2) throw Failure(ExitCode::kStorage, "a stored key is too short");
  return of(land).decode(land);
}

std::string Games::text_of(const Sum& sum) {
  Position position = joined_lands(sum.lands, [this](KeyView land) { return decode(land); });
  if (sum.heap > 0) position.heaps = {sum.heap};
  return to_text(position);
}

std::string label_of(const Position& position, Play play) {
  return to_text(position) + (play == Play::kMisere ? " misere" : "");
}

Game& tree_keeping_game(Variant variant) {
  thread_local const auto game = std::make_unique<plane::PlaneGame>(
      Games::kDefaultCacheBytes, std::span<const std::string_view>());
  if (variant == Variant::kPlane) return *game;
  thread_local surface::SurfaceGame surface_game(*game, Games::kDefaultCacheBytes);
  return surface_game;
}

Position simplified(const Position& position) {
  return canonical_sum(tree_keeping_game(variant_for(position)).encode(position).lands,
                       position.heaps);
}

void for_each_move(const Position& position, const std::function<void(Position)>& visit) {
  const std::vector<Key> lands = tree_keeping_game(variant_for(position)).encode(position).lands;
  std::set<std::vector<Key>> distinct;
  ChildList children;
  for (std::size_t moved = 0; moved < lands.size(); ++moved) {
    if (moved > 0 && lands[moved] == lands[moved - 1]) continue;
    children.clear();
    Game& game = tree_keeping_game(variant_of(lands[moved]));
    game.list_moves(lands[moved], children);
    for (const ChildList::Child& child : children.children()) {
      std::vector<Key> result = children.sum(child).lands;
      for (std::size_t other = 0; other < lands.size(); ++other) {
        if (other != moved) result.push_back(lands[other]);
      }
      std::ranges::sort(result);
      distinct.insert(std::move(result));
      WorkGuard::note_work(100, distinct.size());
    }
  }
  for (const std::vector<Key>& child : distinct) {
    visit(canonical_sum(child, position.heaps));
    WorkGuard::note_work(500, distinct.size());
  }
  for (const int heap : std::set(position.heaps.begin(), position.heaps.end())) {
    for (int smaller = 0; smaller < heap; ++smaller) {
      std::vector<int> heaps = position.heaps;
      *std::ranges::find(heaps, heap) = smaller;
      visit(canonical_sum(lands, std::move(heaps)));
    }
  }
}

std::vector<Position> moves_of(const Position& position) {
  std::vector<Position> positions;
  for_each_move(position, [&](Position child) { positions.push_back(std::move(child)); });
  return positions;
}

}  // namespace sprouts
