// The picker's last stage. At a dear couple the proof numbers of rival replies say little, and the
// model may not know the best one at all. So the children's analogues say which replies will hold,
// and each of those gets a share of the work.
#include <utility>

#include "common/facts/known_sum.h"
#include "common/guide/analogues.h"
#include "common/guide/move_picker.h"
#include "common/host/work_guard.h"

namespace sprouts {

std::optional<bool> MovePicker::loses_by_analogy(const Tally& tally, std::size_t index) const {
  const std::uint32_t child = moves_[index].child;
  KnownSum sum(child == kHeapMove ? options_[index].heap : tally.child(child).heap);
  const auto add = [&](KeyView land) {
    if (!sum.blank()) sum.add(known_of_analogues(*games_, land, *facts_));
  };
  if (child == kHeapMove) {
    add(options_[index].land);
  } else {
    tally.for_open_lands(child, [&](std::size_t land) { add(tally.list().key(land)); });
  }
  return sum.loses();
}

void MovePicker::consult_analogues(const Tally& tally) {
  consults_at_ = 2 * spent_;
  if (std::ranges::any_of(moves_, &Move::outlined)) return;
  try {
    for (std::size_t index = 0; index < moves_.size(); ++index) {
      if (!options_[index].question) moves_[index].analogue_loses = loses_by_analogy(tally, index);
    }
    // Only a couple that will win has a reply to look for.
    if (!land_.empty() &&
        known_of_analogues(*games_, {land_.data(), land_.size()}, *facts_).is_not(tally.heap())) {
      add_questions();
    }
  } catch (const Interrupted&) {
    return;  // The order can do without, and the guard will speak again.
  }
}

void MovePicker::add_questions() {
  std::vector<std::pair<std::size_t, Key>> unasked;
  for (std::size_t index = 0; index < moves_.size(); ++index) {
    const Move& move = moves_[index];
    const Option& option = options_[index];
    if (option.question || option.in_sum || move.child == kHeapMove) continue;
    if (move.asked || move.analogue_loses.has_value()) continue;
    if (auto analogue = least_analogue(*games_, option.land))
      unasked.emplace_back(index, std::move(*analogue));
  }
  const std::size_t questions = unasked.size() + std::ranges::count_if(options_, &Option::question);
  const float budget = kQuestionShare * spent_ / std::max(static_cast<float>(questions), 1.F);
  if (budget < kLeastOverrun) return;
  question_budget_ = budget;
  for (auto& [index, analogue] : unasked) {
    moves_[index].asked = true;
    const KeyView land = analogues_.emplace_front(std::move(analogue));
    Option question;
    question.land = land;
    question.fingerprint = fingerprint_of(land);
    question.heap = options_[index].heap;
    question.question = true;
    if (answer_for(moves_[index].child, question)) continue;
    options_.push_back(question);
    moves_.push_back({moves_[index].child});
  }
}

bool MovePicker::answer_for(std::uint32_t child, const Option& question) {
  const Knowledge known = facts_->find(question.fingerprint);
  if (!known.settles(question.heap)) return false;
  // A child's own move comes before its question.
  std::ranges::find(moves_, child, &Move::child)->analogue_loses = known.is(question.heap);
  return true;
}

std::uint64_t MovePicker::analogy_name(const Tally& tally, std::size_t index) const {
  const std::uint32_t child = moves_[index].child;
  if (child == kHeapMove) return options_[index].heap;
  return name_of(tally.list(), child) + tally.list().children()[child].heap;
}

std::vector<Analogy> MovePicker::analogies(const Tally& tally) const {
  std::vector<Analogy> analogies;
  for (std::size_t index = 0; index < options_.size(); ++index) {
    if (const std::optional<bool> loses = moves_[index].analogue_loses)
      analogies.push_back({analogy_name(tally, index), *loses});
  }
  std::ranges::sort(analogies, {}, &Analogy::child);
  return analogies;
}

void MovePicker::heed(const Tally& tally, std::span<const Analogy> analogies) {
  assert(!tally.settled() && std::ranges::is_sorted(analogies, {}, &Analogy::child));
  for (std::size_t index = 0; index < options_.size(); ++index) {
    const std::uint64_t name = analogy_name(tally, index);
    const auto found = std::ranges::lower_bound(analogies, name, {}, &Analogy::child);
    if (found != analogies.end() && found->child == name)
      moves_[index].analogue_loses = found->loses;
  }
  cast_doubts(tally);
}

void MovePicker::weigh_effort(std::size_t index) {
  Move& move = moves_[index];
  Option& option = options_[index];
  if (option.question) {
    option.doubt = move.spent < question_budget_ ? 1 : kNoLimit;
  } else if (move.analogue_loses == true) {
    const float share = std::min((kDearCouple + move.spent) / spent_, 1.F);
    option.doubt *= share / std::exchange(move.share, share);
  }
}

}  // namespace sprouts
