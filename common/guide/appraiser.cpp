#include "common/guide/appraiser.h"

#include <numeric>
#include <utility>

#include "common/base/quick_math.h"
#include "common/guide/model/nimber_chances.h"

namespace sprouts {
namespace {

// A handicap on a reply that loses with this chance.
float doubt_of(float chance, float power, const SearchConstants& constants) {
  return quick_power(constants.usual_chance / (chance + constants.least_chance), power);
}

NimberChances chances_left(const NimberChances& guess, Knowledge known) {
  // The network is at times too sure.
  constexpr NimberChances kFloor{0.01F, 0.01F, 0.01F, 0.01F, 1e-3F, 1e-3F, 1e-3F, 1e-3F,
                                 1e-4F, 1e-4F, 1e-4F, 1e-4F, 1e-4F, 1e-4F, 1e-4F, 1e-4F};
  NimberChances left;
  for (std::size_t nimber = 0; nimber < kGuessedNimbers; ++nimber)
    left[nimber] = guess[nimber] + kFloor[nimber];
  for (std::uint32_t rest = known.bits() % (1U << kGuessedNimbers); rest != 0; rest &= rest - 1)
    left[std::countr_zero(rest)] = 1e-6F;
  const float scale = 1 / std::accumulate(left.begin(), left.end(), 0.F);
  for (float& chance : left) chance *= scale;
  return left;
}

}  // namespace

void Appraiser::reset(ModelledGames& games, const HintTable* hints,
                      const SearchConstants& constants, float warmth, int reach) {
  warmth_ = warmth;
  reach_ = reach;
  games_ = &games;
  hints_ = hints;
  constants_ = &constants;
  guess_of_land_.clear();
  guesses_.clear();
}

Difficulty Appraiser::models_guess(KeyView land, Fingerprint fingerprint, Nimber heap) {
  const std::uint64_t couple = couple_id(fingerprint, heap);
  if (const Briefing* given = briefing_.given) {
    // The worker appraised in much the same order.
    for (std::size_t tries = given->couples.size(); tries > 0; --tries) {
      if (++briefed_ >= given->couples.size()) briefed_ = 0;
      if (given->couples[briefed_] == couple) return given->guesses[briefed_];
    }
  }
  const Difficulty guess = games_->difficulty(land, fingerprint, heap, warmth_);
  if (Briefing* written = briefing_.written) {
    written->guesses.push_back(guess);
    written->couples.push_back(couple);
  }
  return guess;
}

Difficulty Appraiser::difficulty_of(KeyView land, Fingerprint fingerprint, Nimber heap) {
  Difficulty difficulty = models_guess(land, fingerprint, heap);
  std::optional<Nimber> hint = games_->outlined(fingerprint, reach_);
  if (hint && heap == kAnyHeap) difficulty.lose /= kDoubtBesideOutline;
  if (!hint && hints_ != nullptr) hint = hints_->find(fingerprint);
  if (!hint) return difficulty;
  const auto chance_of = [&](std::size_t nimber) {
    return nimber == *hint ? kHintChance : (1 - kHintChance) / kGuessedNimbers;
  };
  difficulty.chance = chance_of(heap);
  for (std::size_t nimber = 0; nimber < kGuessedNimbers; ++nimber)
    difficulty.nimbers[nimber] = chance_of(nimber);
  return difficulty;
}

// Valid until the next call.
Appraiser::LandGuess& Appraiser::guess_of(const Tally& tally, std::size_t land) {
  guess_of_land_.resize(tally.list().lands().size());
  if (guess_of_land_[land] == 0) {
    const SearchConstants& constants = *constants_;
    const ChildList::Land& entry = tally.list().lands()[land];
    const Difficulty difficulty =
        difficulty_of(tally.list().key(entry), entry.fingerprint, kAnyHeap);
    guesses_.push_back(
        {difficulty.lose * quick_exp2(constants.land_rarity_power * difficulty.rarity),
         difficulty.rarity, difficulty.untouched, difficulty.nimbers});
    guess_of_land_[land] = static_cast<std::uint32_t>(guesses_.size());
  }
  return guesses_[guess_of_land_[land] - 1];
}

// To find the nimber of a land in a sum.
float Appraiser::work_left(const Tally& tally, std::size_t land) {
  const auto ruled_out = static_cast<float>(std::max(tally.known_of(land).least() - 1, 0));
  const LandGuess& guess = guess_of(tally, land);
  return std::min(
      guess.size * quick_exp2(constants_->high_nimber_power * ruled_out) + guess.overrun,
      NumberSum::kLargest);
}

void Appraiser::note_step_cost(const Tally& tally, std::size_t child, const Option& option,
                               float spent) {
  tally.for_open_lands(child, [&](std::size_t land) {
    if (tally.list().lands()[land].fingerprint != option.fingerprint) return;
    float& overrun = guess_of(tally, land).overrun;
    overrun = std::max(overrun, constants_->overrun_scale * spent);
  });
}

// Asking for it proves the smaller values on the way. Asking for those first would price the land
// by a loss that it does not have.
Nimber Appraiser::likeliest_nimber(const Tally& tally, std::size_t land) {
  const Knowledge known = tally.known_of(land);
  const NimberChances left = chances_left(guess_of(tally, land).nimbers, known);
  const auto likeliest = static_cast<Nimber>(std::ranges::max_element(left) - left.begin());
  return known.is_not(likeliest) ? known.least() : likeliest;
}

// That its open lands' nimbers add up to its heap, if they are independent.
float Appraiser::chance_of_sum(const Tally& tally, std::size_t index) {
  const Tally::Child& open = tally.child(index);
  if (open.heap >= kGuessedNimbers) return 0;
  NimberChances sum{};
  float chance = 0;
  std::size_t seen = 0;
  tally.for_open_lands(index, [&](std::size_t land) {
    const NimberChances own = chances_left(guess_of(tally, land).nimbers, tally.known_of(land));
    if (++seen == open.open_lands) {
      chance = seen == 1 ? own[open.heap] : chance_of_total(sum, own, open.heap);
    } else {
      sum = seen == 1 ? own : chances_of_sum(sum, own);
    }
  });
  return chance;
}

void Appraiser::aim(KeyView land, Fingerprint fingerprint, Nimber heap, Option& option,
                    Standing& standing) {
  constexpr float kMostChance = 0.996F;
  assert(heap < kNimberLimit);
  const SearchConstants& constants = *constants_;
  option.land = land;
  option.fingerprint = fingerprint;
  option.heap = heap;
  option.looked_up = false;
  const Difficulty difficulty = difficulty_of(land, fingerprint, heap);
  const float weight = difficulty.chance * constants.odds_scale;
  const float chance = std::min(weight / (weight + 1 - difficulty.chance), kMostChance);
  const float discount = quick_power(chance + constants.least_chance, constants.lose_chance_power);
  const float lose =
      std::max(difficulty.lose, constants.lose_floor * (1 - difficulty.chance) * difficulty.win);
  option.initial = {
      difficulty.win * constants.win_scale / quick_power(1 - chance, constants.win_chance_power),
      lose / discount};
  option.step_share = discount * constants.step_scale;
  assert(option.initial.well_formed());
  standing.chance = chance;
  standing.chance_doubt = doubt_of(chance, constants.chance_doubt, constants);
  standing.rarity = standing.couple_rarity = difficulty.rarity;
  standing.untouched = difficulty.untouched;
}

// In a sum, the nimbers of all lands but the hardest are found, easiest first.
void Appraiser::describe(const Tally& tally, std::size_t index, Option& option,
                         Standing& standing) {
  const Tally::Child& open = tally.child(index);
  // "Not k" cannot be recorded for a very large k, so then the last nimber is needed too.
  const bool in_sum = open.open_lands > 1 || open.heap >= kNimberLimit;
  std::size_t next = 0;
  float easiest = NumberSum::kLargest;
  float hardest = 0;
  float all = 0;
  float rarity = 0;
  float untouched = 0;
  tally.for_open_lands(index, [&](std::size_t land) {
    const float size = in_sum ? work_left(tally, land) : 0;
    if (size <= easiest) next = land;
    easiest = std::min(easiest, size);
    hardest = std::max(hardest, size);
    all += size;
    if (!in_sum) return;
    rarity += guess_of(tally, land).rarity;
    untouched = std::max(untouched, guess_of(tally, land).untouched);
  });

  const ChildList::Land& land = tally.list().lands()[next];
  const Nimber heap = in_sum ? likeliest_nimber(tally, next) : open.heap;
  if (option.land.empty() || option.in_sum != in_sum || option.fingerprint != land.fingerprint ||
      option.heap != heap) {
    aim(tally.list().key(land), land.fingerprint, heap, option, standing);
  }
  option.in_sum = in_sum;
  standing.rarity = in_sum ? rarity : standing.couple_rarity;
  if (in_sum) {
    const SearchConstants& constants = *constants_;
    standing.untouched = untouched;
    standing.chance = chance_of_sum(tally, index);
    standing.chance_doubt = doubt_of(standing.chance, constants.sum_chance_doubt, constants);
    const float others = std::max(0.F, all - hardest - easiest);
    option.rest = {others + quick_power(hardest, constants.rest_win_power), others + hardest};
  }
}

std::size_t Appraiser::memory_bytes() const {
  return guess_of_land_.capacity() * sizeof(std::uint32_t) +
         guesses_.capacity() * sizeof(LandGuess);
}

}  // namespace sprouts
