#include "common/guide/move_picker.h"

#include <cmath>
#include <utility>

#include "common/base/quick_math.h"
#include "common/guide/reach.h"
#include "common/host/work_guard.h"

namespace sprouts {
namespace {

float open_lives(const Tally& tally, std::uint32_t child) {
  int lives = 0;
  tally.for_open_lands(child, [&](std::size_t land) { lives += lives_of(tally.list().key(land)); });
  return static_cast<float>(lives);
}

}  // namespace

std::uint64_t MovePicker::name_of(const ChildList& list, std::uint32_t child) {
  std::uint64_t name = 0;
  for (const ChildList::Land& land : list.lands(list.children()[child]))
    name += land.fingerprint.high;
  return name;
}

void MovePicker::reset(ModelledGames& games, Guidance guidance) {
  games_ = &games;
  guidance_ = guidance;
  options_.clear();
  moves_.clear();
  waiting_.clear();
  land_.clear();
  analogues_.clear();
  trust_ = 1;
  consults_at_ = guidance.consults ? kDearCouple : kNoLimit;
  cost_ = kNoLimit;
  spent_ = hope_ = appraised_ = appraised_wins_ = 0;
}

bool MovePicker::make_until_settled(Tally& tally, Game& game, KeyView land,
                                    const FactTable& facts) {
  game.begin_moves(land);
  for (bool more = true; more;) {
    // Each batch is counted after the next is made, which hides the wait for the table.
    const std::size_t made = tally.list().children().size();
    more = game.next_moves(tally.list());
    tally.count_children(made, facts);
    if (tally.settled()) return true;
  }
  return false;
}

void MovePicker::make_children(Tally& tally, KeyView land, Fingerprint fingerprint,
                               const FactTable& facts) {
  const Briefing* briefing = guidance_.briefing.given;
  if (briefing != nullptr && !briefing->children.children().empty()) {
    tally.list() = briefing->children;
    tally.count_new_children(facts);
  } else if (guidance_.lists != nullptr && guidance_.lists->find(fingerprint, tally.list())) {
    tally.count_new_children(facts);
  } else {
    Game& game = games_->of(land);
    if (make_until_settled(tally, game, land, facts))
      return game.note_refutation(tally.losing_child().value());
    if (guidance_.lists != nullptr) guidance_.lists->put(fingerprint, tally.list());
  }
  if (!tally.settled()) tally.close();
}

void MovePicker::pick_moves(Tally& tally, ModelledGames& games, KeyView land,
                            Fingerprint fingerprint, const FactTable& facts, Guidance guidance) {
  reset(games, guidance);
  games.prefetch(fingerprint);
  if (!tally.settled()) make_children(tally, land, fingerprint, facts);
  if (tally.settled()) return;
  begin_appraisal(facts);
  if (guidance.staged && !advised(tally)) {
    cost_ = games.difficulty(land, fingerprint, tally.heap(), warmth_).expected_cost();
  }
  line_up(tally);
  const auto briefed = appraiser_.use(std::exchange(guidance_.briefing, {}));
  add_heap_moves(tally, land, fingerprint);
  add_first_options(tally);
}

void MovePicker::pick_sums(Tally& tally, ModelledGames& games, std::span<const Sum> sums,
                           const FactTable& facts, Guidance guidance) {
  reset(games, guidance);
  for (const Sum& sum : sums) tally.list().add_child(sum);
  tally.count_new_children(facts);
  tally.close();
  if (tally.settled()) return;
  begin_appraisal(facts);
  line_up(tally);
  add_first_options(tally);
}

void MovePicker::begin_appraisal(const FactTable& facts) {
  facts_ = &facts;
  warmth_ = warmth_of(static_cast<float>(facts.size()));
  reach_ = reach_of(facts);
  appraiser_.reset(*games_, guidance_.hints, *guidance_.constants, warmth_, reach_);
}

// Whether a person's mark or an imported value may point at an open child.
bool MovePicker::advised(const Tally& tally) const {
  const bool hinted = guidance_.hints != nullptr && !guidance_.hints->empty();
  if (!hinted && !steered()) return false;
  const auto marked = [&](std::uint64_t name) {
    return steered() && guidance_.steering->rank(name) != Steering::kUsual;
  };
  return std::ranges::any_of(tally.open_children(), [&](std::uint32_t child) {
    bool found = marked(name_of(tally.list(), child));
    tally.for_open_lands(child, [&](std::size_t land) {
      const Fingerprint fingerprint = tally.list().lands()[land].fingerprint;
      found |= marked(fingerprint.high) || (hinted && guidance_.hints->find(fingerprint));
    });
    return found;
  });
}

void MovePicker::line_up(const Tally& tally) {
  for (const std::uint32_t child : tally.open_children()) {
    if (outlined_as_lost(tally, child)) {
      add_option(tally, child);
      continue;
    }
    tally.for_open_lands(
        child, [&](std::size_t land) { games_->prefetch(tally.list().lands()[land].fingerprint); });
    const float place = quick_log2(static_cast<float>(child + 2));
    waiting_.push_back(
        {open_lives(tally, child) + guidance_.constants->lives_per_place * place, child});
  }
  if (cost_ == kNoLimit) {
    std::ranges::reverse(waiting_);
  } else {
    std::ranges::sort(waiting_, std::greater());
  }
}

void MovePicker::add_heap_moves(const Tally& tally, KeyView land, Fingerprint fingerprint) {
  land_.assign(land.begin(), land.end());
  for (Nimber smaller = tally.knowledge().least(); smaller < tally.heap(); ++smaller) {
    if (tally.knowledge().is_not(smaller)) continue;
    Move& move = moves_.emplace_back(Move{kHeapMove});
    move.outlined = games_->outlined(fingerprint, reach_) == smaller;
    appraiser_.aim({land_.data(), land_.size()}, fingerprint, smaller, options_.emplace_back(),
                   move.standing);
    hope_ += move.standing.chance;
  }
}

void MovePicker::add_option(const Tally& tally, std::uint32_t child) {
  Move move{child, tally.child(child).revision, outlined_as_lost(tally, child)};
  Option option;
  appraiser_.describe(tally, child, option, move.standing);
  moves_.push_back(move);
  options_.push_back(option);
  hope_ += move.standing.chance;
  appraised_ += 1;
  appraised_wins_ += option.child_numbers(option.initial).win;
}

bool MovePicker::wants_option() const {
  if (waiting_.empty()) return false;
  const SearchConstants& constants = *guidance_.constants;
  const float width = constants.width * std::sqrt(1 + cost_ / constants.width_cost);
  return static_cast<float>(options_.size()) < width || hope_ < constants.hope;
}

void MovePicker::add_next_option(const Tally& tally) {
  add_option(tally, waiting_.back().child);
  waiting_.pop_back();
}

// Only here may it be interrupted, since a search that is stopping updates its couples once more.
void MovePicker::add_first_options(const Tally& tally) {
  while (wants_option()) {
    add_next_option(tally);
    WorkGuard::note_work(50 + 4 * options_.back().land.size(), options_.size() + waiting_.size());
  }
  cast_doubts(tally);
}

// Returns whether there are new options.
bool MovePicker::widen(const Tally& tally) {
  const std::size_t before = options_.size();
  while (wants_option()) add_next_option(tally);
  return options_.size() > before;
}

bool MovePicker::outlined_as_lost(const Tally& tally, std::uint32_t child) const {
  Nimber value = 0;
  bool outlined = true;
  tally.for_open_lands(child, [&](std::size_t land) {
    const auto nimber = games_->outlined(tally.list().lands()[land].fingerprint, reach_);
    outlined &= nimber.has_value();
    value ^= nimber.value_or(0);
  });
  return outlined && value == tally.child(child).heap;
}

void MovePicker::update(const Tally& tally) {
  if (tally.settled()) return options_.clear();
  bool changed = false;
  std::size_t kept = 0;
  hope_ = 0;
  for (std::size_t index = 0; index < moves_.size(); ++index) {
    Move& move = moves_[index];
    Option& option = options_[index];
    const bool refuted = move.child == kHeapMove ? tally.knowledge().is_not(option.heap)
                                                 : !tally.child(move.child).open;
    if (refuted || (option.question && answer_for(move.child, option))) {
      changed = true;
      continue;
    }
    if (option.in_sum && move.revision != tally.child(move.child).revision) {
      move.revision = tally.child(move.child).revision;
      move.outlined = outlined_as_lost(tally, move.child);
      appraiser_.describe(tally, move.child, option, move.standing);
      changed = true;
    }
    hope_ += move.standing.chance;
    if (kept != index) {
      options_[kept] = option;
      moves_[kept] = move;
    }
    ++kept;
  }
  options_.resize(kept);
  moves_.resize(kept);
  std::erase_if(waiting_, [&](Waiting waiting) { return !tally.child(waiting.child).open; });
  if (widen(tally) || changed || follows_steering()) cast_doubts(tally);
}

void MovePicker::note_spent(const Tally& tally, float spent) {
  bool changed = false;
  spent_ = spent;
  if (spent > cost_ && !waiting_.empty()) {
    cost_ = spent;
    changed = widen(tally);
  }
  if (spent > kFadeFrom) {
    const float trust = std::max(0.F, 1 - quick_log2(spent / kFadeFrom) / kFadeDoublings);
    changed |= std::exchange(trust_, trust) != trust;
  }
  if (tally.settled()) return;
  if (spent >= consults_at_) {
    consult_analogues(tally);
    changed = true;
  }
  if (changed) cast_doubts(tally);
}

bool MovePicker::reconsider(const Tally& tally, std::size_t index, float spent) {
  Option& option = options_[index];
  Move& move = moves_[index];
  move.spent = spent;
  if (spent_ >= kDearCouple) weigh_effort(index);
  if (!option.in_sum || spent < kLeastOverrun) return false;
  const Fingerprint before = option.fingerprint;
  appraiser_.note_step_cost(tally, move.child, option, spent);
  appraiser_.describe(tally, move.child, option, move.standing);
  return option.fingerprint != before;
}

void MovePicker::cast_doubts(const Tally& tally) {
  constexpr float kMostBits = 12;
  assert(!options_.empty() && options_.size() == moves_.size());
  float commonest = kNoLimit;
  float rarest = 0;
  float usual = kNoLimit;
  bool has_outlined = false;
  for (std::size_t index = 0; index < options_.size(); ++index) {
    if (options_[index].question) continue;
    const Move& move = moves_[index];
    commonest = std::min(commonest, move.standing.rarity);
    rarest = std::max(rarest, move.standing.rarity);
    usual = std::min(usual, move.standing.untouched);
    has_outlined |= move.outlined;
  }
  usual = std::max(usual, static_cast<float>(reach_));
  const SearchConstants& constants = *guidance_.constants;
  for (std::size_t index = 0; index < options_.size(); ++index) {
    Move& move = moves_[index];
    const Standing& child = move.standing;
    Option& option = options_[index];
    const float bits = constants.rarity_doubt * (child.rarity - commonest) +
                       constants.untouched_doubt * std::max(child.untouched - usual, 0.F);
    option.doubt = child.chance_doubt * quick_exp2(std::min(bits, kMostBits) * trust_);
    if (trust_ < 1) option.doubt /= quick_power(child.chance_doubt, kChanceFade * (1 - trust_));
    if (move.analogue_loses.has_value())
      option.doubt =
          *move.analogue_loses ? std::min(option.doubt, 1.F) : option.doubt * kDoubtOfWonAnalogue;
    // A variant that guesses no rarity leaves them all at zero.
    if (rarest > 0) option.appeal = std::max(kLeastAppeal, quick_exp2(kUsualRarity - child.rarity));
    if (has_outlined) option.doubt = move.outlined ? 1 : option.doubt * kDoubtBesideOutline;
    if (move.outlined) option.appeal = quick_exp2(kUsualRarity);
    move.share = 1;
    if (spent_ >= kDearCouple) weigh_effort(index);
  }
  if (follows_steering()) steer(tally);
}

int MovePicker::rank_of(const Tally& tally, std::size_t option) const {
  if (moves_[option].child == kHeapMove) return Steering::kUsual;
  const int rank = guidance_.steering->rank(name_of(tally.list(), moves_[option].child));
  if (rank != Steering::kUsual || options_[option].in_sum) return rank;
  // A land is also itself beside others whose nimbers are known.
  return guidance_.steering->rank(options_[option].fingerprint.high);
}

// The best rank that is left keeps its own numbers, so the couple's numbers stay honest.
void MovePicker::steer(const Tally& tally) {
  constexpr std::array kHandicaps{1.F, 1e7F, 1e14F};
  int best = Steering::kLast;
  for (std::size_t option = 0; option < options_.size(); ++option)
    best = std::min(best, rank_of(tally, option));
  for (std::size_t option = 0; option < options_.size(); ++option)
    options_[option].doubt *= kHandicaps[std::max(rank_of(tally, option) - best, 0)];
}

std::size_t MovePicker::memory_bytes() const {
  return appraiser_.memory_bytes() + options_.capacity() * sizeof(Option) +
         moves_.capacity() * sizeof(Move) + waiting_.capacity() * sizeof(Waiting) +
         land_.capacity();
}

}  // namespace sprouts
