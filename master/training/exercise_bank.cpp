#include "master/training/exercise_bank.h"

#include "common/base/quick_math.h"

namespace sprouts {
namespace {

constexpr std::size_t kShelfSize = 20'000;
constexpr float kLeastKeptCost = 30;
constexpr float kAlwaysKeptCost = 3000;
constexpr Nimber kLeastHighNimber = 4;
constexpr double kShareOfHigh = 0.35;
constexpr double kShareOfWalks = 0.75;  // Of the others.

Boundary random_boundary(Dice& dice) {
  // A name that no position within the limits uses.
  constexpr Spot kName = kFirstInnerName + 2 * kMaxLives;
  const auto spot = [&] { return dice.from_to(1, 2); };
  if (dice.happens(0.2)) return {spot(), kName, spot(), kName};
  Boundary boundary{spot()};
  while (boundary.size() < 3 && dice.happens(0.4)) boundary.push_back(spot());
  return boundary;
}

void change(Position& position, Dice& dice) {
  std::vector<Boundary>& boundaries = dice.pick(position.regions).boundaries;
  const Boundary untouched{0};
  if (dice.happens(0.3)) {
    boundaries.push_back(random_boundary(dice));
  } else if (dice.happens(0.8)) {
    boundaries.insert(boundaries.end(), dice.from_to(1, dice.happens(0.2) ? 9 : 3), untouched);
  } else {
    for (int count = dice.from_to(1, 6); count > 0 && boundaries.size() > 1; --count) {
      const auto found = std::ranges::find(boundaries, untouched);
      if (found != boundaries.end()) boundaries.erase(found);
    }
  }
}

}  // namespace

std::optional<Key> largest_of(const Sum& sum) {
  if (sum.lands.empty()) return std::nullopt;
  return std::ranges::max(sum.lands, {}, [](const Key& land) { return lives_of(land); });
}

void ExerciseBank::keep(std::vector<Couple>& shelf, const Sample& sample) {
  (shelf.size() < kShelfSize ? shelf.emplace_back() : dice_.pick(shelf)) = {sample.land,
                                                                            sample.heap};
}

void ExerciseBank::note(const Sample& sample) {
  if (sample.expansions < kLeastKeptCost) return;
  const double chance = sample.expansions / kAlwaysKeptCost;
  if (dice_.happens(chance)) keep(dear_, sample);
  if (sample.knowledge.least() >= kLeastHighNimber && dice_.happens(4 * chance))
    keep(high_, sample);
}

std::optional<Couple> ExerciseBank::walk(Games& games, int largest_start) {
  constexpr int kMostMoves = 6;
  const int spots = dice_.from_to(std::min(2 + largest_start / 5, largest_start), largest_start);
  std::optional<Key> land = largest_of(games.encode(starting_position(spots), play_));
  for (int moves = dice_.from_to(1, dice_.coin() ? kMostMoves / 2 : kMostMoves); land && moves > 0;
       --moves) {
    ChildList list;
    games.of(*land).list_moves(*land, list);
    if (list.children().empty()) return std::nullopt;
    land = largest_of(list.sum(list.children()[dice_.below(list.children().size())]));
  }
  if (!land) return std::nullopt;
  return Couple{*land, static_cast<Nimber>(dice_.below(4) / 3)};
}

std::optional<Couple> ExerciseBank::vary(Games& games, const Couple& couple) {
  // A key does not count the lives of a land that is near the limit.
  if (lives_of(couple.land) == 0 || lives_of(couple.land) == UINT8_MAX) return std::nullopt;
  Position position = games.decode(couple.land);
  change(position, dice_);
  const std::optional<Key> land = largest_of(games.encode(position, play_));
  if (!land) return std::nullopt;
  return Couple{*land, couple.heap};
}

std::optional<Couple> ExerciseBank::draw(ModelledGames& games, const Wish& wish) {
  constexpr int kCandidates = 12;
  const int most_lives = std::min(3 * wish.largest_start, UINT8_MAX - 1);
  // The kind is drawn first, or the choice by cost would favour one.
  const bool is_high = !high_.empty() && dice_.happens(kShareOfHigh);
  const bool is_walk = !is_high && (dear_.empty() || dice_.happens(kShareOfWalks));
  const bool asks_nimber = play_ == Play::kNormal && (is_high || dice_.happens(0.25));
  std::optional<Couple> best;
  float least_miss = kNoLimit;
  for (int candidate = 0; candidate < kCandidates && least_miss > 1; ++candidate) {
    std::optional<Couple> couple =
        is_walk ? walk(games, wish.largest_start) : dice_.pick(is_high ? high_ : dear_);
    if (couple && (!is_walk || dice_.happens(0.3))) couple = vary(games, *couple);
    if (!couple || lives_of(couple->land) == 0 || lives_of(couple->land) > most_lives) continue;
    if (asks_nimber) couple->heap = kAnyHeap;
    if (play_ == Play::kMisere) couple->heap = 0;
    const Difficulty guess = games.difficulty(couple->land, couple->heap, wish.warmth);
    const float cost = asks_nimber || guess.chance > 0.5F ? guess.lose : guess.win;
    const float miss = std::abs(quick_log2(cost / wish.cost));
    if (miss >= least_miss) continue;
    least_miss = miss;
    best = std::move(couple);
  }
  return best;
}

}  // namespace sprouts
