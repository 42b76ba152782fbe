#include "common/game/size_limit.h"

#include <algorithm>
#include <map>

#include "common/base/failure.h"
#include "common/base/quantities.h"
#include "common/game/surface/surface_game.h"

namespace sprouts {
namespace {

double ways_in(const Region& region) {
  std::map<Boundary, double> counts;
  for (const Boundary& boundary : region.boundaries) ++counts[pattern_of(boundary)];
  double shares = 1;
  double corners = 0;
  for (const auto& [pattern, count] : counts) {
    shares *= count + 1;
    corners += static_cast<double>(pattern.size());
  }
  double ways = corners * corners / 2;
  for (const auto& [pattern, count] : counts) {
    const auto size = static_cast<double>(pattern.size());
    ways += size * (size + 1) / 2 * shares / (count + 1) * count;
  }
  return ways;
}

}  // namespace

Boundary pattern_of(const Boundary& boundary) {
  const auto size = std::ssize(boundary);
  Boundary marks = boundary;
  for (std::ptrdiff_t at = 0; at < size; ++at) {
    for (std::ptrdiff_t step = 1; step < size && boundary[at] >= kFirstName; ++step) {
      if (boundary[(at + step) % size] == boundary[at]) marks[at] = static_cast<Spot>(-step);
    }
  }
  Boundary least = marks;
  for (std::ptrdiff_t turn = 1; turn < size; ++turn) {
    std::rotate(marks.begin(), marks.begin() + 1, marks.end());
    least = std::min(least, marks);
  }
  return least;
}

double ways_to_move(const Position& position) {
  double ways = 0;
  for (const Region& region : position.regions) ways += ways_in(region);
  return ways;
}

void require_playable(const Position& position, Play play, const TextPlace& place) {
  std::string cause;
  if (play == Play::kMisere && !surface::is_plane(position)) {
    cause = "misere play is solved on the plane only";
  } else if (play == Play::kMisere &&
             std::ranges::any_of(position.heaps, [](int heap) { return heap > 1; })) {
    cause = "misere play has no nimbers, and takes no heap above *1";
  } else if (surface::is_too_large(position)) {
    cause = "a region's lives times its handles or crosscaps are past the size limit of " +
            std::to_string(surface::kMaxLivesTimesGenus);
  } else if (const double ways = ways_to_move(position); ways > kMaxWaysToMove) {
    cause = "the position has about " + rounded_text(ways) +
            " ways to move, past the size limit of " + rounded_text(kMaxWaysToMove);
  } else {
    return;
  }
  if (!place.source.empty()) refuse_text(place, cause);
  throw Failure(ExitCode::kBadInput, cause);
}

}  // namespace sprouts
