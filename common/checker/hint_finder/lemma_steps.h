// Breaks a lemma into steps that the kernel can follow. Each group that is met gets a lemma of its
// own, which takes one round to equate it with the model of its class.
#pragma once

#include <set>

#include "common/checker/hint_finder/group_classes.h"
#include "common/checker/kernel/segment.h"

namespace sprouts::checker {

// Throws if it cannot be read, or is past the limits.
void check_lemma_text(const Line& lemma);

class LemmaSteps {
 public:
  // Both add a line to the segment. A lemma comes with its hints.
  using AddLemma = std::function<void(std::string_view line, std::vector<int> hints)>;
  using AddFact = std::function<void(std::string_view line)>;

  LemmaSteps(bool misere, std::size_t max_bytes, const Segment& segment, AddLemma add_lemma,
             AddFact add_fact);

  // Adds the steps, and last the lemma itself. Throws if it is false or too large.
  void prove(const Line& lemma);

 private:
  using Spelling = GroupClasses::Spelling;
  using Option = GroupClasses::Option;

  void add_steps(const Line& lemma);
  void note_step();
  int lemma_for(int id, bool trivial);
  std::vector<int> round_of(int id);
  void match(const Spelling& one, const Spelling& other, std::vector<int>& hints);
  void cite(const Spelling& spelling, bool trivial, std::vector<int>& hints);
  void add_outcome(int id);

  bool misere_;
  const Segment& segment_;
  AddLemma add_lemma_;
  AddFact add_fact_;
  std::size_t bytes_left_;  // Beside the steps, which stay in the segment.
  bool used_ = false;
  GroupClasses groups_;
  // One more than the number of each group's lemmas: with its model, and with itself. Or 0.
  std::vector<std::array<int, 2>> lemmas_;
  std::set<int> outcomes_;
};

}  // namespace sprouts::checker
