// Constants that turn guesses into proof numbers. They only order the search, and the program
// tune_constants finds them (docs/search.md).
#pragma once

#include <array>
#include <utility>

namespace sprouts {

struct SearchConstants {
  // A couple's first numbers are its guessed costs:
  //   win * win_scale / (1 - chance)^win_chance_power  and  lose / chance^lose_chance_power
  float win_scale = 0.71F;
  float win_chance_power = 1.4F;
  float lose_chance_power = 0.43F;
  // The network sees more losses than a search meets, and is at times too sure. Its
  // odds are scaled by the one, and its chances raised by the other.
  float odds_scale = 0.85F;
  float least_chance = 0.0097F;
  // The network learns `lose` only from couples that lose, so for one that surely wins it may be
  // anything. It counts as at least lose_floor * (1 - chance) * win.
  float lose_floor = 3;

  // A reply's `lose` is handicapped, or every rival would be searched as deeply as the likely
  // one: by (usual_chance / chance)^chance_doubt.
  float usual_chance = 0.41F;
  float chance_doubt = 0.28F;
  float sum_chance_doubt = 0.22F;
  // Replies that small proofs often take serve many couples at once. Each bit of rarity beyond the
  // commonest sibling's doubles the handicap this many times. Only the difference counts: where the
  // network knows no reply, all are rare, and the search must stay as broad as without it.
  float rarity_doubt = 0.22F;
  // So does each untouched spot by which its largest region passes the reach of the facts.
  float untouched_doubt = 0.38F;
  // Each bit of a land's rarity doubles its size in a sum this many times.
  float land_rarity_power = 0.073F;

  // In a sum: the factor on the land whose nimber is being found, and the power that guesses a win
  // of the hardest land from its size.
  float step_scale = 3.1F;
  float rest_win_power = 0.41F;
  // Each value above 0 that a land's nimber is known not to be doubles its size this many times. A
  // high nimber is dear to find, and is seldom needed once that of the other land is known.
  float high_nimber_power = 1.6F;
  // A land whose nimber is still open is taken to need this many times what it has had. So the
  // search turns to the other land of the sum, where it has spared the wrong one.
  float overrun_scale = 8;

  // Work that went into a couple without solving it shows that the guesses were too low.
  float spent_weight = 0.03F;
  // A child is searched until it looks this much worse than the runner-up (Pawlewicz and Lew's e).
  float patience = 0.37F;
  // Below a chosen child, this many expansions go as in alpha-beta. Most small couples end within
  // them, with no rival of a good reply expanded, and it is open couples whose guesses take time.
  float dive = 42;

  // A couple that costs c has  width * sqrt(1 + c / width_cost)  options at a time, and more until
  // their chances of losing add up to `hope`. The network spares the other children.
  float width = 12;
  float width_cost = 7.4F;
  float hope = 1.1F;
  // They wait in the order of their open lives. Each doubling of a child's place among the moves
  // counts as this many more.
  float lives_per_place = 1.4F;
};

inline constexpr SearchConstants kSearchConstants;

inline constexpr auto kConstantFields =
    std::to_array<std::pair<const char*, float SearchConstants::*>>({
        {"win_scale", &SearchConstants::win_scale},
        {"win_chance_power", &SearchConstants::win_chance_power},
        {"lose_chance_power", &SearchConstants::lose_chance_power},
        {"odds_scale", &SearchConstants::odds_scale},
        {"least_chance", &SearchConstants::least_chance},
        {"lose_floor", &SearchConstants::lose_floor},
        {"usual_chance", &SearchConstants::usual_chance},
        {"chance_doubt", &SearchConstants::chance_doubt},
        {"sum_chance_doubt", &SearchConstants::sum_chance_doubt},
        {"rarity_doubt", &SearchConstants::rarity_doubt},
        {"untouched_doubt", &SearchConstants::untouched_doubt},
        {"land_rarity_power", &SearchConstants::land_rarity_power},
        {"step_scale", &SearchConstants::step_scale},
        {"rest_win_power", &SearchConstants::rest_win_power},
        {"high_nimber_power", &SearchConstants::high_nimber_power},
        {"overrun_scale", &SearchConstants::overrun_scale},
        {"spent_weight", &SearchConstants::spent_weight},
        {"patience", &SearchConstants::patience},
        {"dive", &SearchConstants::dive},
        {"width", &SearchConstants::width},
        {"width_cost", &SearchConstants::width_cost},
        {"hope", &SearchConstants::hope},
        {"lives_per_place", &SearchConstants::lives_per_place},
    });
static_assert(sizeof(SearchConstants) == kConstantFields.size() * sizeof(float));

// A couple that has cost much has shown that its likely reply is no safe bet. From this many
// expansions on its handicaps fade, until after so many doublings none is left but a part of that
// for the chance. Exercises are too small to tune these.
inline constexpr float kFadeFrom = 40'000;
inline constexpr float kFadeDoublings = 5;
inline constexpr float kChanceFade = 0.5F;

// From this many expansions on, and whenever they have doubled, a couple consults the analogues of
// its children. It spends this share on solving some. Hedging between replies costs a smaller
// search as much as it saves.
inline constexpr float kDearCouple = 100'000;
inline constexpr float kQuestionShare = 0.05F;
inline constexpr float kDoubtOfWonAnalogue = 30;

// The choice of the land to spare in a sum is made again once its step has cost this much, and
// whenever that has doubled.
inline constexpr float kLeastOverrun = 256;

// The chance that an imported or outlined value is right.
inline constexpr float kHintChance = 0.99F;

// The handicap on the rivals of a reply that an outline has. In a sum, a land that it has looks
// this much cheaper, since the proof needs that nimber anyway.
inline constexpr float kDoubtBesideOutline = 1e6F;

// A child's appeal halves with each bit of rarity.
inline constexpr float kUsualRarity = 5;
inline constexpr float kLeastAppeal = 1.F / 32;

// Children share parts of their proofs, so all but the hardest count only this much.
inline constexpr float kSiblingShare = 0.95F;
// A visit to a child lasts at least this share of the visit to its parent so far.
inline constexpr float kLeastVisit = 0.001F;
// A child that other threads are searching costs this many times as much:
// 1 + kCrowding * threads * sqrt(lose / win) / appeal.
inline constexpr float kCrowding = 0.2F;
inline constexpr float kMostCrowdingOdds = 1e4F;

}  // namespace sprouts
