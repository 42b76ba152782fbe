// What the search needs from a variant of Sprouts. A Game keeps caches and scratch space, so each
// thread has its own. Only the order of moves depends on what it did before.
//
// Misère play fits the same mould: a whole position is one land, the heap is always 0, and a
// position without a move has the empty sum as its only child. "Nimber 0" then reads "loses".
#pragma once

#include <array>

#include "common/game/child_list.h"
#include "common/game/key.h"
#include "common/game/position.h"

namespace sprouts {

inline constexpr std::size_t kGuessedNimbers = 16;
using NimberChances = std::array<float, kGuessedNimbers>;

// A guess of how hard a couple is. It orders the search and never decides it.
struct Difficulty {
  float lose = 1;       // Expansions to prove that it loses, if it does.
  float win = 1;        // Expansions to prove that it wins, if it does.
  float chance = 0.2F;  // That it loses.
  float rarity = 0;     // Minus log2 of the chance that a small proof takes it as a reply.
  // The chance of each of the least nimbers. A model gives these only for kAnyHeap.
  NimberChances nimbers{0.25F, 0.25F, 0.2F, 0.2F, 0.04F, 0.04F, 0.01F, 0.01F};
  float untouched = 0;  // The most untouched spots in one region.

  float expected_cost() const { return chance * lose + (1 - chance) * win; }
};

// In place of a heap: asks about finding the land's nimber, whatever that is.
inline constexpr Nimber kAnyHeap = 255;

class Game {
 public:
  Game() = default;
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;
  virtual ~Game() = default;

  // A sum with the position's value, after every reduction that the variant allows.
  virtual Sum encode(const Position& position) = 0;
  // Keys come from disk too: one that is malformed throws Failure.
  virtual Position decode(KeyView land) = 0;
  // The variant's own rough guess, for lands that the model (common/guide/model) does not cover.
  virtual Difficulty difficulty(KeyView /*land*/, Nimber /*heap*/) { return {}; }

  // Children come in batches, likely refutations first, so that the search can stop early.
  // next_moves appends a batch, and returns false once there are no more. Duplicates may occur.
  // Any other call on the game ends the listing. A WorkGuard may end it too, and spoils nothing.
  virtual void begin_moves(KeyView land) = 0;
  virtual bool next_moves(ChildList& children) = 0;
  // Appends every child.
  void list_moves(KeyView land, ChildList& children) {
    begin_moves(land);
    while (next_moves(children)) {
    }
  }
  // Tells it which child of the present listing refuted the land, so that it may learn an order.
  virtual void note_refutation(std::size_t /*child*/) {}
};

}  // namespace sprouts
