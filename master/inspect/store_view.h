// What a store's facts say about positions, with no search. It only reads, so it works beside a
// live run, and sees the store as it was when that was opened.
#pragma once

#include "common/guide/model/modelled_games.h"
#include "master/session/session.h"
#include "master/store/store.h"

namespace sprouts {

// How far the moves of a position are known.
struct MoveTally {
  std::uint64_t children = 0;  // Distinct to the search, with the moves in a heap.
  std::uint64_t refuted = 0;   // Known to leave a win.
  bool has_winner = false;

  // What follows for the position, even if the store lacks that fact.
  Outcome outcome() const {
    if (has_winner) return Outcome::kWin;
    return refuted == children ? Outcome::kLoss : Outcome::kUnknown;
  }
};

// The inverse of label_of. Nothing for the label of a list.
std::optional<std::pair<Position, Play>> read_label(const std::string& label);

class StoreView {
 public:
  explicit StoreView(const Store& store) : store_(store), games_(kCacheBytes) {}

  Answer look_up(const Position& position, Play play);
  Outcome outcome(const Sum& sum) const;
  // With the lands of known nimber folded into its heap.
  Sum folded(const Sum& sum) const;
  // Each once, with its lands in order.
  std::vector<Sum> children(const Sum& sum);
  MoveTally moves(const Sum& sum);
  // The opinion of the store's model, which proves nothing.
  Difficulty guess(KeyView land, Nimber heap);

  const Store& store() const { return store_; }
  ModelledGames& games() { return games_; }

 private:
  static constexpr std::size_t kCacheBytes = std::size_t{16} << 20;

  const Store& store_;
  ModelledGames games_;
  std::optional<float> warmth_;  // Once the model is read.
};

}  // namespace sprouts
