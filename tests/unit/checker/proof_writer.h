// A small, slow prover that makes certificates for the checker's tests without the solver.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "common/checker/hint_finder/spelling.h"
#include "common/checker/kernel/line.h"

namespace sprouts::checker::test {

using Lines = std::vector<std::string>;

Position parse(const std::string& text);
// The same text for all spellings of a position, once it is simplified.
std::string name_of(const Position& position);

class ProofWriter {
 public:
  // Applies the lemmas in an order unlike the checker's: the last match first.
  explicit ProofWriter(Lines lemmas = {});

  int nimber(const Position& position);
  bool wins_misere(const Position& position);
  // Without the word "claim".
  bool is_true(const std::string& claim);

  // Each is pruned, so that it has few facts to spare.
  Lines prove_nimber(const std::string& position);
  Lines prove_misere(const std::string& position);

 private:
  struct Sum {
    Lines lands;
    int heap = 0;
  };

  Sum sum_of(Position position);
  int nimber(const Sum& sum);
  int land_nimber(const std::string& land);
  void show_exact(const std::string& land);
  void show_not(const std::string& land, int value);
  void show_misere(const Position& position);

  Lines lemmas_;
  std::map<std::string, int> nimbers_;
  std::map<std::string, bool> misere_wins_;
  std::set<std::string> shown_;
  Lines lines_;
};

}  // namespace sprouts::checker::test
