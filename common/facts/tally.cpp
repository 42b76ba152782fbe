#include "common/facts/tally.h"

#include <bit>
#include <cassert>
#include <utility>

namespace sprouts {

void Tally::begin(std::optional<Fingerprint> land, Nimber heap, const FactTable& facts) {
  land_ = land;
  heap_ = heap;
  closed_ = false;
  knowledge_ = land ? facts.find(*land) : Knowledge();
  losing_child_.reset();
  list_.clear();
  children_.clear();
  known_.clear();
  expected_lands_ = 0;
  open_.clear();
}

Knowledge Tally::look_up(Fingerprint land, const FactTable& facts) {
  const Knowledge found = facts.find(land);
  ++probes_;
  hits_ += found.empty() ? 0 : 1;
  return found;
}

void Tally::judge(std::uint32_t index) {
  const ChildList::Child& listed = list_.children()[index];
  Child& child = children_[index];
  Nimber value = listed.heap;
  Knowledge last_open;
  child.open_lands = 0;
  for (const Knowledge known : std::span(known_).subspan(listed.first_land, listed.land_count)) {
    if (known.exact()) {
      value ^= known.least();
    } else {
      ++child.open_lands;
      last_open = known;
    }
  }
  child.heap = value ^ heap_;
  ++child.revision;
  // "Not k" says nothing about a sum, so it counts only when all other lands are known.
  child.open = child.open_lands > 1 || (child.open_lands == 1 && !last_open.is_not(child.heap));
  if (child.open_lands > 0) return;
  if (value < kNimberLimit) knowledge_ = knowledge_.merged(Knowledge::other_than(value));
  if (value == heap_) losing_child_ = index;
}

void Tally::expect_new_children(const FactTable& facts) {
  for (; expected_lands_ < list_.lands().size(); ++expected_lands_)
    facts.prefetch(list_.lands()[expected_lands_].fingerprint);
}

void Tally::count_children(std::size_t count, const FactTable& facts) {
  assert(!closed_ && count <= list_.children().size());
  expect_new_children(facts);
  while (children_.size() < count) {
    for (const ChildList::Land& land : list_.lands(list_.children()[children_.size()]))
      known_.push_back(look_up(land.fingerprint, facts));
    const auto index = static_cast<std::uint32_t>(children_.size());
    children_.emplace_back();
    judge(index);
    if (children_[index].open) open_.push_back(index);
  }
}

void Tally::close() {
  assert(children_.size() == list_.children().size());
  closed_ = true;
  drop_duplicates();
  conclude();
}

void Tally::drop_duplicates() {
  const auto identity = [&](std::uint32_t index) {
    const ChildList::Child& child = list_.children()[index];
    Fingerprint sum{0, child.heap};
    for (const ChildList::Land& land : list_.lands(child))
      sum = {sum.high + land.fingerprint.high, sum.low + land.fingerprint.low};
    return sum;
  };
  thread_local std::vector<std::uint32_t> slots;
  slots.assign(std::bit_ceil(4 * open_.size() + 1), 0);
  std::erase_if(open_, [&](std::uint32_t index) {
    const Fingerprint own = identity(index);
    std::size_t slot = own.high & (slots.size() - 1);
    for (; slots[slot] != 0; slot = (slot + 1) & (slots.size() - 1)) {
      if (identity(slots[slot] - 1) == own) return true;
    }
    slots[slot] = index + 1;
    return false;
  });
}

void Tally::conclude() {
  if (closed_ && open_.empty() && !settled() && knowledge_.least() == heap_)
    knowledge_ = knowledge_.merged(Knowledge::exactly(heap_));
}

template <typename Source>
void Tally::review(Source source) {
  for (const std::uint32_t index : open_) {
    if (settled()) break;
    bool changed = false;
    for_open_lands(index, [&](std::size_t land) {
      const Knowledge merged = known_[land].merged(source(list_.lands()[land].fingerprint));
      changed |= std::exchange(known_[land], merged) != merged;
    });
    if (changed) judge(index);
  }
  std::erase_if(open_, [&](std::uint32_t index) { return !children_[index].open; });
  conclude();
}

void Tally::refresh(const FactTable& facts) {
  if (land_) knowledge_ = knowledge_.merged(facts.find(*land_));
  for (const std::uint32_t index : open_)
    for_open_lands(index,
                   [&](std::size_t land) { facts.prefetch(list_.lands()[land].fingerprint); });
  review([&](Fingerprint land) { return look_up(land, facts); });
}

void Tally::learn(Fingerprint land, Knowledge knowledge) {
  if (land == land_) knowledge_ = knowledge_.merged(knowledge);
  review([&](Fingerprint other) { return other == land ? knowledge : Knowledge(); });
}

std::size_t Tally::memory_bytes() const {
  return list_.memory_bytes() + children_.capacity() * sizeof(Child) +
         known_.capacity() * sizeof(Knowledge) + open_.capacity() * sizeof(std::uint32_t);
}

void Tally::count(Counters& counters) {
  counters.table_hits += hits_;
  counters.table_misses += probes_ - hits_;
  probes_ = hits_ = 0;
}

}  // namespace sprouts
