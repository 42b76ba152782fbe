#include "common/checker/hint_finder/matcher.h"

#include "common/checker/hint_finder/make_room.h"

namespace sprouts::checker {
namespace {

constexpr int kMaxMatchSteps = 10'000'000;

std::uint32_t fold(Hash hash) { return static_cast<std::uint32_t>(mix(hash) >> 32); }

}  // namespace

void Colouring::colour(const Position& position) {
  regions_ = position.regions();
  data_.assign(4 * regions_ + position.unused_name(), 0);
  std::uint32_t* const spots = &data_[4 * regions_];
  for (int r = 0; r < regions_; ++r) {
    data_[3 * regions_ + r] = position.untouched(r);
    const std::uint32_t shape = data_[r] = fold(shape_of(position, r, untouched(r)));
    for (const Spot spot : position.region(r).subspan(untouched(r))) spots[spot] += shape;
  }
  for (Spot spot = 0; spot < kFirstName; ++spot) spots[spot] = 0x9e3779b9U * (spot + 1);
  for (int r = 0; r < regions_; ++r) {
    Hash sum = data_[r];
    for (int b = position.first_boundary(r) + untouched(r); b < position.first_boundary(r + 1);
         ++b) {
      const std::span<const Spot> boundary = position.boundary(b);

      Hash neighbours = 0;
      Hash before = spots[boundary.back()];
      for (const Spot spot : boundary)
        neighbours += mix(std::exchange(before, spots[spot]) * spots[spot]);
      sum += mix(neighbours);
    }
    data_[regions_ + r] = fold(sum);
  }
}

void Colouring::order_regions(const Position& position) {
  std::uint32_t* const order = &data_[2 * regions_];
  std::iota(order, order + regions_, 0);
  std::uint64_t met = 0;  // Names that share a bit can only make the order worse.
  const auto names_of = [&](std::uint32_t r) {
    std::uint64_t names = 0;
    for (const Spot spot :
         position.region(static_cast<int>(r)).subspan(untouched(static_cast<int>(r)))) {
      if (is_name(spot)) names |= std::uint64_t{1} << spot % 64;
    }
    return names;
  };
  for (int done = 0; done + 1 < regions_; ++done) {
    std::uint32_t* const next = std::find_if(order + done, order + regions_, [&](std::uint32_t r) {
      return met == 0 || (names_of(r) & met) != 0;
    });
    if (next != order + regions_) std::swap(order[done], *next);
    met |= names_of(order[done]);
  }
}

Hash Colouring::hash(std::span<const int> regions) const {
  Hash sum = 0;
  for (const int r : regions) sum += region(r);
  return sum;
}

Hash Colouring::hash() const {
  Hash sum = 0;
  for (int r = 0; r < regions_; ++r) sum += region(r);
  return sum;
}

bool Matcher::match_whole(Coloured pattern, Coloured target, std::span<const int> regions) {
  accept_ = nullptr;
  return start(pattern, target, regions);
}

bool Matcher::match_part(Coloured pattern, Coloured target, std::span<const int> regions,
                         const std::function<bool()>& accept) {
  accept_ = &accept;
  return start(pattern, target, regions);
}

bool Matcher::start(Coloured pattern, Coloured target, std::span<const int> regions) {
  if (pattern.position.regions() != std::ssize(regions)) return false;
  pattern_ = &pattern.position;
  pattern_colours_ = &pattern.colours;
  target_ = &target.position;
  target_colours_ = &target.colours;
  regions_ = regions;
  steps_left_ = kMaxMatchSteps;
  make_room(region_choices_, pattern_->regions());
  make_room(boundary_choices_, pattern_->first_boundary(pattern_->regions()));
  ++match_;
  unbind(0);
  make_room(region_taken_, target_->regions());
  make_room(boundary_taken_, target_->first_boundary(target_->regions()));
  make_room(image_, pattern_->unused_name());
  make_room(source_, target_->unused_name());
  return place_region(0);
}

bool Matcher::place_region(int done) {
  if (done == pattern_->regions()) return accept_ == nullptr || (*accept_)();
  const int r = pattern_colours_->ordered(done);
  for (const int region : regions_) {
    if (region_taken_[region] == match_ ||
        pattern_colours_->shape(r) != target_colours_->shape(region) ||
        (accept_ == nullptr && pattern_colours_->region(r) != target_colours_->region(region))) {
      continue;
    }
    region_taken_[region] = match_;
    // With two corners or fewer, the mirror image is another rotation.
    for (int mirrored = 0; mirrored < (target_->region(region).size() > 2 ? 2 : 1); ++mirrored) {
      region_choices_[r] = {region, mirrored};
      if (place_boundary(done, r, pattern_->first_boundary(r) + pattern_colours_->untouched(r)))
        return true;
    }
    region_taken_[region] = 0;
  }
  return false;
}

bool Matcher::place_boundary(int done, int r, int b) {
  const int end = pattern_->first_boundary(r + 1);

  if (b == end) return place_region(done + 1);
  if (--steps_left_ < 0) return false;
  const std::span<const Spot> from = pattern_->boundary(b);
  const auto [region, mirrored] = region_choices_[r];
  const int first = target_->first_boundary(region);
  const std::size_t kept = bound_.size();
  for (int other = first + target_colours_->untouched(region);
       other < target_->first_boundary(region + 1); ++other) {
    const std::span<const Spot> to = target_->boundary(other);
    if (to.size() != from.size() || boundary_taken_[other] == match_) continue;
    for (std::size_t at = 0; at < to.size(); unbind(kept), ++at) {
      if (!bind(from, to, at, mirrored != 0)) continue;
      boundary_choices_[b] = {other - first, static_cast<int>(at)};
      boundary_taken_[other] = match_;
      if (place_boundary(done, r, b + 1)) return true;
      boundary_taken_[other] = 0;
      // If all its names are its own, then where it lies has no bearing on the rest.
      const auto own = [&](Spot s) {
        return s < kFirstConnector || std::ranges::count(from, s) == 2;
      };
      if (!std::ranges::all_of(from, own)) continue;
      unbind(kept);
      return false;
    }
  }
  return false;
}

bool Matcher::bind(std::span<const Spot> from, std::span<const Spot> to, std::size_t at,
                   bool mirrored) {
  for (const Spot spot : from) {
    const Spot other = to[at];
    if (!is_name(other)) {
      if (spot != other) return false;
    } else if (image_[spot] != other) {
      if (spot < kFirstConnector || image_[spot] != 0 || source_[other] != 0) return false;
      if (accept_ == nullptr && pattern_colours_->spot(spot) != target_colours_->spot(other)) {
        return false;
      }
      image_[spot] = other;
      source_[other] = spot;
      bound_.push_back(spot);
    }
    at += mirrored ? to.size() - 1 : 1;
    if (at >= to.size()) at -= to.size();
  }
  return true;
}

void Matcher::unbind(std::size_t kept) {
  for (; bound_.size() > kept; bound_.pop_back()) {
    source_[std::exchange(image_[bound_.back()], 0)] = 0;
  }
}

void Matcher::add_hints(std::vector<int>& hints) const {
  const auto add = [&](Choice choice) {
    hints.push_back(choice.place);
    hints.push_back(choice.turn);
  };
  for (int r = 0; r < pattern_->regions(); ++r) {
    add(region_choices_[r]);
    for (int b = pattern_->first_boundary(r) + pattern_colours_->untouched(r);
         b < pattern_->first_boundary(r + 1); ++b)
      add(boundary_choices_[b]);
  }
}

}  // namespace sprouts::checker
