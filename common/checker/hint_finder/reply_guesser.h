// Guesses the move that wins a misère position, for a line that gives none. A land stands in many
// positions, and the hash of a position is the sum of its lands'. So it remembers what each move of
// a land leaves once the lemmas are applied, and then a move costs one addition and one look-up.
#pragma once

#include <unordered_map>

#include "common/checker/hint_finder/citation_finder.h"

namespace sprouts::checker {

class ReplyGuesser {
 public:
  explicit ReplyGuesser(CitationFinder& citations) : citations_(citations) {}

  // Adds the hints of a move whose result hashes like a loss of the segment, if it finds one.
  bool guess(std::string_view position, std::vector<int>& hints);
  std::size_t bytes() const { return bytes_; }

 private:
  struct Land {
    std::string text;
    int regions = 0;  // As written.
    Residue residue;
    std::vector<Residue> results;  // Of its first moves.
    bool has_all_results = false;
  };

  // A land in the position in hand.
  struct Part {
    Land* land;
    int first_region;
  };

  Land& land_of(std::string_view text);
  Residue residue_of(const Position& position);
  bool try_moves(const Part& part, std::size_t first_move, Residue whole, std::vector<int>& hints);

  CitationFinder& citations_;
  std::unordered_map<Hash, Land> lands_;  // By their text.
  std::size_t bytes_ = 0;
  std::vector<Part> parts_;
  Simplifier simplifier_;
  Position written_, child_, simple_;
};

}  // namespace sprouts::checker
