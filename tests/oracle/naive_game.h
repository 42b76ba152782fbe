// Sprouts by the book, to compare everything else with: numbered spots, dead ones kept, no
// simplification, no lands, no symmetry. It shares only the Position type with the solver.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "common/game/position.h"

namespace sprouts::oracle {

struct NaivePosition {
  using Walk = std::vector<int>;
  struct Face {
    std::vector<Walk> walks;
    bool orientable = true;
    int euler_genus = 0;  // Two for a handle, one for a crosscap.
  };

  std::vector<int> lives;
  std::vector<Face> faces;

  explicit NaivePosition(const Position& position);
  Position to_position() const;
  int total_lives() const;
  std::vector<NaivePosition> children() const;
};

// Numbers game trees, so that two games have the same number just if they have the same tree.
class TreeTable {
 public:
  int number(const std::set<int>& children);
  int number(const NaivePosition& position);

  int nimber(int tree) const { return nimbers_.at(static_cast<std::size_t>(tree)); }
  bool wins_misere(int tree) const { return misere_.at(static_cast<std::size_t>(tree)); }
  std::size_t size() const { return nimbers_.size(); }

 private:
  std::map<std::set<int>, int> trees_;
  std::map<std::string, int> positions_;
  std::vector<int> nimbers_;
  std::vector<bool> misere_;
};

}  // namespace sprouts::oracle
