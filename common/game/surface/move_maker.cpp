#include "common/game/surface/move_maker.h"

#include <algorithm>

namespace sprouts::surface {

void MoveMaker::begin(const FlatPosition& position) {
  position_ = &position;
  position.find_partners(partners_, scratch_);
  new_spot_ = position.unused_name();
  shapes_.resize(position.boundaries.size());
  for (const FlatPosition::Region& region : position.regions) {
    for (std::size_t b = region.begin; b < region.end; ++b) {
      shapes_[b] = b > region.begin && same_shape(b - 1, b) ? shapes_[b - 1] : b;
    }
  }
}

bool MoveMaker::same_shape(std::size_t a, std::size_t b) const {
  const FlatPosition::Boundary first = position_->boundaries[a];
  const FlatPosition::Boundary second = position_->boundaries[b];
  if (first.size() != second.size()) return false;
  for (std::size_t step = 0; step < first.size(); ++step) {
    const std::size_t x = first.begin + step;
    const std::size_t y = second.begin + step;
    if (!is_name(position_->corners[x])) {
      if (position_->corners[x] != position_->corners[y]) return false;
    } else if (partners_[x] < first.begin || partners_[x] >= first.end ||
               partners_[x] + second.begin != partners_[y] + first.begin) {
      return false;
    }
  }
  return true;
}

void MoveMaker::visit_all(const FlatPosition& position, const Visit& visit) {
  begin(position);
  for (std::size_t b = 0; b < position.boundaries.size(); ++b) visit_boundary(b, visit);
}

void MoveMaker::visit_boundary(std::size_t boundary, const Visit& visit) {
  if (shapes_[boundary] != boundary) return;
  visit_ = &visit;
  region_ = 0;
  while (position_->regions[region_].end <= boundary) ++region_;
  list_cuts(position_->regions[region_].genus, cuts_);
  const auto [begin, end] = position_->boundaries[boundary];
  for (std::size_t other = boundary; other < position_->regions[region_].end; ++other) {
    if (other > boundary + 1 && shapes_[other] != other) continue;
    list_bystanders(boundary, other);
    for (std::size_t from = begin; from < end; ++from) {
      const std::size_t first = other == boundary ? from : position_->boundaries[other].begin;
      for (std::size_t to = first; to < position_->boundaries[other].end; ++to) {
        if (!choose_ends(from, to)) continue;
        if (other == boundary) {
          cut(boundary, from, to);
        } else {
          join(boundary, other, from, to);
        }
      }
    }
  }
}

void MoveMaker::list_bystanders(std::size_t first, std::size_t second) {
  bystanders_.clear();
  const FlatPosition::Region& region = position_->regions[region_];
  for (std::size_t b = region.begin; b < region.end; ++b) {
    if (b != first && b != second) bystanders_.push_back(b);
  }
  placements_.resize(bystanders_.size());
}

bool MoveMaker::choose_ends(std::size_t from, std::size_t to) {
  from_ = position_->corners[from];
  to_ = position_->corners[to];
  return from == to ? from_ < 2 : partners_[from] != to;
}

// The corners strictly between two, going forward; all the others if the two are one.
void MoveMaker::append_arc(Boundary& arc, std::size_t boundary, std::size_t from,
                           std::size_t to) const {
  const auto [begin, end] = position_->boundaries[boundary];
  for (std::size_t corner = from + 1;; ++corner) {
    if (corner == end) corner = begin;
    if (corner == to) return;
    arc.push_back(position_->corners[corner]);
  }
}

// The walk around a boundary from one side of a new line at `corner` to the other.
void MoveMaker::append_opened(Boundary& arc, std::size_t boundary, std::size_t corner,
                              Spot name) const {
  const Spot spot = position_->corners[corner];
  if (spot == 0) arc.push_back(1);
  if (spot == 1) arc.push_back(name);
  append_arc(arc, boundary, corner, corner);
  if (spot == 1) arc.push_back(name);
}

void MoveMaker::join(std::size_t first, std::size_t second, std::size_t from, std::size_t to) {
  first_arc_.clear();
  second_arc_.clear();
  append_opened(first_arc_, first, from, new_spot_ + 1);
  first_arc_.push_back(new_spot_);
  const auto middle = static_cast<std::ptrdiff_t>(first_arc_.size());
  append_opened(first_arc_, second, to, new_spot_ + 2);
  first_arc_.push_back(new_spot_);
  const int genus = position_->regions[region_].genus;
  emit_all(genus, 0, false);
  if (genus < 0 && position_->boundaries[second].size() > 2) {
    std::reverse(first_arc_.begin() + middle, first_arc_.end() - 1);
    emit_all(genus, 0, false);
  }
}

void MoveMaker::cut(std::size_t boundary, std::size_t from, std::size_t to) {
  const bool loop = from == to;
  const Spot from_after = from_ == (loop ? 0 : 1) ? new_spot_ + 1 : kDead;
  const Spot to_after = !loop && to_ == 1 ? new_spot_ + 2 : kDead;
  for (const auto [kind, genus, second_genus] : cuts_) {
    first_arc_.assign(1, from_after);
    if (!loop) append_arc(first_arc_, boundary, from, to);
    first_arc_.insert(first_arc_.end(), {to_after, new_spot_});
    second_arc_.assign(1, to_after);
    append_arc(second_arc_, boundary, to, from);
    second_arc_.push_back(from_after);
    if (kind == Cut::Kind::kTwistedHandle || kind == Cut::Kind::kCrosscap) {
      std::reverse(second_arc_.begin(), second_arc_.end());
    }
    second_arc_.push_back(new_spot_);
    if (kind == Cut::Kind::kCrosscap) {
      first_arc_.insert(first_arc_.end(), second_arc_.begin(), second_arc_.end());
      second_arc_.clear();
    }
    emit_all(genus, second_genus, kind == Cut::Kind::kSeparating);
  }
}

void MoveMaker::emit_all(int first_genus, int second_genus, bool separated) {
  first_genus_ = first_genus;
  second_genus_ = second_genus;
  separated_ = separated;
  place(0);
}

// Equal boundaries take their placements in rising order, so each choice of counts comes once.
void MoveMaker::place(std::size_t index) {
  if (index == bystanders_.size()) {
    emit();
    return;
  }
  const std::size_t boundary = bystanders_[index];
  const bool repeat = index > 0 && shapes_[bystanders_[index - 1]] == shapes_[boundary];
  const bool may_turn =
      position_->regions[region_].genus < 0 && position_->boundaries[boundary].size() > 2;
  for (int placement = repeat ? placements_[index - 1] : int{kFirst};
       placement < (separated_ ? kPlacements : kSecond); ++placement) {
    if (placement == kFirstReversed && !(may_turn && first_genus_ >= 0)) continue;
    if (placement == kSecondReversed && !(may_turn && second_genus_ >= 0)) continue;
    placements_[index] = placement;
    place(index + 1);
  }
}

void MoveMaker::add_boundary(std::span<const Spot> walk, bool reversed) {
  for (std::size_t step = 0; step < walk.size(); ++step) {
    const Spot spot = walk[reversed ? walk.size() - 1 - step : step];
    child_.corners.push_back(is_name(spot) && (spot == from_ || spot == to_) ? kDead : spot);
  }
  child_.end_boundary();
}

void MoveMaker::emit() {
  const auto add_bystanders = [&](Placement plain, Placement reversed) {
    for (std::size_t index = 0; index < bystanders_.size(); ++index) {
      if (placements_[index] != plain && placements_[index] != reversed) continue;
      add_boundary(position_->walk(bystanders_[index]), placements_[index] == reversed);
    }
  };
  child_.clear();
  add_boundary(first_arc_, false);
  add_bystanders(kFirst, kFirstReversed);
  if (separated_) child_.end_region(first_genus_);
  add_boundary(second_arc_, false);
  add_bystanders(kSecond, kSecondReversed);
  child_.end_region(separated_ ? second_genus_ : first_genus_);
  for (std::size_t r = 0; r < position_->regions.size(); ++r) {
    if (r == region_) continue;
    const FlatPosition::Region& region = position_->regions[r];
    for (std::size_t b = region.begin; b < region.end; ++b) add_boundary(position_->walk(b), false);
    child_.end_region(region.genus);
  }
  (*visit_)(child_, from_, to_);
}

}  // namespace sprouts::surface
