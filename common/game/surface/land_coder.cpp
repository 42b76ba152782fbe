#include "common/game/surface/land_coder.h"

#include <algorithm>
#include <numeric>

namespace sprouts::surface {
namespace {

constexpr int kRefinements = 2;

std::uint64_t mix(std::uint64_t value) {
  value = (value ^ (value >> 29U) ^ 0x2545F4914F6CDD1DULL) * 0x9E3779B97F4A7C15ULL;
  return value ^ (value >> 32U);
}

}  // namespace

std::span<const std::string_view> LandCoder::lands(const FlatPosition& position) {
  flat_ = &simplifier_.simplify(position);
  flat_->find_partners(partners_, region_of_);
  colour_corners();
  by_colour_.resize(flat_->regions.size());
  std::iota(by_colour_.begin(), by_colour_.end(), std::size_t{0});
  std::sort(by_colour_.begin(), by_colour_.end(), [&](std::size_t a, std::size_t b) {
    return std::pair(region_colours_[a], a) < std::pair(region_colours_[b], b);
  });
  queued_.assign(flat_->regions.size(), 0);
  bytes_.clear();
  land_ends_.clear();
  for (const std::size_t region : by_colour_) {
    if (queued_[region] == 0) write_land(region);
  }
  lands_.clear();
  std::size_t begin = 0;
  for (const std::size_t end : land_ends_) {
    lands_.emplace_back(bytes_.data() + begin, end - begin);
    begin = end;
  }
  std::sort(lands_.begin(), lands_.end());
  return lands_;
}

const std::string& LandCoder::whole(const FlatPosition& position) {
  whole_.clear();
  for (const std::string_view land : lands(position)) whole_ += land;
  return whole_;
}

// A colour depends on the corner's land alone, and not on how that land was written.
void LandCoder::colour_corners() {
  const std::size_t count = flat_->corners.size();
  region_of_.resize(count);
  colours_.resize(count);
  contexts_.resize(count);
  written_.resize(count);
  region_colours_.assign(flat_->regions.size(), 0);
  bool linked = false;
  for (std::size_t r = 0; r < flat_->regions.size(); ++r) {
    for (std::size_t b = flat_->regions[r].begin; b < flat_->regions[r].end; ++b) {
      const auto [begin, end] = flat_->boundaries[b];
      for (std::size_t corner = begin; corner < end; ++corner) {
        const Spot spot = flat_->corners[corner];
        const std::size_t partner = partners_[corner];
        region_of_[corner] = r;
        written_[corner] = is_name(spot) ? kDead : spot;
        std::size_t colour = static_cast<std::size_t>(std::min(spot, kFirstInnerName));
        if (partner < begin || partner >= end) {
          linked = true;
        } else {
          const std::size_t gap = std::max(corner, partner) - std::min(corner, partner);
          colour += std::min(gap, end - begin - gap);
        }
        colours_[corner] = mix(colour);
      }
    }
  }
  for (int round = 0; linked && round < kRefinements; ++round) refine_colours();
}

void LandCoder::refine_colours() {
  for (std::size_t r = 0; r < flat_->regions.size(); ++r) {
    auto region_colour = static_cast<std::uint64_t>(flat_->regions[r].genus);
    for (std::size_t b = flat_->regions[r].begin; b < flat_->regions[r].end; ++b) {
      const auto [begin, end] = flat_->boundaries[b];
      std::uint64_t sum = 0;
      for (std::size_t corner = begin; corner < end; ++corner) {
        const std::uint64_t before = colours_[corner == begin ? end - 1 : corner - 1];
        const std::uint64_t after = colours_[corner + 1 == end ? begin : corner + 1];
        contexts_[corner] = mix(5 * colours_[corner] + before + after);
        sum += contexts_[corner];
      }
      sum = mix(sum);
      for (std::size_t corner = begin; corner < end; ++corner) contexts_[corner] += sum;
      region_colour += sum;
    }
    region_colours_[r] = mix(region_colour);
  }
  for (std::size_t corner = 0; corner < colours_.size(); ++corner) {
    const std::size_t partner = partners_[corner];
    colours_[corner] = mix(contexts_[corner] + region_colours_[region_of_[corner]] +
                           3 * (contexts_[partner] ^ region_colours_[region_of_[partner]]));
  }
}

// Spots whose letter is known come first, then pairs by the way to their other end, then the rest.
std::uint64_t LandCoder::rank(const Walk& walk, std::size_t step) const {
  const std::size_t corner = walk.corner(step);
  if (written_[corner] != kDead) return static_cast<std::uint64_t>(written_[corner]);
  const std::size_t partner = partners_[corner];
  if (!walk.holds(partner)) return colours_[corner] | (std::uint64_t{1} << 63U);
  const std::size_t ahead = partner > corner ? partner - corner : partner + walk.size - corner;
  return (std::uint64_t{1} << 32U) + (walk.forward ? ahead : walk.size - ahead);
}

int LandCoder::compare(const Walk& a, const Walk& b) const {
  if (a.size != b.size) return a.size < b.size ? -1 : 1;
  for (std::size_t step = 0; step < a.size; ++step) {
    const std::uint64_t rank_a = rank(a, step);
    const std::uint64_t rank_b = rank(b, step);
    if (rank_a != rank_b) return rank_a < rank_b ? -1 : 1;
  }
  return 0;
}

void LandCoder::arrange(std::span<Walk> walks, bool reflect_each) const {
  for (Walk& best : walks) {
    if (best.size == 1) continue;
    Walk trial = best;
    for (int side = 0; side < (reflect_each ? 2 : 1); ++side) {
      for (trial.start = 0; trial.start < trial.size; ++trial.start) {
        if (compare(trial, best) < 0) best = trial;
      }
      trial.forward = !trial.forward;
    }
  }
  std::sort(walks.begin(), walks.end(), [&](const Walk& a, const Walk& b) {
    const int order = compare(a, b);
    return order != 0 ? order < 0 : a.begin < b.begin;
  });
}

void LandCoder::write_land(std::size_t first_region) {
  next_name_ = kFirstInnerName;
  queue_.assign(1, first_region);
  queued_[first_region] = 1;
  // Writing a region queues its neighbours.
  std::size_t done = 0;
  while (done < queue_.size()) write_region(queue_[done++]);
  code::put_land_end(bytes_);
  land_ends_.push_back(bytes_.size());
}

void LandCoder::write_region(std::size_t region) {
  const auto [begin, end, genus] = flat_->regions[region];
  walks_.clear();
  for (std::size_t b = begin; b < end; ++b) {
    walks_.push_back({flat_->boundaries[b].begin, flat_->boundaries[b].size(), 0, true});
  }
  arrange(walks_, genus < 0);
  if (genus >= 0 && walks_.back().size > 2) {
    mirrored_ = walks_;
    for (Walk& walk : mirrored_) walk.forward = false;
    arrange(mirrored_, false);
    int order = 0;
    for (std::size_t w = 0; w < walks_.size() && order == 0; ++w) {
      order = compare(mirrored_[w], walks_[w]);
    }
    if (order < 0) walks_.swap(mirrored_);
  }
  for (std::size_t w = 0; w < walks_.size(); ++w) {
    bool named_in_later_boundary = false;
    for (std::size_t step = 0; step < walks_[w].size; ++step) {
      const std::size_t corner = walks_[w].corner(step);
      if (written_[corner] == kDead) {
        const std::size_t partner = partners_[corner];
        const std::size_t other = region_of_[partner];
        written_[corner] = written_[partner] = next_name_++;
        if (other == region && !walks_[w].holds(partner)) named_in_later_boundary = true;
        if (queued_[other] == 0) queue_.push_back(other);
        queued_[other] = 1;
      }
      code::put_spot(bytes_, written_[corner]);
    }
    code::put_boundary_end(bytes_);
    if (named_in_later_boundary) arrange(std::span(walks_).subspan(w + 1), genus < 0);
  }
  code::put_region_end(bytes_, genus);
}

}  // namespace sprouts::surface
