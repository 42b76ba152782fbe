// Lists the distinct moves inside a shape, once, and keeps them with it. The rules of the game
// stand here.
#pragma once

#include <string>
#include <vector>

#include "common/game/plane/shape_catalog.h"

namespace sprouts::plane {

class MoveLister {
 public:
  explicit MoveLister(ShapeCatalog& catalog) : catalog_(catalog) {}

  // A move that splits the region stands for every way to share out the untouched spots.
  std::span<ShapeMove> moves(const Shape& shape, bool has_zeros) {
    std::span<ShapeMove>& cached = shape.moves[has_zeros ? 1 : 0];
    if (cached.data() == nullptr) cached = list(shape, has_zeros);
    return cached;
  }

  // The boundaries of the shape that a splitting move puts on its first side.
  std::vector<int> first_side_boundaries(const Shape& shape, const ShapeMove& move);

 private:
  struct End {
    std::size_t boundary;
    std::size_t index;  // Within the boundary.
    Corner corner;      // 0 for an untouched spot.
  };
  struct EqualBoundaries {
    std::size_t first;
    std::size_t count;
  };

  std::span<ShapeMove> list(const Shape& shape, bool has_zeros);
  void load(const Shape& shape);
  ShapeMove begin_move(End from, End to);
  void list_merge(End from, End to);
  void list_cuts(End from, End to);
  std::uint64_t group_other_boundaries(std::size_t cut);
  template <typename Visit>
  void divide(std::uint32_t division, Visit visit) const;
  void add_walk(Tracing& side, std::size_t boundary, std::size_t after, std::size_t count) const;
  std::size_t drop_dead_side();
  void keep_if_new(ShapeMove move, std::size_t side_count);
  std::u16string_view signature_of(const ShapeMove& move, std::size_t side_count);
  char16_t* write_least_order(std::size_t side, const Shape& shape, char16_t* next);

  ShapeCatalog& catalog_;
  const Shape* shape_ = nullptr;
  bool has_zeros_ = false;
  Tracing tracing_;
  Corner first_new_label_ = 0;
  std::array<Corner, 2> dead_{};
  std::vector<End> ends_;
  std::vector<EqualBoundaries> others_;
  std::array<Tracing, 2> sides_;
  std::array<std::vector<Port>, 2> sources_;
  std::vector<Port> new_edges_;
  std::u16string signatures_;  // Of one move, with each of its sides first.
  std::vector<ShapeMove> moves_;
  // The signatures of moves_, back to back, and an open-addressed index of their offsets.
  std::u16string seen_;
  std::vector<std::uint32_t> seen_index_;
};

}  // namespace sprouts::plane
