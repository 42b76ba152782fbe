// Draws exercises. Proofs keep to a few well-trodden lines, and a model that knows only those is
// lost one step beyond them. There are two kinds:
//
//   walks        lands a few random moves from a start
//   variations   lands that some search found dear, with a few spots or a boundary more or less
#pragma once

#include <optional>

#include "common/base/dice.h"
#include "common/facts/couple.h"
#include "common/guide/model/modelled_games.h"
#include "common/search/sample.h"

namespace sprouts {

// The land that stands for a position, as an exercise or as one that is withheld.
std::optional<Key> largest_of(const Sum& sum);

class ExerciseBank {
 public:
  struct Wish {
    int largest_start = 0;  // No exercise has more lives than it.
    float cost = 0;         // In expansions, by the model's guess.
    float warmth = 0;
  };

  ExerciseBank(Play play, std::uint64_t seed) : play_(play), dice_(seed) {}

  // The dearer it was, the likelier it is kept for variations.
  void note(const Sample& sample);
  // A heap of kAnyHeap asks for the nimber. Nothing if it finds no land.
  std::optional<Couple> draw(ModelledGames& games, const Wish& wish);

 private:
  void keep(std::vector<Couple>& shelf, const Sample& sample);
  std::optional<Couple> walk(Games& games, int largest_start);
  std::optional<Couple> vary(Games& games, const Couple& couple);

  const Play play_;
  Dice dice_;
  std::vector<Couple> dear_;
  std::vector<Couple> high_;  // Of high nimber. They are few, and cost a large search most.
};

}  // namespace sprouts
