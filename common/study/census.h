// Lands counted by lives and nimber, with the smallest land of each nimber. The result does not
// depend on the order in which lands are added.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "common/game/key.h"
#include "common/study/histogram.h"

namespace sprouts {

class Census {
 public:
  // Fewest lives first, then shortest text.
  struct Example {
    int lives = 0;
    std::string text;
  };

  // Asks for the land's text only if it might be the smallest.
  void add(int lives, Nimber nimber, const std::function<std::string()>& text);

  const Histogram& nimbers() const { return nimbers_; }
  const std::map<int, Histogram>& by_lives() const { return by_lives_; }
  const std::map<int, Example>& smallest() const { return smallest_; }

  // A heading, then a row for each number of lives, with a column for each nimber.
  std::vector<std::string> table() const;

 private:
  Histogram nimbers_;
  std::map<int, Histogram> by_lives_;
  std::map<int, Example> smallest_;
};

}  // namespace sprouts
