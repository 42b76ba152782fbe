#include "common/proof/expansion.h"

#include <bit>

namespace sprouts {
namespace {

ProofNumbers first_numbers(Difficulty difficulty, Nimber heap) {
  const float scale = 1 + 0.3F * static_cast<float>(heap);
  return {difficulty.win, difficulty.lose * scale};
}

}  // namespace

void Expansion::reset(Nimber heap) {
  children_.clear();
  known_.clear();
  options_.clear();
  option_child_.clear();
  fingerprint_.reset();
  heap_ = heap;
  knowledge_ = {};
  losing_child_.reset();
}

// Returns whether the child is still open, and then describes it in `option`.
bool Expansion::fold(std::uint32_t index, const FactTable& facts, Option& option) {
  const ChildList::Child& child = children_.children()[index];
  const std::span<const ChildList::Land> lands = children_.lands();
  Nimber value = child.heap;
  std::size_t open = 0;
  std::size_t hardest = 0;
  std::size_t easiest = 0;
  float all_nimbers = 0;
  for (std::size_t land = child.first_land; land < child.first_land + child.land_count; ++land) {
    Knowledge& known = known_[land];
    if (!known.exact()) known = known.merged(facts.find(lands[land].fingerprint));
    if (known.exact()) {
      value ^= known.least();
      continue;
    }
    const float cost = lands[land].difficulty.lose;
    if (open == 0 || cost > lands[hardest].difficulty.lose) hardest = land;
    if (open == 0 || cost <= lands[easiest].difficulty.lose) easiest = land;
    all_nimbers += cost;
    ++open;
  }
  if (open == 0) {
    // No land has the nimber of one of its children.
    if (value < kNimberLimit && (fingerprint_ || value == heap_)) {
      knowledge_ = knowledge_.merged(Knowledge::other_than(value));
    }
    if (value == heap_) losing_child_ = index;
    return false;
  }

  const auto heap = static_cast<Nimber>(value ^ heap_);
  // "Not k" says nothing about a sum, and cannot be recorded for a very large k.
  const bool in_sum = open > 1 || heap >= kNimberLimit;
  if (!in_sum && known_[hardest].is_not(heap)) return false;

  const std::size_t next = in_sum ? easiest : hardest;
  const Nimber next_heap = in_sum ? known_[next].least() : heap;
  if (option.fingerprint != lands[next].fingerprint || option.heap != next_heap) {
    option.land = children_.key(lands[next]);
    option.fingerprint = lands[next].fingerprint;
    option.heap = next_heap;
    option.initial = first_numbers(lands[next].difficulty, next_heap);
  }
  option.in_sum = in_sum;
  if (in_sum) {
    const Difficulty last = lands[hardest].difficulty;
    const float others = std::max(0.F, all_nimbers - last.lose - lands[next].difficulty.lose);
    option.rest = {others + last.win, others + last.lose};
  }
  return true;
}

void Expansion::take_children(std::size_t first, const FactTable& facts) {
  for (const ChildList::Land& land : children_.lands().subspan(known_.size())) {
    facts.prefetch(land.fingerprint);
  }
  known_.resize(children_.lands().size());
  for (auto child = static_cast<std::uint32_t>(first); child < children_.children().size();
       ++child) {
    Option option;
    if (!fold(child, facts, option)) continue;
    options_.push_back(option);
    option_child_.push_back(child);
  }
}

// Two children with the same lands and heap would be counted twice.
void Expansion::drop_duplicates() {
  const auto identity = [&](std::size_t option) {
    const ChildList::Child& child = children_.children()[option_child_[option]];
    Fingerprint sum{0, child.heap};
    for (const ChildList::Land& land : children_.lands(child)) {
      sum = {sum.high + land.fingerprint.high, sum.low + land.fingerprint.low};
    }
    return sum;
  };
  thread_local std::vector<std::uint32_t> slots;
  slots.assign(std::bit_ceil(2 * options_.size() + 1), 0);
  std::size_t kept = 0;
  for (std::size_t option = 0; option < options_.size(); ++option) {
    const Fingerprint own = identity(option);
    std::size_t slot = own.high & (slots.size() - 1);
    while (slots[slot] != 0 && identity(slots[slot] - 1) != own)
      slot = (slot + 1) & (slots.size() - 1);
    if (slots[slot] != 0) continue;
    options_[kept] = options_[option];
    option_child_[kept] = option_child_[option];
    slots[slot] = static_cast<std::uint32_t>(++kept);
  }
  options_.resize(kept);
  option_child_.resize(kept);
}

// With no option left, every child wins and every smaller heap is ruled out.
void Expansion::conclude() {
  if (!settled() && options_.empty()) knowledge_ = knowledge_.merged(Knowledge::exactly(heap_));
  if (settled()) {
    options_.clear();
    option_child_.clear();
  }
}

void Expansion::expand(Games& games, KeyView land, Nimber heap, const FactTable& facts) {
  reset(heap);
  fingerprint_ = fingerprint_of(land);
  knowledge_ = facts.find(*fingerprint_);
  if (settled()) return;

  Game& game = games.of(land);
  game.begin_moves(land);
  for (bool more = true; more && !settled();) {
    const std::size_t first = children_.children().size();
    more = game.next_moves(children_);
    take_children(first, facts);
  }
  if (!settled()) {
    drop_duplicates();
    // The list's bytes may have moved while it grew.
    for (std::size_t option = 0; option < options_.size(); ++option) {
      for (const ChildList::Land& part :
           children_.lands(children_.children()[option_child_[option]])) {
        if (part.fingerprint == options_[option].fingerprint)
          options_[option].land = children_.key(part);
      }
    }
    if (knowledge_.least() < heap) {
      land_.assign(land.begin(), land.end());
      const Difficulty difficulty = game.difficulty(land);
      for (Nimber smaller = 0; smaller < heap; ++smaller) {
        if (knowledge_.is_not(smaller)) continue;
        options_.push_back({{land_.data(), land_.size()},
                            *fingerprint_,
                            smaller,
                            false,
                            first_numbers(difficulty, smaller),
                            {}});
        option_child_.push_back(kHeapMove);
      }
    }
  }
  conclude();
}

void Expansion::assign(Games& games, std::span<const Sum> children, const FactTable& facts) {
  reset(0);
  for (const Sum& child : children) {
    for (const Key& land : child.lands) children_.add_land(land, games.of(land).difficulty(land));
    children_.finish_child(child.heap);
  }
  take_children(0, facts);
  conclude();
}

void Expansion::refresh(const FactTable& facts) {
  if (settled()) return;
  if (fingerprint_) knowledge_ = knowledge_.merged(facts.find(*fingerprint_));
  std::size_t kept = 0;
  for (std::size_t index = 0; index < options_.size(); ++index) {
    Option& option = options_[index];
    const std::uint32_t child = option_child_[index];
    // Heap moves come last, after every child that could rule them out.
    if (child == kHeapMove ? knowledge_.is_not(option.heap) : !fold(child, facts, option)) continue;
    if (kept != index) {
      options_[kept] = option;
      option_child_[kept] = child;
    }
    ++kept;
  }
  options_.resize(kept);
  option_child_.resize(kept);
  conclude();
}

std::size_t Expansion::memory_bytes() const {
  return children_.memory_bytes() + known_.capacity() * sizeof(Knowledge) + land_.capacity() +
         options_.capacity() * (sizeof(Option) + sizeof(std::uint32_t));
}

}  // namespace sprouts
