// Guesses a land's nimber, and how hard and how useful its couples are, with a model's network.
#pragma once

#include "common/game/plane/plane_game.h"
#include "common/guide/model/guess_cache.h"
#include "common/guide/model/model.h"
#include "common/guide/model/outputs.h"

namespace sprouts::plane {

class DifficultyModel {
 public:
  // What the network said of a land, in steps of an eighth of a bit from some least value. With its
  // tag it fills one cache line.
  struct Guess {
    struct Measures {
      std::uint8_t lose, win, reply;
    };
    std::array<std::uint8_t, kGuessedNimbers> odds;  // By output.
    std::array<Measures, kHeapsWithOutputs> beside;  // By heap_place.
    Measures any;
    Measures per_warmth;
    std::uint16_t untouched;
  };
  static_assert(sizeof(Guess) == 60);
  using Guesses = GuessCache<Guess>;

  DifficultyModel(SharedModel model, std::size_t row_bytes, Guesses& guesses)
      : model_(std::move(model)),
        salt_(model_->normal->salt()),
        rows_(row_bytes),
        guesses_(guesses) {}

  const SharedModel& model() const { return model_; }
  void set_model(SharedModel model);

  void prefetch(Fingerprint land) const { guesses_.prefetch(land.high ^ salt_); }
  Difficulty estimate(PlaneGame& game, KeyView key, Fingerprint fingerprint, Nimber heap,
                      float warmth);
  // For a land that has been read already, in a cold table.
  Difficulty estimate(const RegionGraph& land, KeyView key, Nimber heap);

 private:
  Guess guess_about(const RegionGraph& land);
  static Difficulty difficulty_from(const Guess& guess, KeyView key, Nimber heap, float warmth);

  SharedModel model_;
  std::uint64_t salt_;
  RowCache rows_;
  Guesses& guesses_;
  RegionTree tree_;
  FixedTrace trace_;
};

}  // namespace sprouts::plane
