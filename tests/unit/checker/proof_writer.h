// A small, slow prover that makes certificates for the checker's tests without the solver.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "common/checker/rewriter.h"

namespace sprouts::checker::test {

using Lines = std::vector<std::string>;

Position parse(const std::string& text);
// All keys of the position once it is simplified.
std::set<std::string> keys_of(const Position& position);

class ProofWriter {
 public:
  // Applies the lemmas in an order unlike the checker's: the last match first.
  explicit ProofWriter(Lines lemmas = {});

  int nimber(const Position& position);
  bool wins_misere(const Position& position);

  // Each is pruned, so that it has few facts to spare.
  Lines prove_nimber(const std::string& position);
  Lines prove_misere(const std::string& position);

 private:
  struct Sum {
    Lines lands;
    int heap = 0;
  };

  Sum sum_of(Position position);
  std::string name_of(const Position& position);
  int nimber(const Sum& sum);
  int land_nimber(const std::string& land);
  void show_exact(const std::string& land);
  void show_not(const std::string& land, int value);
  void show_misere(const Position& position);

  Lines lemmas_;
  RuleBook rules_;
  std::map<std::string, std::string> names_;
  std::map<std::string, int> nimbers_;
  std::map<std::string, bool> misere_wins_;
  std::set<std::string> shown_;
  Lines lines_;
};

}  // namespace sprouts::checker::test
