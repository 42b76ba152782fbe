// A child as a proof-number search sees it. All of this only orders the search.
#pragma once

#include <algorithm>

#include "common/facts/couple.h"
#include "common/guide/search_constants.h"

namespace sprouts {

// A child that is still open, seen through the couple to work on next.
struct Option {
  KeyView land;  // Valid until the Expansion is refilled or destroyed.
  Fingerprint fingerprint;
  Nimber heap = 0;
  // If false, the couple is the child. If true, the child is a sum and the couple is one step in
  // finding the nimber of one of its lands; either outcome is progress.
  bool in_sum = false;
  // If true, the couple is only an analogue of the child. It adds nothing to the parent's numbers,
  // and its doubt alone says whether it goes before all others or after them.
  bool question = false;
  bool looked_up = false;  // Whether `initial` allows for what the tables had of the couple.
  ProofNumbers initial;    // Of the couple: a first guess, until remember() is told better.
  float doubt = 1;         // Scales `lose` by how unlikely it is to be the reply.
  float appeal = 1;        // How much likelier than most it is to be the reply. It guides helpers.
  float step_share = 1;    // For a sum: its work on the couple, as a part of the couple's `lose`.
  ProofNumbers rest;       // For a sum: the work left once this step is done.

  // The child's numbers, given the couple's.
  ProofNumbers child_numbers(ProofNumbers couple) const {
    if (question) return {0, doubt};
    if (!in_sum) return {couple.win, couple.lose * doubt};
    return {rest.win + step_share * couple.lose, (rest.lose + step_share * couple.lose) * doubt};
  }
  // The couple's numbers at which the child's reach these limits.
  ProofNumbers couple_limits(ProofNumbers child) const {
    if (question) return {kNoLimit, kNoLimit};
    if (!in_sum) return {child.win, child.lose / doubt};
    return {kNoLimit, std::min(child.lose / doubt - rest.lose, child.win - rest.win) / step_share};
  }
};

// Accumulates the numbers of a couple from those of its open children.
class NumberSum {
 public:
  static constexpr float kLargest = 1e18F;

  void add(const Option& option, ProofNumbers child) {
    if (option.question) return;
    cheapest_loss_ = std::min(cheapest_loss_, child.lose);
    hardest_win_ = std::max(hardest_win_, child.win);
    all_wins_ += child.win;
  }
  // `other_wins` is the work of refuting children that were not added.
  ProofNumbers total(float other_wins = 0) const {
    return {
        cheapest_loss_,
        std::min(kLargest, hardest_win_ + kSiblingShare * (all_wins_ - hardest_win_ + other_wins))};
  }

 private:
  float cheapest_loss_ = kLargest;
  float hardest_win_ = 0;
  float all_wins_ = 0;
};

}  // namespace sprouts
