// One couple's children, with known lands folded into their heaps. The master and both searches
// share this code, so the rules of the proof stand in one place.
#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "common/model/modelled_games.h"
#include "common/search/counters.h"
#include "common/search/couple.h"
#include "common/search/fact_table.h"
#include "common/search/hint_table.h"
#include "common/search/search_constants.h"
#include "common/search/steering.h"

namespace sprouts {

// A child that is still open, seen through the couple to work on next.
struct Option {
  KeyView land;  // Valid until the Expansion is refilled or destroyed.
  Fingerprint fingerprint;
  Nimber heap = 0;
  // If false, the couple is the child. If true, the child is a sum and the couple is one step in
  // finding the nimber of one of its lands; either outcome is progress.
  bool in_sum = false;
  ProofNumbers initial;  // Of the couple: a first guess, until remember() is told better.
  float doubt = 1;       // Scales `lose` by how unlikely it is to be the reply.
  float appeal = 1;      // How much likelier than most it is to be the reply. It guides helpers.
  float step_share = 1;  // For a sum: its work on the couple, as a part of the couple's `lose`.
  ProofNumbers rest;     // For a sum: the work left once this step is done.

  // The child's numbers, given the couple's.
  ProofNumbers child_numbers(ProofNumbers couple) const {
    if (!in_sum) return {couple.win, couple.lose * doubt};
    return {rest.win + step_share * couple.lose, (rest.lose + step_share * couple.lose) * doubt};
  }
  // The couple's numbers at which the child's reach these limits.
  ProofNumbers couple_limits(ProofNumbers child) const {
    if (!in_sum) return {child.win, child.lose / doubt};
    return {kNoLimit, std::min(child.lose / doubt - rest.lose, child.win - rest.win) / step_share};
  }
};

// Accumulates the numbers of a couple from those of its open children.
class NumberSum {
 public:
  static constexpr float kLargest = 1e18F;

  void add(ProofNumbers child) {
    cheapest_loss_ = std::min(cheapest_loss_, child.lose);
    hardest_win_ = std::max(hardest_win_, child.win);
    all_wins_ += child.win;
  }
  ProofNumbers total() const {
    return {cheapest_loss_, std::min(kLargest, hardest_win_ + kShare * (all_wins_ - hardest_win_))};
  }

 private:
  float cheapest_loss_ = kLargest;
  float hardest_win_ = 0;
  float all_wins_ = 0;
};

// What orders an expansion's children, beside the model. It must outlive later refreshes.
struct Guidance {
  const HintTable* hints = nullptr;
  const SearchConstants* constants = &kSearchConstants;
  const Steering* steering = nullptr;
};

class Expansion {
 public:
  // Generates children until one is known to lose. The games must outlive later refreshes. After
  // Interrupted, here or in assign, the expansion must be made anew.
  void expand(ModelledGames& games, KeyView land, Nimber heap, const FactTable& facts,
              Guidance guidance = {});
  // A root with the given children and no land of its own. It "has nimber 0" if all of them win.
  void assign(ModelledGames& games, std::span<const Sum> children, const FactTable& facts,
              Guidance guidance = {});
  // Drops the children that are now known to win, and moves sums on to their next step. What it
  // has once seen it keeps, even if the table forgets.
  void refresh(const FactTable& facts);

  // All that this expansion has shown about its land. The caller records it.
  Knowledge knowledge() const { return knowledge_; }
  bool settled() const { return knowledge_.settles(heap_); }
  // Never empty until settled(). Moves in the heap are options too.
  std::span<const Option> options() const { return options_; }
  void remember(std::size_t option, ProofNumbers numbers) {
    assert(option < options_.size() && numbers.well_formed());
    options_[option].initial = numbers;
  }
  // The expansions that have gone into the couple. The more, the less its children are handicapped.
  void note_spent(float spent);
  // After assign: the index of a child that is known to lose.
  std::optional<std::size_t> losing_child() const { return losing_child_; }
  // Every land that the children mention, for look-ups.
  const ChildList& children() const { return children_; }
  std::size_t memory_bytes() const;
  // Adds the look-ups of children since the last call.
  void count(Counters& counters) {
    counters.table_hits += hits_;
    counters.table_misses += probes_ - hits_;
    probes_ = hits_ = 0;
  }

 private:
  static constexpr std::uint32_t kHeapMove = ~0U;

  struct OpenChild {
    std::uint32_t index;  // In children_, or kHeapMove.
    std::uint16_t open_lands = 0;
    Nimber heap = 0;          // The couple's, with the child's own and its known lands folded in.
    float couple_rarity = 0;  // Of the option's couple.
    float rarity = 0;         // That, or for a sum the total of its open lands'.
    float untouched = 0;      // The most in one region of an open land.
    float chance_doubt = 1;
    bool in_book = false;  // Whether it loses, by the model's book.
  };
  struct LandState {
    Knowledge known;
    std::uint32_t guess = 0;  // One more than its index in guesses_, once a sum needs it.
  };
  struct LandGuess {
    float size;  // The work of finding its nimber.
    float rarity;
    float untouched;
    NimberChances nimbers;
  };

  void reset(ModelledGames& games, Guidance guidance, Nimber heap);
  void take_children(std::size_t first, const FactTable& facts);
  bool fold(OpenChild& child, const FactTable& facts);
  void drop_duplicates();
  void describe_children(const FactTable& facts);
  void describe(OpenChild& child, Option& option);
  void aim(OpenChild& child, Option& option, KeyView land, Fingerprint fingerprint, Nimber heap);
  Difficulty difficulty_of(KeyView land, Fingerprint fingerprint, Nimber heap);
  const LandGuess& guess_of(std::size_t land);
  float work_left(std::size_t land);
  float chance_of_sum(const OpenChild& child);
  bool book_says_lost(const OpenChild& child) const;
  void cast_doubts();
  int rank_of(std::size_t option) const;
  void steer();
  void conclude();

  ChildList children_;
  ModelledGames* games_ = nullptr;
  Guidance guidance_;
  std::vector<LandState> lands_;  // For each land of children_.
  std::vector<LandGuess> guesses_;
  std::vector<Option> options_;
  std::vector<OpenChild> open_;  // For each option.
  std::vector<char> land_;
  std::optional<Fingerprint> fingerprint_;
  Nimber heap_ = 0;
  int reach_ = 0;
  float trust_ = 1;       // The part of each handicap, in bits, that still holds.
  bool changed_ = false;  // Whether the latest fold learned anything.
  Knowledge knowledge_;
  std::optional<std::size_t> losing_child_;
  std::uint64_t probes_ = 0;
  std::uint64_t hits_ = 0;
};

}  // namespace sprouts
