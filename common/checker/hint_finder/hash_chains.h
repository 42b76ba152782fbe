// Lists of numbers under hashes. The table holds the latest of each, so that most look-ups miss the
// cache only once. Only 32 bits of a hash are kept: the caller's test decides.
#pragma once

#include <cassert>
#include <utility>
#include <vector>

#include "common/checker/hint_finder/hash.h"

namespace sprouts::checker {

class HashChains {
 public:
  void add(Hash hash, int number) {
    assert(number >= 0);
    Slot& slot = slots_[place_of(tag_of(hash))];
    if (slot.latest.number >= 0) {
      earlier_.push_back(slot.latest);
      slot.latest = {number, static_cast<int>(earlier_.size()) - 1};
      return;
    }
    slot = {tag_of(hash), {number}};
    if (++lists_ * 2 <= slots_.size()) return;
    for (const Slot& old : std::exchange(slots_, std::vector<Slot>(slots_.size() * 2))) {
      if (old.latest.number >= 0) slots_[place_of(old.tag)] = old;
    }
  }

  // The latest number under this hash that passes the test, or -1.
  template <typename Test>
  int find(Hash hash, Test test) const {
    Entry entry = slots_[place_of(tag_of(hash))].latest;
    while (entry.number >= 0 && !test(entry.number)) {
      entry = entry.next < 0 ? Entry() : earlier_[entry.next];
    }
    return entry.number;
  }

 private:
  struct Entry {
    int number = -1;
    int next = -1;
  };
  struct Slot {
    std::uint32_t tag = 0;
    Entry latest;
  };

  static std::uint32_t tag_of(Hash hash) { return static_cast<std::uint32_t>(mix(hash) >> 32); }
  // Of the tag's list, or else where that would go.
  std::size_t place_of(std::uint32_t tag) const {
    for (std::size_t next = tag;; ++next) {
      const std::size_t at = next & (slots_.size() - 1);
      if (slots_[at].tag == tag || slots_[at].latest.number < 0) return at;
    }
  }

  std::vector<Slot> slots_ = std::vector<Slot>(64);
  std::size_t lists_ = 0;
  std::vector<Entry> earlier_;
};

}  // namespace sprouts::checker
