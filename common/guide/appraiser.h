// Turns an open child into an option: the couple to work on next, with a model's guesses as its
// first proof numbers. It only orders the search.
#pragma once

#include "common/facts/tally.h"
#include "common/guide/briefing.h"
#include "common/guide/hint_table.h"
#include "common/guide/model/modelled_games.h"
#include "common/guide/option.h"

namespace sprouts {

// What tells an option from its siblings, beside its numbers.
struct Standing {
  float couple_rarity = 0;  // Of the option's couple.
  float rarity = 0;         // That, or for a sum the total of its open lands'.
  float untouched = 0;      // The most in one region of an open land.
  float chance = 0;         // That the child loses.
  float chance_doubt = 1;
};

class Appraiser {
 public:
  // For the children of another couple. All three must outlive the calls below.
  void reset(ModelledGames& games, const HintTable* hints, const SearchConstants& constants,
             float warmth, int reach);
  // It uses the briefing until the result is destroyed.
  [[nodiscard]] auto use(BriefingUse briefing) {
    briefing_ = briefing;
    const auto forget = [](Appraiser* appraiser) { appraiser->briefing_ = {}; };
    return std::unique_ptr<Appraiser, decltype(forget)>(this);
  }

  // It keeps the option's numbers if the couple to work on stays the same.
  void describe(const Tally& tally, std::size_t child, Option& option, Standing& standing);
  void aim(KeyView land, Fingerprint fingerprint, Nimber heap, Option& option, Standing& standing);

  // The option's step has cost this much, and is still open. The next `describe` allows for it.
  void note_step_cost(const Tally& tally, std::size_t child, const Option& option, float spent);

  std::size_t memory_bytes() const;

 private:
  struct LandGuess {
    float size;  // The work of finding its nimber.
    float rarity;
    float untouched;
    NimberChances nimbers;
    float overrun = 0;  // What its search so far adds to that work.
  };

  Difficulty models_guess(KeyView land, Fingerprint fingerprint, Nimber heap);
  Difficulty difficulty_of(KeyView land, Fingerprint fingerprint, Nimber heap);
  LandGuess& guess_of(const Tally& tally, std::size_t land);
  float work_left(const Tally& tally, std::size_t land);
  Nimber likeliest_nimber(const Tally& tally, std::size_t land);
  float chance_of_sum(const Tally& tally, std::size_t child);

  ModelledGames* games_ = nullptr;
  const HintTable* hints_ = nullptr;
  BriefingUse briefing_;
  std::size_t briefed_ = 0;  // The guess of the given briefing that served last.
  const SearchConstants* constants_ = nullptr;
  float warmth_ = 0;
  int reach_ = 0;
  // For each land of the list: one more than its index in guesses_, once a sum has needed it.
  std::vector<std::uint32_t> guess_of_land_;
  std::vector<LandGuess> guesses_;
};

}  // namespace sprouts
