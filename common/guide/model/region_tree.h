// A land's regions as a tree, rooted at the one with the most untouched spots. What hangs from a
// region acts on the rest through a few shared spots only, and the same branches recur in millions
// of lands.
#pragma once

#include <vector>

#include "common/game/plane/region_graph.h"
#include "common/game/plane/scramble.h"

namespace sprouts::plane {

// A bit for each port. Beyond 64 they share bits, which can only blur a guess.
using PortSet = std::uint64_t;

// A region with all that hangs from it.
struct Branch {
  const Shape* shape = nullptr;
  std::uint32_t zeros = 0;
  std::uint32_t lives = 0;  // Of all its regions, with the spots to the parent counted once.
  std::uint32_t parent = 0;
  std::uint32_t node = 0;
  PortSet to_parent = 0;
  PortSet from_parent = 0;      // Of the parent's ports.
  PortSet in_cycles = 0;        // These lead neither to the parent nor to a child.
  std::uint64_t hash = 0;       // Of all that a network can see of it.
  std::uint64_t family = 0;     // The same, with its regions taken by their families.
  std::uint32_t all_zeros = 0;  // Of all its regions.
};

// From a few untouched spots on, a region plays much as it does with three more.
inline std::uint64_t region_family(const Branch& branch) {
  constexpr std::uint32_t kFewZeros = 3;
  return scramble(branch.shape->hash +
                  (branch.zeros < kFewZeros ? branch.zeros : kFewZeros + branch.zeros % 3));
}

class RegionTree {
 public:
  // The graph must be linked, and one land.
  void span(const RegionGraph& land) {
    clear();
    attach(land);
    finish();
  }
  // The same for several lands, from the branches of each. The later ones hang from the root by no
  // spot, and its hash leaves them out.
  void clear() { branches_.clear(); }
  void graft(std::span<const Branch> land);
  // A parent stands before its children.
  std::span<const Branch> branches() const { return branches_; }

 private:
  void attach(const RegionGraph& land);
  void finish();

  std::vector<Branch> branches_;
  std::array<std::uint16_t, kMaxNodes> branch_of_;
};

}  // namespace sprouts::plane
