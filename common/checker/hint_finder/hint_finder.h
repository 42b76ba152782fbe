// Leads the kernel through one segment. Nothing in this folder is trusted: it reaches the kernel
// only as hints and as further lines to prove, so a mistake can only cause a refusal.
#pragma once

#include <ostream>

#include "common/checker/hint_finder/citation_finder.h"
#include "common/checker/hint_finder/lemma_steps.h"
#include "common/checker/hint_finder/reply_guesser.h"

namespace sprouts::checker {

class HintFinder final : private Guide {
 public:
  // If there is a stream, it gets the segment in the hinted form.
  HintFinder(bool misere, std::size_t lemma_bytes, std::ostream* hinted, FactSupply supply = {});
  HintFinder(const HintFinder&) = delete;
  HintFinder& operator=(const HintFinder&) = delete;

  // Throws unless the kernel accepts the line.
  void add(std::string_view text);
  // The same for a given line. The supply may call it.
  void give(std::string_view text);
  // About what its lines take.
  std::size_t bytes() const { return bytes_ + citations_.bytes() + guesser_.bytes(); }

 private:
  void look_at(const Position& position, Value wanted, int weight_limit) override;
  void add_fact(std::string_view text, const Line& line);
  void look_for_move(const Line& line, const Position& written) override;
  void submit(std::string_view text, const Line& line);

  bool misere_;
  std::ostream* hinted_;
  Segment segment_;
  CitationFinder citations_;
  ReplyGuesser guesser_{citations_};
  LemmaSteps lemma_steps_;
  bool has_given_ = false;
  bool thorough_ = false;  // In the second try of a line.
  Simplifier simplifier_;
  Position child_, simple_;
  std::size_t bytes_ = 0;
  std::vector<int> spare_hints_;
  std::string hinted_line_;
};

}  // namespace sprouts::checker
