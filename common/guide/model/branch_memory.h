// What the network remembers of single branches. Features describe a branch by its parts, which
// carries over to new ones but blurs each. The few that recur most get a row of their own as well.
//
// Each slot has a tag, so a branch without a row gets nothing, and not another's.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "common/game/plane/scramble.h"
#include "common/guide/model/region_tree.h"

namespace sprouts::plane {

inline constexpr std::size_t kMemoryWidth = 32;
template <typename Number>
using MemoryRow = std::array<Number, kMemoryWidth>;
// Bytes, so that a model's file can be read where it lies. An empty slot has a row of zeros.
using MemoryTag = std::array<std::uint8_t, 2>;

inline std::size_t memory_slot(std::uint64_t name, std::size_t slots) {
  return (name >> 32) * slots >> 32;
}
inline MemoryTag memory_tag(std::uint64_t name) {
  return {static_cast<std::uint8_t>(name), static_cast<std::uint8_t>(name >> 8)};
}

template <typename Number>
struct MemoryView {
  std::span<const MemoryTag> tags;
  const MemoryRow<Number>* rows = nullptr;

  // It must have slots.
  const MemoryRow<Number>* find(std::uint64_t name) const {
    const std::size_t slot = memory_slot(name, tags.size());
    return tags[slot] == memory_tag(name) ? &rows[slot] : nullptr;
  }
};

// In floats, for training.
struct BranchMemory {
  std::vector<MemoryTag> tags;
  std::vector<MemoryRow<float>> rows;

  MemoryView<float> view() const { return {tags, rows.data()}; }
  // Every name keeps its row.
  void double_slots() {
    tags.resize(2 * tags.size());
    rows.resize(tags.size());
    for (std::size_t slot = tags.size(); slot-- > 0;) {
      tags[slot] = tags[slot / 2];
      rows[slot] = rows[slot / 2];
    }
  }
};

// A file and the search have each weight in one byte, in these parts of one.
inline constexpr int kMemorySteps = 64;

// The names under which a branch may be remembered. Larger ones hardly recur.
template <typename Visit>
void for_names_of(const Branch& branch, Visit visit) {
  constexpr std::uint32_t kMostTouchedLives = 16;
  if (branch.lives - 3 * branch.all_zeros > kMostTouchedLives) return;
  visit(scramble(branch.family));
  if (branch.all_zeros > 0) visit(scramble(branch.hash));
}

// Of a region together with the region of one of its children.
inline std::uint64_t name_of_joint(const Branch& parent, const Branch& child) {
  return scramble(scramble(region_family(parent) + child.from_parent) +
                  scramble(~region_family(child) + child.to_parent));
}

}  // namespace sprouts::plane
