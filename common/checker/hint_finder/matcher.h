// Finds the hints that lay a pattern on regions of a target, by trial and error. Colours, which
// are the same for every spelling, leave little to try.
#pragma once

#include <functional>
#include <memory_resource>

#include "common/checker/hint_finder/group_finder.h"

namespace sprouts::checker {

// Of a simplified position. A land has the same colours whatever stands beside it.
class Colouring {
 public:
  Colouring() = default;
  explicit Colouring(std::pmr::memory_resource& memory) : data_(&memory) {}

  void colour(const Position& position);
  // Needed of a pattern: an order of its regions in which each borders an earlier one, if it can.
  void order_regions(const Position& position);

  std::uint32_t shape(int region) const { return data_[region]; }  // Blind to the neighbours.
  std::uint32_t region(int region) const { return data_[regions_ + region]; }
  int ordered(int place) const { return static_cast<int>(data_[2 * regions_ + place]); }
  int untouched(int region) const { return static_cast<int>(data_[3 * regions_ + region]); }
  std::uint32_t spot(Spot spot) const { return data_[4 * regions_ + spot]; }

  Hash hash(std::span<const int> regions) const;
  Hash hash() const;
  void prefetch() const {
    __builtin_prefetch(data_.data());
    __builtin_prefetch(data_.data() + data_.size());
  }

 private:
  int regions_ = 0;
  std::pmr::vector<std::uint32_t> data_;  // In one piece, since every fact keeps its own.
};

struct Coloured {
  const Position& position;
  const Colouring& colours;
};

class Matcher {
 public:
  // The pattern is all of these regions, which share no name with the others.
  bool match_whole(Coloured pattern, Coloured target, std::span<const int> regions);
  // The pattern's connectors may stand for names. Tries every way until `accept` takes one.
  bool match_part(Coloured pattern, Coloured target, std::span<const int> regions,
                  const std::function<bool()>& accept);
  // Of the match that was found last.
  void add_hints(std::vector<int>& hints) const;

 private:
  struct Choice {
    int place;  // A region of the target, or a boundary within one.
    int turn;   // Whether it is mirrored, or its first corner.
  };

  bool start(Coloured pattern, Coloured target, std::span<const int> regions);
  bool place_region(int done);
  bool place_boundary(int done, int r, int b);
  bool bind(std::span<const Spot> from, std::span<const Spot> to, std::size_t at, bool mirrored);
  void unbind(std::size_t kept);

  const Position *pattern_ = nullptr, *target_ = nullptr;
  const Colouring *pattern_colours_ = nullptr, *target_colours_ = nullptr;
  std::span<const int> regions_;
  const std::function<bool()>* accept_ = nullptr;  // Null for a whole match.
  int steps_left_ = 0;
  std::vector<Choice> region_choices_, boundary_choices_;
  std::uint64_t match_ = 0;  // Counts them. What holds this number is taken in the present one.
  std::vector<std::uint64_t> region_taken_, boundary_taken_;
  std::vector<Spot> image_, source_;
  std::vector<Spot> bound_;  // The pattern's spots that have an image, in order.
};

}  // namespace sprouts::checker
