#include "common/search/expansion.h"

#include <bit>
#include <utility>

#include "common/base/quick_math.h"
#include "common/base/work_guard.h"
#include "common/search/reach.h"

namespace sprouts {
namespace {

// A handicap on a reply that loses with this chance.
float doubt_of(float chance, float power, const SearchConstants& constants) {
  return quick_power(constants.usual_chance / (chance + constants.least_chance), power);
}

}  // namespace

void Expansion::reset(ModelledGames& games, Guidance guidance, Nimber heap) {
  guidance_ = guidance;
  games_ = &games;
  children_.clear();
  lands_.clear();
  guesses_.clear();
  options_.clear();
  open_.clear();
  fingerprint_.reset();
  heap_ = heap;
  trust_ = 1;
  knowledge_ = {};
  losing_child_.reset();
}

// Returns whether the child is still open.
bool Expansion::fold(OpenChild& open, const FactTable& facts) {
  const ChildList::Child& child = children_.children()[open.index];
  Nimber value = child.heap;
  Knowledge last_open;
  changed_ = false;
  open.open_lands = 0;
  for (std::size_t land = child.first_land; land < child.first_land + child.land_count; ++land) {
    Knowledge& known = lands_[land].known;
    if (!known.exact()) {
      const Knowledge found = facts.find(children_.lands()[land].fingerprint);
      ++probes_;
      hits_ += found.empty() ? 0 : 1;
      const Knowledge before = std::exchange(known, known.merged(found));
      changed_ = changed_ || known != before;
    }
    if (known.exact()) {
      value ^= known.least();
    } else {
      ++open.open_lands;
      last_open = known;
    }
  }
  open.heap = value ^ heap_;
  // "Not k" says nothing about a sum, so it counts only when all other lands are known.
  if (open.open_lands > 0) return open.open_lands > 1 || !last_open.is_not(open.heap);

  // No land has the nimber of one of its children.
  if (value < kNimberLimit) knowledge_ = knowledge_.merged(Knowledge::other_than(value));
  if (value == heap_) losing_child_ = open.index;
  return false;
}

void Expansion::take_children(std::size_t first, const FactTable& facts) {
  for (const ChildList::Land& land : children_.lands().subspan(lands_.size())) {
    facts.prefetch(land.fingerprint);
  }
  lands_.resize(children_.lands().size());
  for (std::size_t index = first; index < children_.children().size(); ++index) {
    OpenChild child{static_cast<std::uint32_t>(index)};
    if (fold(child, facts)) open_.push_back(child);
  }
}

// Two children with the same lands and heap would be counted twice.
void Expansion::drop_duplicates() {
  const auto identity = [&](std::size_t open) {
    const ChildList::Child& child = children_.children()[open_[open].index];
    Fingerprint sum{0, child.heap};
    for (const ChildList::Land& land : children_.lands(child)) {
      sum = {sum.high + land.fingerprint.high, sum.low + land.fingerprint.low};
    }
    return sum;
  };
  thread_local std::vector<std::uint32_t> slots;
  slots.assign(std::bit_ceil(2 * open_.size() + 1), 0);
  std::size_t kept = 0;
  for (std::size_t open = 0; open < open_.size(); ++open) {
    const Fingerprint own = identity(open);
    std::size_t slot = own.high & (slots.size() - 1);
    while (slots[slot] != 0 && identity(slots[slot] - 1) != own) {
      slot = (slot + 1) & (slots.size() - 1);
    }
    if (slots[slot] != 0) continue;
    open_[kept] = open_[open];
    slots[slot] = static_cast<std::uint32_t>(++kept);
  }
  open_.resize(kept);
}

Difficulty Expansion::difficulty_of(KeyView land, Fingerprint fingerprint, Nimber heap) {
  Difficulty difficulty = games_->difficulty(land, heap);
  const std::optional<Nimber> hint =
      guidance_.hints != nullptr ? guidance_.hints->find(fingerprint) : std::nullopt;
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
const Expansion::LandGuess& Expansion::guess_of(std::size_t land) {
  if (lands_[land].guess == 0) {
    const SearchConstants& constants = *guidance_.constants;
    const ChildList::Land& entry = children_.lands()[land];
    const Difficulty difficulty = difficulty_of(children_.key(entry), entry.fingerprint, kAnyHeap);
    guesses_.push_back({quick_power(difficulty.lose, constants.lose_power) *
                            quick_exp2(constants.land_rarity_power * difficulty.rarity),
                        difficulty.rarity, difficulty.untouched, difficulty.nimbers});
    lands_[land].guess = static_cast<std::uint32_t>(guesses_.size());
  }
  return guesses_[lands_[land].guess - 1];
}

// To find the nimber of a land in a sum.
float Expansion::work_left(std::size_t land) {
  const auto ruled_out = static_cast<float>(std::max(lands_[land].known.least() - 1, 0));
  return std::min(
      guess_of(land).size * quick_exp2(guidance_.constants->high_nimber_power * ruled_out),
      NumberSum::kLargest);
}

// That its open lands' nimbers add up to its heap, if they are independent.
float Expansion::chance_of_sum(const OpenChild& open) {
  // A land of which only "not k" is known leaves its weight on values that are never asked about.
  constexpr NimberChances kTrust{1, 1, 1, 1, 0.2F, 0.2F, 0.001F, 0.001F};
  constexpr NimberChances kFloor{0.01F, 0.01F, 0.01F, 0.01F, 0.001F, 0.001F, 0.001F, 0.001F};
  const ChildList::Child& child = children_.children()[open.index];
  NimberChances sum{1};
  float total = 1;
  for (std::size_t land = child.first_land; land < child.first_land + child.land_count; ++land) {
    const Knowledge known = lands_[land].known;
    if (known.exact()) continue;
    const NimberChances& guess = guess_of(land).nimbers;
    const NimberChances before = std::exchange(sum, {});
    const float scale = 1 / std::exchange(total, 0);
#pragma GCC unroll 8
    for (std::size_t nimber = 0; nimber < kGuessedNimbers; ++nimber) {
      const float chance = known.is_not(static_cast<Nimber>(nimber))
                               ? 1e-6F
                               : guess[nimber] * kTrust[nimber] + kFloor[nimber];
      total += chance;
#pragma GCC unroll 8
      for (std::size_t other = 0; other < kGuessedNimbers; ++other)
        sum[other] += before[other ^ nimber] * (chance * scale);
    }
  }
  return open.heap < kGuessedNimbers ? sum[open.heap] / total : 0;
}

bool Expansion::book_says_lost(const OpenChild& open) const {
  const ChildList::Child& child = children_.children()[open.index];
  Nimber value = 0;
  for (std::size_t land = child.first_land; land < child.first_land + child.land_count; ++land) {
    if (lands_[land].known.exact()) continue;
    const auto nimber = games_->book().find(children_.lands()[land].fingerprint, reach_);
    if (!nimber) return false;
    value ^= *nimber;
  }
  return value == open.heap;
}

void Expansion::aim(OpenChild& child, Option& option, KeyView land, Fingerprint fingerprint,
                    Nimber heap) {
  constexpr float kMostChance = 0.996F;
  assert(heap < kNimberLimit);
  const SearchConstants& constants = *guidance_.constants;
  option.land = land;
  option.fingerprint = fingerprint;
  option.heap = heap;
  const Difficulty difficulty = difficulty_of(land, fingerprint, heap);
  const float weight = difficulty.chance * constants.odds_scale;
  const float chance = std::min(weight / (weight + 1 - difficulty.chance), kMostChance);
  const float discount = quick_power(chance + constants.least_chance, constants.lose_chance_power);
  option.initial = {quick_power(difficulty.win, constants.win_power) * constants.win_scale /
                        quick_power(1 - chance, constants.win_chance_power),
                    quick_power(difficulty.lose, constants.lose_power) / discount};
  option.step_share = discount * constants.step_scale;
  assert(option.initial.well_formed());
  child.chance_doubt = doubt_of(chance, constants.chance_doubt, constants);
  child.rarity = child.couple_rarity = difficulty.rarity;
  child.untouched = difficulty.untouched;
}

// In a sum, the nimbers of all lands but the hardest are found, easiest first, each by trying its
// values from the least up.
void Expansion::describe(OpenChild& open, Option& option) {
  const ChildList::Child& child = children_.children()[open.index];
  // "Not k" cannot be recorded for a very large k, so then the last nimber is needed too.
  const bool in_sum = open.open_lands > 1 || open.heap >= kNimberLimit;
  std::size_t next = 0;
  float easiest = NumberSum::kLargest;
  float hardest = 0;
  float all = 0;
  float rarity = 0;
  float untouched = 0;
  for (std::size_t land = child.first_land; land < child.first_land + child.land_count; ++land) {
    if (lands_[land].known.exact()) continue;
    const float size = in_sum ? work_left(land) : 0;
    if (size <= easiest) next = land;
    easiest = std::min(easiest, size);
    hardest = std::max(hardest, size);
    all += size;
    if (!in_sum) continue;
    rarity += guess_of(land).rarity;
    untouched = std::max(untouched, guess_of(land).untouched);
  }

  const ChildList::Land& land = children_.lands()[next];
  const Nimber heap = in_sum ? lands_[next].known.least() : open.heap;
  if (option.land.empty() || option.in_sum != in_sum || option.fingerprint != land.fingerprint ||
      option.heap != heap) {
    aim(open, option, children_.key(land), land.fingerprint, heap);
  }
  option.in_sum = in_sum;
  open.in_book = book_says_lost(open);
  open.rarity = in_sum ? rarity : open.couple_rarity;
  if (in_sum) {
    const SearchConstants& constants = *guidance_.constants;
    open.untouched = untouched;
    open.chance_doubt = doubt_of(chance_of_sum(open), constants.sum_chance_doubt, constants);
    const float others = std::max(0.F, all - hardest - easiest);
    option.rest = {others + quick_power(hardest, constants.rest_win_power), others + hardest};
  }
}

void Expansion::describe_children(const FactTable& facts) {
  reach_ = reach_of(facts);
  options_.reserve(open_.size());
  for (OpenChild& child : open_) {
    Option& option = options_.emplace_back();
    describe(child, option);
    WorkGuard::note_work(50 + 4 * option.land.size(), open_.size());
  }
}

void Expansion::cast_doubts() {
  constexpr float kMostBits = 12;
  const auto [commonest, rarest] = std::ranges::minmax(open_, {}, &OpenChild::rarity);
  const float usual = std::max(static_cast<float>(reach_),
                               std::ranges::min(open_, {}, &OpenChild::untouched).untouched);
  const SearchConstants& constants = *guidance_.constants;
  const bool has_book_reply = std::ranges::any_of(open_, &OpenChild::in_book);
  for (std::size_t index = 0; index < options_.size(); ++index) {
    const OpenChild& child = open_[index];
    Option& option = options_[index];
    const float bits = constants.rarity_doubt * (child.rarity - commonest.rarity) +
                       constants.untouched_doubt * std::max(child.untouched - usual, 0.F);
    option.doubt = child.chance_doubt * quick_exp2(std::min(bits, kMostBits) * trust_);
    if (trust_ < 1) option.doubt /= quick_power(child.chance_doubt, kChanceFade * (1 - trust_));
    // A variant that guesses no rarity leaves them all at zero.
    if (rarest.rarity > 0)
      option.appeal = std::max(kLeastAppeal, quick_exp2(kUsualRarity - child.rarity));
    if (has_book_reply) option.doubt = child.in_book ? 1 : option.doubt * kDoubtBesideBook;
    if (child.in_book) option.appeal = quick_exp2(kUsualRarity);
  }
}

void Expansion::note_spent(float spent) {
  if (spent <= kFadeFrom) return;
  const float trust = std::max(0.F, 1 - quick_log2(spent / kFadeFrom) / kFadeDoublings);
  if (std::exchange(trust_, trust) != trust) conclude();
}

int Expansion::rank_of(std::size_t option) const {
  if (open_[option].index == kHeapMove) return Steering::kUsual;
  std::uint64_t name = 0;
  for (const ChildList::Land& land : children_.lands(children_.children()[open_[option].index]))
    name += land.fingerprint.high;
  const int rank = guidance_.steering->rank(name);
  if (rank != Steering::kUsual || options_[option].in_sum) return rank;
  // A land is also itself beside others whose nimbers are known.
  return guidance_.steering->rank(options_[option].fingerprint.high);
}

// The best rank that is left keeps its own numbers, so the couple's numbers stay honest.
void Expansion::steer() {
  constexpr std::array kHandicaps{1.F, 1e7F, 1e14F};
  int best = Steering::kLast;
  for (std::size_t option = 0; option < options_.size(); ++option)
    best = std::min(best, rank_of(option));
  for (std::size_t option = 0; option < options_.size(); ++option)
    options_[option].doubt *= kHandicaps[std::max(rank_of(option) - best, 0)];
}

// With no option left, every child wins and every smaller heap is ruled out.
void Expansion::conclude() {
  if (!settled() && options_.empty()) knowledge_ = knowledge_.merged(Knowledge::exactly(heap_));
  if (settled()) {
    options_.clear();
  } else {
    assert(!options_.empty() && options_.size() == open_.size());
    cast_doubts();
    if (guidance_.steering != nullptr && !guidance_.steering->empty()) steer();
  }
}

void Expansion::expand(ModelledGames& games, KeyView land, Nimber heap, const FactTable& facts,
                       Guidance guidance) {
  reset(games, guidance, heap);
  fingerprint_ = fingerprint_of(land);
  knowledge_ = facts.find(*fingerprint_);
  if (settled()) return;

  Game& game = games.of(land);
  game.begin_moves(land);
  for (bool more = true; more;) {
    const std::size_t first = children_.children().size();
    more = game.next_moves(children_);
    take_children(first, facts);
    if (settled()) {
      game.note_refutation(losing_child_.value_or(0));
      return;
    }
  }
  drop_duplicates();
  describe_children(facts);
  land_.assign(land.begin(), land.end());
  for (Nimber smaller = 0; smaller < heap; ++smaller) {
    if (knowledge_.is_not(smaller)) continue;
    open_.push_back({kHeapMove});
    open_.back().in_book = games.book().find(*fingerprint_, reach_) == smaller;
    aim(open_.back(), options_.emplace_back(), {land_.data(), land_.size()}, *fingerprint_,
        smaller);
  }
  conclude();
}

void Expansion::assign(ModelledGames& games, std::span<const Sum> children, const FactTable& facts,
                       Guidance guidance) {
  reset(games, guidance, 0);
  for (const Sum& child : children) {
    for (const Key& land : child.lands) children_.add_land(land);
    children_.finish_child(child.heap);
  }
  take_children(0, facts);
  if (!settled()) describe_children(facts);
  conclude();
}

void Expansion::refresh(const FactTable& facts) {
  if (settled()) return;
  if (fingerprint_) knowledge_ = knowledge_.merged(facts.find(*fingerprint_));
  std::size_t kept = 0;
  for (std::size_t index = 0; index < open_.size() && !settled(); ++index) {
    OpenChild& child = open_[index];
    Option& option = options_[index];
    // Heap moves come last, after every child that could rule them out.
    if (child.index == kHeapMove ? knowledge_.is_not(option.heap) : !fold(child, facts)) continue;
    if (option.in_sum && changed_) describe(child, option);
    if (kept != index) {
      options_[kept] = option;
      open_[kept] = child;
    }
    ++kept;
  }
  options_.resize(kept);
  open_.resize(kept);
  conclude();
}

std::size_t Expansion::memory_bytes() const {
  return children_.memory_bytes() + lands_.capacity() * sizeof(LandState) +
         guesses_.capacity() * sizeof(LandGuess) + land_.capacity() +
         options_.capacity() * sizeof(Option) + open_.capacity() * sizeof(OpenChild);
}

}  // namespace sprouts
