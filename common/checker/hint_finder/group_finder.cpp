#include "common/checker/hint_finder/group_finder.h"

#include <bit>
#include <cassert>

namespace sprouts::checker {

Hash shape_of(const Position& position, int region, int untouched) {
  static constexpr std::array<Hash, 4> kWeights{scatter(0), scatter(1), scatter(2), scatter(3)};
  Hash shape = untouched * kWeights[0];
  for (int b = position.first_boundary(region) + untouched; b < position.first_boundary(region + 1);
       ++b) {
    Hash sum = 0;
    for (const Spot spot : position.boundary(b)) sum += kWeights[std::min(spot, kFirstConnector)];
    shape += mix(sum);
  }
  return mix(shape);
}

Hash GroupFilter::add(const Position& left) {
  assert(left.regions() <= kMaxRegions);
  std::array<Hash, kMaxRegions> shapes{};
  std::vector<int> last_region(left.unused_name(), -1);
  Hash signature = 0;
  for (int r = 0; r < left.regions(); ++r) {
    signature += shapes[r] = shape_of(left, r);
    for (const Spot spot : left.region(r)) {
      if (!is_name(spot)) continue;
      if (last_region[spot] >= 0 && last_region[spot] != r) ++signature;
      last_region[spot] = r;
    }
  }
  for (unsigned subset = 1; subset < 1U << left.regions(); ++subset) {
    Hash shape = 0;
    for (int r = 0; r < left.regions(); ++r) shape += (subset >> r & 1) * shapes[r];
    parts_[slot(shape)] = true;
  }
  wholes_[slot(signature)] = true;
  empty_ = false;
  return signature;
}

bool GroupFinder::for_each(const GroupFilter& filter, const Position& position,
                           std::span<const int> regions, const Visit& visit) {
  constexpr std::size_t kMaxGroups = 20'000;
  if (filter.empty()) return true;
  filter_ = &filter;
  find_candidates(position, regions);
  groups_.clear();
  for (int c = 0; c < std::ssize(candidates_); ++c) {
    extend(position, {0, 0, (Members{1} << c) - 1, 0, 0}, c);
  }
  for (std::size_t g = 0; g < groups_.size() && g < kMaxGroups; ++g) {
    Group group = groups_[g];
    if (filter.wholes_[GroupFilter::slot(group.shape + group.links)]) {
      chosen_.clear();
      for (Members rest = group.members; rest != 0; rest &= rest - 1) {
        chosen_.push_back(candidates_[std::countr_zero(rest)].region);
      }
      if (!visit(chosen_, group.shape + group.links)) return false;
    }
    while (const Members open = group.neighbours & ~group.members & ~group.barred) {
      extend(position, group, std::countr_zero(open));
      group.barred |= Members{1} << std::countr_zero(open);
    }
  }
  return true;
}

void GroupFinder::find_candidates(const Position& position, std::span<const int> regions) {
  candidates_.clear();
  holders_.assign(position.unused_name(), 0);
  for (const int r : regions) {
    const Hash shape = shape_of(position, r);
    if (!filter_->parts_[GroupFilter::slot(shape)] || candidates_.size() == 64) continue;
    for (const Spot spot : position.region(r)) {
      if (is_name(spot)) holders_[spot] |= Members{1} << candidates_.size();
    }
    candidates_.push_back({r, shape});
  }
}

void GroupFinder::extend(const Position& position, Group group, int candidate) {
  group.shape += candidates_[candidate].shape;
  if (!filter_->parts_[GroupFilter::slot(group.shape)]) return;
  for (const Spot spot : position.region(candidates_[candidate].region)) {
    group.links += (holders_[spot] & group.members) != 0 ? 1 : 0;
    group.neighbours |= holders_[spot];
  }
  group.members |= Members{1} << candidate;
  groups_.push_back(group);
}

}  // namespace sprouts::checker
