// Where the search of a target stands: the record of its effort, joined with the store's facts.
#pragma once

#include "master/inspect/store_view.h"

namespace sprouts {

inline constexpr const char* kStoneMark = "  (stepping stone)";

struct TreeRow {
  std::string name;      // "0*4.AB|0*9.AB + *1". In the first row, the target as it was asked.
  std::string position;  // The same without its heap.
  int heap = 0;
  Sum sum;  // Empty for a list.
  int depth = 0;
  std::uint64_t expansions = 0;  // Sampled, but for the target's.
  std::uint64_t children = 0;
  std::uint64_t settled = 0;  // The children that are refuted.
  Outcome outcome = Outcome::kUnknown;
  bool looks_lost = false;  // While it is open.
  bool on_line = false;     // Whether the search is at work below it now.
  bool is_stone = false;    // A smaller start that is solved first, and no move of the target.

  // "win", "looks lost" and so on, for the player to move.
  const char* verdict() const;
};

// Depth first, and the costlier of two siblings first. The first row is the target.
using SearchTree = std::vector<TreeRow>;

// Has the present line, and up to `costliest` other rows with a hundredth of the effort or more.
SearchTree read_search_tree(StoreView& view, const std::string& target, std::size_t costliest = 30);

std::string tree_text(const SearchTree& tree);

}  // namespace sprouts
