// The order of a couple's moves. It hands them to the couple's Tally, which alone decides, so a
// fault here can cost time but not an answer. It works in stages, each only if the last has failed:
//
//   1. It makes children, likely refutations first, until the tally knows one to lose.
//   2. It has the model appraise a few of the open ones, which become options.
//   3. It has more appraised as those are refuted, or as the couple turns out dear.
//   4. A couple that is very dear consults its children's analogues.
#pragma once

#include <forward_list>

#include "common/guide/appraiser.h"
#include "common/guide/list_cache.h"
#include "common/guide/steering.h"

namespace sprouts {

// What orders a couple's children, beside the model. It must outlive later updates.
struct Guidance {
  const HintTable* hints = nullptr;
  const SearchConstants* constants = &kSearchConstants;
  const Steering* steering = nullptr;
  ListCache* lists = nullptr;
  bool staged = false;        // If false, every open child is an option at once.
  BriefingUse briefing = {};  // For one call only.
  bool consults = true;  // If false, others consult the analogues, and it heeds their analogies.
};

class MovePicker {
 public:
  // The first stage alone, with which proofs begin too. Returns false if it has made every child
  // in vain. The game's listing is left as it is.
  static bool make_until_settled(Tally& tally, Game& game, KeyView land, const FactTable& facts);

  // The tally has just begun on this land. The facts must outlive later updates.
  void pick_moves(Tally& tally, ModelledGames& games, KeyView land, Fingerprint fingerprint,
                  const FactTable& facts, Guidance guidance);
  void pick_sums(Tally& tally, ModelledGames& games, std::span<const Sum> sums,
                 const FactTable& facts, Guidance guidance);
  // Follows what the tally has learned.
  void update(const Tally& tally);
  // The expansions that have gone into the couple. The more, the less it trusts its first guesses.
  // It may add options.
  void note_spent(const Tally& tally, float spent);
  // The same for an option's couple. Returns whether the option now has another.
  bool reconsider(const Tally& tally, std::size_t option, float spent);

  // Those of its consultations so far.
  std::vector<Analogy> analogies(const Tally& tally) const;
  void heed(const Tally& tally, std::span<const Analogy> analogies);

  std::span<const Option> options() const { return options_; }
  void remember(std::size_t option, ProofNumbers numbers) {
    assert(option < options_.size() && numbers.well_formed());
    options_[option].initial = numbers;
    options_[option].looked_up = true;
  }
  // The work of refuting the open children that are no options yet.
  float work_beyond_options() const {
    return waiting_.empty()
               ? 0
               : static_cast<float>(waiting_.size()) * appraised_wins_ / std::max(appraised_, 1.F);
  }
  std::size_t open_moves() const {
    return options_.size() - std::ranges::count_if(options_, &Option::question) + waiting_.size();
  }
  std::size_t memory_bytes() const;

 private:
  static constexpr std::uint32_t kHeapMove = ~0U;

  // What stands behind an option.
  struct Move {
    std::uint32_t child;  // In the tally, or kHeapMove.
    std::uint32_t revision = 0;
    bool outlined = false;  // Whether it loses, by an outline.
    bool asked = false;     // Whether it has had a question.
    std::optional<bool> analogue_loses = {};
    float spent = 0;  // On the option's couple.
    float share = 1;  // Of the parent's work, as far as the option's doubt allows for it.
    Standing standing = {};
  };

  struct Waiting {
    float rank;
    std::uint32_t child;

    auto operator<=>(const Waiting&) const = default;
  };

  // As Steering names it.
  static std::uint64_t name_of(const ChildList& list, std::uint32_t child);
  bool steered() const { return guidance_.steering != nullptr && !guidance_.steering->empty(); }
  // A couple in stages has no marked child.
  bool follows_steering() const { return cost_ == kNoLimit && steered(); }
  bool advised(const Tally& tally) const;
  void reset(ModelledGames& games, Guidance guidance);
  void begin_appraisal(const FactTable& facts);
  void make_children(Tally& tally, KeyView land, Fingerprint fingerprint, const FactTable& facts);
  void line_up(const Tally& tally);
  void add_heap_moves(const Tally& tally, KeyView land, Fingerprint fingerprint);
  void add_option(const Tally& tally, std::uint32_t child);
  bool wants_option() const;
  void add_next_option(const Tally& tally);
  void add_first_options(const Tally& tally);
  bool widen(const Tally& tally);
  bool outlined_as_lost(const Tally& tally, std::uint32_t child) const;
  void cast_doubts(const Tally& tally);
  int rank_of(const Tally& tally, std::size_t option) const;
  void steer(const Tally& tally);

  std::uint64_t analogy_name(const Tally& tally, std::size_t option) const;
  void consult_analogues(const Tally& tally);
  std::optional<bool> loses_by_analogy(const Tally& tally, std::size_t option) const;
  void add_questions();
  // Returns whether the facts settle the question, and if so gives the child that verdict.
  bool answer_for(std::uint32_t child, const Option& question);
  void weigh_effort(std::size_t option);

  ModelledGames* games_ = nullptr;
  const FactTable* facts_ = nullptr;
  Guidance guidance_;
  Appraiser appraiser_;
  std::vector<Option> options_;
  std::vector<Move> moves_;       // For each option.
  std::vector<Waiting> waiting_;  // Open children that are no options yet, the next last.
  std::vector<char> land_;
  std::forward_list<Key> analogues_;  // The lands of the questions.
  int reach_ = 0;
  float warmth_ = 0;
  float trust_ = 1;  // The part of each handicap, in bits, that still holds.
  float cost_ = 0;   // Of the couple: its guess, or what it has cost if that is more.
  float spent_ = 0;
  float consults_at_ = 0;
  float question_budget_ = 0;
  float hope_ = 0;  // The sum of the options' chances of losing.
  float appraised_ = 0;
  float appraised_wins_ = 0;  // The sum of their first `win` numbers.
};

}  // namespace sprouts
