// Narrows down which connected groups of a position's regions may be the left side of a lemma.
#pragma once

#include <functional>

#include "common/checker/hint_finder/hash.h"
#include "common/checker/hint_finder/land_splitter.h"

namespace sprouts::checker {

// Of a simplified position. The same for every spelling of the region, and for a name in place of a
// connector.
Hash shape_of(const Position& position, int region, int untouched);
inline Hash shape_of(const Position& position, int region) {
  return shape_of(position, region, position.untouched(region));
}

class GroupFilter {
 public:
  static constexpr int kMaxRegions = 8;

  // Returns the signature under which a GroupFinder will offer the spellings of this left side.
  Hash add(const Position& left);
  bool empty() const { return empty_; }

 private:
  friend class GroupFinder;
  static constexpr int kBits = 20;

  static std::size_t slot(Hash shape) { return mix(shape) >> (64 - kBits); }

  // Shapes that some regions of a left side may have, and signatures of whole left sides.
  std::vector<bool> parts_ = std::vector<bool>(std::size_t{1} << kBits);
  std::vector<bool> wholes_ = parts_;
  bool empty_ = true;
};

class GroupFinder {
 public:
  using Visit = std::function<bool(const Regions& group, Hash signature)>;

  // Visits groups of these regions of a simplified position, smaller ones first. Stops and returns
  // false as soon as `visit` does.
  bool for_each(const GroupFilter& filter, const Position& position, std::span<const int> regions,
                const Visit& visit);

 private:
  using Members = std::uint64_t;  // A bit for each entry of candidates_.
  struct Candidate {
    int region;
    Hash shape;
  };
  struct Group {
    Members members;
    Members neighbours;
    Members barred;  // Groups that add one of these are reached another way.
    Hash shape;
    int links;
  };

  void find_candidates(const Position& position, std::span<const int> regions);
  void extend(const Position& position, Group group, int candidate);

  const GroupFilter* filter_ = nullptr;
  std::vector<Candidate> candidates_;
  std::vector<Members> holders_;  // For each name.
  std::vector<Group> groups_;
  Regions chosen_;
};

}  // namespace sprouts::checker
