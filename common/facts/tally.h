// The exact logic of one couple: what the facts about its children prove. It guesses nothing, and
// the order in which children come cannot change what it concludes.
//
//   A child's nimber is the exclusive or of its lands' and its heap.
//   No land has the nimber of one of its children.
//   If no child has the nimber k, and the land has no smaller one, then the land's nimber is k.
#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "common/facts/counters.h"
#include "common/facts/fact_table.h"
#include "common/game/child_list.h"

namespace sprouts {

class Tally {
 public:
  struct Child {
    std::uint16_t open_lands = 0;  // Those whose nimbers are not known.
    Nimber heap = 0;               // The couple's, with the child's own and its known lands.
    bool open = true;              // Whether it may yet lose.
    std::uint32_t revision = 0;    // Rises whenever more is known about one of its lands.
  };

  // Without a land, it is a choice among sums, which "has nimber 0" if all of them win.
  void begin(std::optional<Fingerprint> land, Nimber heap, const FactTable& facts);
  // Append children here, and then have them counted.
  ChildList& list() { return list_; }
  void count_new_children(const FactTable& facts) {
    count_children(list_.children().size(), facts);
  }
  // Only the list's first `count`. The table is told to expect the others, so they wait less.
  void count_children(std::size_t count, const FactTable& facts);
  // Says that the list holds every child. Before that, the couple cannot be found to lose.
  void close();
  // What it has once seen it keeps, even if the table forgets.
  void refresh(const FactTable& facts);
  // The same for a single fact, without the table.
  void learn(Fingerprint land, Knowledge knowledge);
  // The same for one land of one child, by its index in the list, and even if the couple is
  // settled. The list of open children follows at the next of the calls above.
  void learn_of(std::size_t child, std::size_t land, Knowledge knowledge) {
    const Knowledge merged = known_[land].merged(knowledge);
    if (std::exchange(known_[land], merged) != merged) judge(static_cast<std::uint32_t>(child));
  }

  Nimber heap() const { return heap_; }
  Knowledge knowledge() const { return knowledge_; }
  bool settled() const { return knowledge_.settles(heap_); }
  std::optional<std::size_t> losing_child() const { return losing_child_; }

  const ChildList& list() const { return list_; }
  const Child& child(std::size_t index) const { return children_[index]; }
  std::optional<Nimber> nimber_of(std::size_t child) const {
    if (children_[child].open_lands > 0) return std::nullopt;
    return children_[child].heap ^ heap_;
  }
  Knowledge known_of(std::size_t land) const { return known_[land]; }
  // Calls visit with the index in the list of each of a child's lands whose nimber is not known.
  template <typename Visit>
  void for_open_lands(std::size_t child, Visit visit) const {
    const ChildList::Child& listed = list_.children()[child];
    for (std::size_t land = listed.first_land; land < listed.first_land + listed.land_count;
         ++land) {
      if (!known_[land].exact()) visit(land);
    }
  }
  // In the order of the list. Once it is closed, equal children count once.
  std::span<const std::uint32_t> open_children() const { return open_; }

  std::size_t memory_bytes() const;
  // Adds the look-ups since the last call.
  void count(Counters& counters);

 private:
  Knowledge look_up(Fingerprint land, const FactTable& facts);
  void expect_new_children(const FactTable& facts);
  template <typename Source>
  void review(Source source);
  void judge(std::uint32_t index);
  void drop_duplicates();
  void conclude();

  std::optional<Fingerprint> land_;
  Nimber heap_ = 0;
  bool closed_ = false;
  Knowledge knowledge_;
  std::optional<std::size_t> losing_child_;

  ChildList list_;
  std::vector<Child> children_;   // For each child of the list.
  std::vector<Knowledge> known_;  // For each land of the list.
  std::vector<std::uint32_t> open_;
  std::size_t expected_lands_ = 0;
  std::uint64_t probes_ = 0;
  std::uint64_t hits_ = 0;
};

}  // namespace sprouts
