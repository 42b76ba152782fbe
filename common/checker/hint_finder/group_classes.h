// Sorts small groups of regions into classes that play alike in all surroundings, from the end of
// play upwards. The first group of a class is its model, and each other is the model beside a heap.
//
// A model has no move that could be undone, or it would have joined the class that this leads back
// to. So a group belongs to a class one or two free moves away, or has just the moves of its model.
#pragma once

#include <deque>
#include <map>

#include "common/checker/hint_finder/hash_chains.h"
#include "common/checker/hint_finder/matcher.h"
#include "common/checker/kernel/moves.h"
#include "common/checker/kernel/simplifier.h"

namespace sprouts::checker {

class GroupClasses {
 public:
  struct NoRoom : Refusal {
    NoRoom() : Refusal(kUnreadable, "the lemma needs more memory to prove; raise --memory") {}
  };
  struct Worth {
    int model = -1;
    int heap = 0;

    auto operator<=>(const Worth&) const = default;
  };
  // Hints of small groups fit in bytes. All are kept in one pool, each list after its length.
  using Bytes = std::uint32_t;
  // A known group, and the hints that lay it on some spelling.
  struct Spelling {
    int group = 0;
    Bytes placement;
  };
  struct Option {
    unsigned label = 0;
    Bytes move;
    Spelling result;
  };
  struct Group {
    std::string text;
    Position position;  // As the kernel reads that text.
    Colouring colours;
    std::vector<Option> erasures;  // For each connector.
    std::vector<Option> moves;     // In the kernel's order.
    Worth worth;
    bool wins = true;  // In misère play, alone.
  };

  GroupClasses(bool misere, std::size_t max_bytes);

  // Classifies the group, and all that can become of it, unless it is known.
  Spelling find(const Position& position);
  const Group& operator[](int group) const { return groups_[group]; }
  Worth worth(const Option& option) const { return groups_[option.result.group].worth; }
  // The group's first move that has this label, and whose result is worth that. Null if none is.
  const Option* move_to(int group, unsigned label, Worth wanted) const;
  void add_hints(Bytes bytes, std::vector<int>& hints) const;
  // Throws NoRoom once the memory is used up.
  void spend(std::size_t bytes);

 private:
  using Signature = std::vector<std::pair<unsigned, Worth>>;

  Bytes keep_hints();
  void add(std::string text);
  Worth classify(int id);
  bool plays_like(int id, Worth like) const;

  bool misere_;
  std::size_t bytes_left_;
  std::deque<Group> groups_;
  std::deque<std::uint8_t> pool_;
  HashChains by_colours_;
  std::map<Signature, int> models_;
  Simplifier simplifier_;
  Matcher matcher_;
  Position simple_;
  Colouring colours_;
  Regions regions_;
  std::vector<int> hints_;
};

}  // namespace sprouts::checker
