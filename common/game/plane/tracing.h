// One region's corners, spelled out. Shapes are made and cut in this form.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "common/game/plane/shape.h"

namespace sprouts::plane {

// 1 and 2 are spots as in the notation. From kFirstLabel up, a label names a one-life spot: a pair
// if it occurs twice, and otherwise the port with source `label - kFirstLabel`.
using Corner = std::uint16_t;
inline constexpr Corner kFirstLabel = 3;

class Tracing {
 public:
  void clear() {
    corners_.clear();
    ends_.clear();
  }
  void add(Corner corner) { corners_.push_back(corner); }
  void replace(Corner old_corner, Corner new_corner) {
    std::ranges::replace(corners_, old_corner, new_corner);
  }
  // An empty boundary is dropped.
  void end_boundary() {
    if (corners_.size() > begin_of(ends_.size())) ends_.push_back(corners_.size());
  }

  std::size_t boundary_count() const { return ends_.size(); }
  std::size_t begin_of(std::size_t boundary) const { return boundary ? ends_[boundary - 1] : 0; }
  std::span<const Corner> boundary(std::size_t index) const {
    return corners().subspan(begin_of(index), ends_[index] - begin_of(index));
  }
  std::span<const Corner> corners() const { return corners_; }

  // Spells a code. Port i gets label kFirstLabel + i, and pairs the labels after those, of which
  // the first unused one is returned. Throws Failure if the code is malformed.
  Corner read(std::string_view code);

 private:
  std::vector<Corner> corners_;
  std::vector<std::size_t> ends_;
  std::vector<Corner> open_pairs_;
};

[[noreturn]] void refuse_malformed_key();

}  // namespace sprouts::plane
