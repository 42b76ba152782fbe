#include "common/game/plane/move_lister.h"

#include <algorithm>
#include <cstring>

#include "common/base/failure.h"
#include "common/host/work_guard.h"

namespace sprouts::plane {
namespace {

// Far beyond any position that size_limit.h admits. Below them, a WorkGuard watches the memory.
constexpr std::uint64_t kMaxDivisions = std::uint64_t{1} << 24;
constexpr std::uint64_t kMaxSeen = std::uint64_t{1} << 31;
constexpr Corner kUntouched = 0;
constexpr std::size_t kAddressUnits = sizeof(std::uintptr_t) / sizeof(char16_t);

[[noreturn]] void refuse_too_many_moves() {
  throw Failure(ExitCode::kBadInput, "the search has met a region with too many moves to list");
}

}  // namespace

void MoveLister::load(const Shape& shape) {
  shape_ = &shape;
  first_new_label_ = tracing_.read(shape.code_view());
  ends_.clear();
  const std::size_t boundaries = tracing_.boundary_count();
  for (std::size_t boundary = 0; boundary < boundaries; ++boundary) {
    std::size_t index = 0;
    for (const Corner corner : tracing_.boundary(boundary)) {
      ends_.push_back({boundary, index++, corner});
    }
  }
  ends_.push_back({boundaries, 0, kUntouched});
  ends_.push_back({boundaries + 1, 0, kUntouched});
}

std::span<ShapeMove> MoveLister::list(const Shape& shape, bool has_zeros) {
  load(shape);
  has_zeros_ = has_zeros;
  moves_.clear();
  seen_.clear();
  const std::size_t corners = tracing_.corners().size();
  const std::size_t usable = corners + (has_zeros ? 1 : 0);
  for (std::size_t first = 0; first < usable; ++first) {
    for (std::size_t second = first; second < usable; ++second) {
      const End from = ends_[first];
      const End to = ends_[second];
      if (from.boundary != to.boundary) {
        list_merge(from, to);
      } else if (first == second ? from.corner <= kTwoLives
                                 : from.corner < kFirstLabel || from.corner != to.corner) {
        list_cuts(from, to);
      }
    }
  }
  if (has_zeros) list_merge(ends_[corners], ends_[corners + 1]);
  return catalog_.arena().copy(moves_);
}

ShapeMove MoveLister::begin_move(End from, End to) {
  ShapeMove move;
  const std::size_t boundaries = tracing_.boundary_count();
  for (std::size_t i = 0; i < 2; ++i) {
    const End end = i == 0 ? from : to;
    dead_[i] = end.corner >= kFirstLabel ? end.corner : kUntouched;
    if (end.corner >= kFirstLabel && end.corner < kFirstLabel + shape_->ports) {
      move.used_ports[i] = end.corner - kFirstLabel;
    }
    const bool untouched = end.corner == kUntouched;
    move.corners[i] =
        static_cast<std::uint16_t>(untouched ? tracing_.corners().size() + end.boundary - boundaries
                                             : tracing_.begin_of(end.boundary) + end.index);
    if (untouched && (i == 0 || from.boundary != to.boundary)) ++move.used_zeros;
  }
  return move;
}

// Adds the live ones among `count` corners that follow the corner `after`.
void MoveLister::add_walk(Tracing& side, std::size_t boundary, std::size_t after,
                          std::size_t count) const {
  const std::span<const Corner> corners = tracing_.boundary(boundary);
  for (std::size_t step = 0, index = after; step < count; ++step) {
    if (++index >= corners.size()) index = 0;
    if (corners[index] != dead_[0] && corners[index] != dead_[1]) side.add(corners[index]);
  }
}

// x P and y Q become  x P x n y Q y n,  where n is the new spot.
void MoveLister::list_merge(End from, End to) {
  const ShapeMove move = begin_move(from, to);
  Tracing& side = sides_[0];
  side.clear();
  Corner label = first_new_label_;
  const Corner new_spot = label++;
  for (const End end : {from, to}) {
    if (end.corner == kUntouched) {
      side.add(kTwoLives);
    } else {
      if (end.corner == kTwoLives) side.add(label);
      add_walk(side, end.boundary, end.index, tracing_.boundary(end.boundary).size() - 1);
      if (end.corner == kTwoLives) side.add(label++);
    }
    side.add(new_spot);
  }
  side.end_boundary();
  for (std::size_t other = 0; other < tracing_.boundary_count(); ++other) {
    if (other == from.boundary || other == to.boundary) continue;
    for (const Corner corner : tracing_.boundary(other)) side.add(corner);
    side.end_boundary();
  }
  keep_if_new(move, 1);
}

// Equal boundaries without ports are neighbours in a shape, and only their number on a side counts.
std::uint64_t MoveLister::group_other_boundaries(std::size_t cut) {
  const auto interchangeable = [&](std::size_t left, std::size_t right) {
    const std::span<const Corner> a = tracing_.boundary(left);
    const std::span<const Corner> b = tracing_.boundary(right);
    const Corner first_pair = kFirstLabel + shape_->ports;
    int shift = 0;  // The pairs of equal boundaries are numbered alike, but for a shift.
    return std::ranges::equal(a, b, [&](Corner x, Corner y) {
      if (x < first_pair || y < first_pair) return x == y;
      if (shift == 0) shift = y - x;
      return y - x == shift;
    });
  };
  others_.clear();
  for (std::size_t other = 0; other < tracing_.boundary_count(); ++other) {
    if (other == cut) continue;
    if (!others_.empty() && others_.back().first + others_.back().count == other &&
        interchangeable(other - 1, other)) {
      ++others_.back().count;
    } else {
      others_.push_back({other, 1});
    }
  }
  std::uint64_t divisions = 1;
  for (const EqualBoundaries group : others_) {
    divisions *= group.count + 1;
    if (divisions > kMaxDivisions) refuse_too_many_moves();
  }
  return divisions;
}

// A division's digits say how many of each group go to the first side.
template <typename Visit>
void MoveLister::divide(std::uint32_t division, Visit visit) const {
  std::size_t digits = division;
  for (const EqualBoundaries group : others_) {
    const std::size_t on_first_side = digits % (group.count + 1);
    digits /= group.count + 1;
    for (std::size_t i = 0; i < group.count; ++i) visit(group.first + i, i < on_first_side ? 0 : 1);
  }
}

// x P y Q becomes  x P y n  on the first side and  y Q x n  on the second.
void MoveLister::list_cuts(End from, End to) {
  ShapeMove move = begin_move(from, to);
  const bool loop = from.index == to.index;
  const Corner new_spot = first_new_label_;
  const auto add_end = [&](Tracing& side, End end) {
    if (!loop && end.corner == kTwoLives) side.add(new_spot + (end.index == from.index ? 1 : 2));
  };
  const std::uint64_t divisions = group_other_boundaries(from.boundary);
  for (move.division = 0; move.division < divisions; ++move.division) {
    for (std::size_t index = 0; index < 2; ++index) {
      Tracing& side = sides_[index];
      side.clear();
      if (from.corner == kUntouched) {
        side.add(new_spot + 1);
      } else {
        const std::size_t between = loop ? 0 : to.index - from.index - 1;
        const std::size_t around = tracing_.boundary(from.boundary).size() - (loop ? 1 : 2);
        const End start = index == 0 ? from : to;
        add_end(side, start);
        add_walk(side, from.boundary, start.index, index == 0 ? between : around - between);
        add_end(side, index == 0 ? to : from);
      }
      side.add(new_spot);
      side.end_boundary();
    }
    divide(move.division, [&](std::size_t other, std::size_t side) {
      for (const Corner corner : tracing_.boundary(other)) sides_[side].add(corner);
      sides_[side].end_boundary();
    });
    keep_if_new(move, 2);
  }
}

std::vector<int> MoveLister::first_side_boundaries(const Shape& shape, const ShapeMove& move) {
  load(shape);
  group_other_boundaries(ends_[move.corners[0]].boundary);
  std::vector<int> boundaries;
  divide(move.division, [&](std::size_t other, std::size_t side) {
    if (side == 0) boundaries.push_back(static_cast<int>(other));
  });
  return boundaries;
}

// Spells one side under its least symmetry, naming new edges in the order met.
char16_t* MoveLister::write_least_order(std::size_t side, const Shape& shape, char16_t* next) {
  const auto name = [&](Port port) -> std::size_t {
    const Port source = sources_[side][port];
    if (source < shape_->ports) return source;
    return shape_->ports + (std::ranges::find(new_edges_, source) - new_edges_.begin());
  };
  const Port* least = shape.symmetries;
  for (std::size_t index = 1; index < shape.symmetry_count; ++index) {
    const Port* order = shape.symmetries + index * shape.ports;
    if (std::ranges::lexicographical_compare(order, order + shape.ports, least, least + shape.ports,
                                             {}, name, name)) {
      least = order;
    }
  }
  // The catalog holds each shape once, so its address names it.
  const auto address = reinterpret_cast<std::uintptr_t>(&shape);
  std::memcpy(next, &address, sizeof address);
  next += kAddressUnits;
  for (Port place = 0; place < shape.ports; ++place) {
    const Port port = least == shape.symmetries ? place : least[place];
    const std::size_t named = name(port);
    if (named == shape_->ports + new_edges_.size()) new_edges_.push_back(sources_[side][port]);
    *next++ = static_cast<char16_t>(named);
  }
  return next;
}

// Equal for moves that give the same child. Its length comes first, so that none begins with
// another.
std::u16string_view MoveLister::signature_of(const ShapeMove& move, std::size_t side_count) {
  std::size_t size = 2;
  for (std::size_t side = 0; side < side_count; ++side)
    size += kAddressUnits + move.sides[side].shape->ports;
  if (signatures_.size() < 2 * size) signatures_.resize(2 * size);
  const auto write = [&](std::size_t first) {
    char16_t* const begin = &signatures_[first * size];
    char16_t* next = begin;
    new_edges_.clear();
    *next++ = static_cast<char16_t>(size);
    *next++ = move.used_zeros;
    for (std::size_t step = 0; step < side_count; ++step)
      next = write_least_order(first ^ step, *move.sides[first ^ step].shape, next);
    return std::u16string_view(begin, size);
  };
  if (side_count == 1) return write(0);
  const Shape& one = *move.sides[0].shape;
  const Shape& other = *move.sides[1].shape;
  // Not by their addresses: a few equal moves escape, and which ones depends on this order.
  if (&one != &other) {
    return write(std::pair(one.code_size, one.code_view()) <
                         std::pair(other.code_size, other.code_view())
                     ? 0
                     : 1);
  }
  const std::u16string_view as_given = write(0);
  return std::min(as_given, write(1));
}

// A side with the new spot alone is dead, and on the other side that spot is a `2`. Returns how
// many sides are left.
std::size_t MoveLister::drop_dead_side() {
  if (sides_[0].corners().size() == 1) std::swap(sides_[0], sides_[1]);
  if (sides_[1].corners().size() > 1) return 2;
  sides_[0].replace(first_new_label_, kOneLife);
  return 1;
}

void MoveLister::keep_if_new(ShapeMove move, std::size_t side_count) {
  // Spelling a boundary compares its rotations.
  const std::size_t corners = tracing_.corners().size();
  WorkGuard::note_work(100 + corners * corners, moves_.size());
  move.splits = side_count == 2;
  if (move.splits && !has_zeros_) side_count = drop_dead_side();
  for (std::size_t side = 0; side < side_count; ++side) {
    const Shape& result = catalog_.intern(sides_[side]);
    move.sides[side].shape = !has_zeros_ && result.bare != nullptr ? result.bare : &result;
    sources_[side] = catalog_.sources();
  }
  const std::u16string_view signature = signature_of(move, side_count);

  const auto slot_of = [&](std::u16string_view text) -> std::uint32_t& {
    for (std::size_t index = std::hash<std::u16string_view>()(text);; ++index) {
      std::uint32_t& slot = seen_index_[index & (seen_index_.size() - 1)];
      if (slot == 0 || std::u16string_view(seen_).substr(slot - 1).starts_with(text)) return slot;
    }
  };
  if (moves_.empty() || moves_.size() * 2 > seen_index_.size()) {
    seen_index_.assign(moves_.empty() ? 256 : seen_index_.size() * 4, 0);
    for (std::uint32_t at = 0; at < seen_.size(); at += seen_[at]) {
      slot_of({&seen_[at], seen_[at]}) = at + 1;
    }
  }
  std::uint32_t& slot = slot_of(signature);
  if (slot != 0) return;
  if (seen_.size() >= kMaxSeen) refuse_too_many_moves();
  slot = static_cast<std::uint32_t>(seen_.size() + 1);
  seen_.append(signature);

  move.new_edges = static_cast<std::uint16_t>(new_edges_.size());
  for (std::size_t side = 0; side < side_count; ++side) {
    for (Port& source : sources_[side]) {
      if (source < shape_->ports) continue;
      source = static_cast<Port>(shape_->ports +
                                 (std::ranges::find(new_edges_, source) - new_edges_.begin()));
    }
    move.sides[side].sources = catalog_.keep_sources(sources_[side]);
  }
  moves_.push_back(move);
}

}  // namespace sprouts::plane
