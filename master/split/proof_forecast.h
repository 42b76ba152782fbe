// A guess at the top of a position's proof: the claims that it is likely to need, largest first, as
// the model sees them and as far as the store leaves them open. It proves nothing.
#pragma once

#include "master/inspect/search_tree.h"

namespace sprouts {

struct Claim {
  Sum sum;  // Its lands are open.
  bool loses = false;
  double size = 1;  // The model's guess in expansions, within that of the claim above.
  bool expanded = false;
  // Whether its needs rest on a guess, of a reply or a nimber, that no search has backed.
  bool is_bet = false;
  std::vector<std::size_t> needs = {};  // Once it is expanded.
};

// The first claim is the target's. No claim needs itself, by any path. It follows the target's
// steering, and else takes a reply that the search in `tree` has put its effort into. It expands
// `budget` claims at most.
std::vector<Claim> forecast_proof(StoreView& view, const std::string& target,
                                  const SearchTree& tree, std::size_t budget);

}  // namespace sprouts
