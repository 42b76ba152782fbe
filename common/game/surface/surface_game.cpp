#include "common/game/surface/surface_game.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "common/base/failure.h"
#include "common/host/work_guard.h"

namespace sprouts::surface {
namespace {

constexpr std::size_t kHeaderBytes = 2;
constexpr std::size_t kCacheEntryBytes = 256;

char lives_byte(const FlatPosition& land) { return static_cast<char>(std::min(land.lives(), 255)); }

void read_key(KeyView key, FlatPosition& land) {
  bool sound = key.size() > kHeaderBytes && variant_of(key) == Variant::kSurface;
  if (sound) {
    code::read(key.substr(kHeaderBytes), land);
    sound = key[1] == lives_byte(land) && land.lives() <= kMaxLives &&
            std::none_of(land.corners.begin(), land.corners.end(), is_connector);
  }
  if (!sound) throw Failure(ExitCode::kStorage, "the key of a surface land is malformed");
}

// From a rough count of the moves, on the scale of the plane's estimate.
Difficulty estimate(const FlatPosition& land) {
  float moves = 1;
  for (const FlatPosition::Region& region : land.regions) {
    float untouched = 0;
    float sides = 1;
    float corners = 0;
    float cuts = 0;
    for (std::size_t b = region.begin; b < region.end; ++b) {
      const auto size = static_cast<float>(land.boundaries[b].size());
      if (land.walk(b)[0] == 0 && ++untouched > 1) continue;
      corners += size;
      cuts += size * (size + 1) / 2;
      if (b > region.begin) sides = std::min(2 * sides, 1e4F);
    }
    const auto shares = static_cast<float>(1 + std::abs(region.genus) + (region.genus != 0));
    moves += corners * corners / 2 + cuts * (shares * sides * std::max(1.F, untouched) - 1);
  }
  const float lose = moves * std::sqrt(moves);
  return {lose, std::sqrt(lose)};
}

}  // namespace

bool is_plane(const Position& position) {
  // For each name, the last region that it was met in.
  thread_local std::vector<const Region*> met;
  thread_local std::vector<Spot> open;
  met.clear();
  for (const Region& region : position.regions) {
    if (region.genus != 0) return false;
    for (const Boundary& boundary : region.boundaries) {
      open.clear();
      for (const Spot spot : boundary) {
        if (spot < kFirstName) continue;
        const auto name = static_cast<std::size_t>(spot);
        if (name >= met.size()) met.resize(2 * name, nullptr);
        if (met[name] != &region) {
          met[name] = &region;
          open.push_back(spot);
          continue;
        }
        // Names inside a pair go with it. One of them that comes again has crossed it.
        while (!open.empty() && open.back() != spot) open.pop_back();
        if (open.empty()) return false;
        open.pop_back();
      }
    }
  }
  return true;
}

bool is_too_large(const Position& position) {
  return std::any_of(position.regions.begin(), position.regions.end(), [](const Region& region) {
    if (region.genus == 0) return false;
    int halves = 0;
    for (const Boundary& boundary : region.boundaries) {
      for (const Spot spot : boundary) halves += spot < kFirstName ? 2 * (3 - spot) : 1;
    }
    return halves * std::abs(region.genus) > 2 * kMaxLivesTimesGenus;
  });
}

const Sum& SurfaceGame::translate(std::string_view code) {
  if (cached_bytes_ > cache_bytes_) {
    cache_.clear();
    cached_bytes_ = 0;
  }
  std::string name(code);
  if (const auto found = cache_.find(name); found != cache_.end()) return found->second;
  Sum result;
  code::read(code, scratch_);
  const Position land = unflatten(scratch_);
  if (is_plane(land)) {
    result = plane_.encode(land);
  } else {
    const Key header{static_cast<char>(Variant::kSurface), lives_byte(scratch_)};
    result.lands.push_back(header + name);
  }
  cached_bytes_ += kCacheEntryBytes + 2 * code.size();
  return cache_.emplace(std::move(name), std::move(result)).first->second;
}

void SurfaceGame::add_child(const FlatPosition& child, ChildList& children) {
  Nimber heap = 0;
  for (const std::string_view code : coder_.lands(child)) {
    const Sum& translation = translate(code);
    for (const Key& key : translation.lands) children.add_land(key);
    heap ^= translation.heap;
  }
  children.finish_child(heap);
}

Sum SurfaceGame::encode(const Position& position) {
  ChildList list;
  add_child(flatten(position), list);
  Sum sum = list.sum(list.children().front());
  std::sort(sum.lands.begin(), sum.lands.end());
  return sum;
}

Position SurfaceGame::decode(KeyView land) {
  read_key(land, scratch_);
  return unflatten(scratch_);
}

Difficulty SurfaceGame::difficulty(KeyView land, Nimber /*heap*/) {
  read_key(land, scratch_);
  return estimate(scratch_);
}

void SurfaceGame::begin_moves(KeyView land) {
  read_key(land, parent_);
  maker_.begin(parent_);
  next_boundary_ = 0;
}

bool SurfaceGame::next_moves(ChildList& children) {
  const std::size_t before = children.children().size();
  while (next_boundary_ < parent_.boundaries.size() && children.children().size() == before) {
    maker_.visit_boundary(next_boundary_++, [&](const FlatPosition& child, Spot, Spot) {
      add_child(child, children);
      WorkGuard::note_work(100 + child.corners.size() * child.corners.size(),
                           children.children().size());
    });
  }
  return children.children().size() > before;
}

}  // namespace sprouts::surface
