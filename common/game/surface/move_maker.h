// Every move of a position on a compact surface. A curve that joins two boundaries merges them. A
// curve from a boundary to itself makes one of the cuts of cuts.h. Where a region with crosscaps
// leaves an orientable one, the other boundaries may face either way in it.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "common/game/surface/cuts.h"
#include "common/game/surface/flat_position.h"

namespace sprouts::surface {

class MoveMaker {
 public:
  // Gets each child, unsimplified, and the two spots that were joined. Duplicates occur. It must
  // not call back into the same MoveMaker.
  using Visit = std::function<void(const FlatPosition& child, Spot from, Spot to)>;

  // The position must outlive the calls below.
  void begin(const FlatPosition& position);
  // The moves from one boundary to itself and to the later boundaries of its region.
  void visit_boundary(std::size_t boundary, const Visit& visit);
  void visit_all(const FlatPosition& position, const Visit& visit);

 private:
  // Where a boundary that the curve does not touch goes.
  enum Placement : std::uint8_t { kFirst, kFirstReversed, kSecond, kSecondReversed, kPlacements };

  bool same_shape(std::size_t a, std::size_t b) const;
  bool choose_ends(std::size_t from, std::size_t to);
  void append_arc(Boundary& arc, std::size_t boundary, std::size_t from, std::size_t to) const;
  void append_opened(Boundary& arc, std::size_t boundary, std::size_t corner, Spot name) const;
  void join(std::size_t first, std::size_t second, std::size_t from, std::size_t to);
  void cut(std::size_t boundary, std::size_t from, std::size_t to);
  void list_bystanders(std::size_t first, std::size_t second);
  void emit_all(int first_genus, int second_genus, bool separated);
  void place(std::size_t index);
  void add_boundary(std::span<const Spot> walk, bool reversed);
  void emit();

  const FlatPosition* position_ = nullptr;
  const Visit* visit_ = nullptr;
  std::vector<std::size_t> partners_;
  std::vector<std::size_t> scratch_;
  std::vector<std::size_t> shapes_;  // For each boundary, the first of its run of equal ones.
  Spot new_spot_ = 0;

  // The move being made.
  std::size_t region_ = 0;
  std::vector<Cut> cuts_;
  Spot from_ = 0;
  Spot to_ = 0;
  Boundary first_arc_;
  Boundary second_arc_;
  int first_genus_ = 0;
  int second_genus_ = 0;
  bool separated_ = false;
  std::vector<std::size_t> bystanders_;
  std::vector<int> placements_;
  FlatPosition child_;
};

}  // namespace sprouts::surface
