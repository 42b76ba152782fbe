// Guesses a land's nimber, and how hard and how useful its couples are, with a model's network.
#pragma once

#include "common/game/plane/plane_game.h"
#include "common/guide/model/guess_cache.h"
#include "common/guide/model/model.h"
#include "common/guide/model/outputs.h"

namespace sprouts::plane {

class DifficultyModel {
 public:
  DifficultyModel(SharedModel model, std::size_t cache_bytes)
      : model_(std::move(model)), rows_(cache_bytes / 3), guesses_(cache_bytes / 3 * 2) {}

  const SharedModel& model() const { return model_; }
  void set_model(SharedModel model);

  void prefetch(Fingerprint land) const { guesses_.prefetch(land.high); }
  Difficulty estimate(PlaneGame& game, KeyView key, Fingerprint fingerprint, Nimber heap,
                      float warmth);
  // For a land that has been read already, in a cold table.
  Difficulty estimate(const RegionGraph& land, KeyView key, Nimber heap);

 private:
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
    std::uint8_t untouched;
  };
  static_assert(sizeof(Guess) <= 60);

  Guess guess_about(const RegionGraph& land);
  static Difficulty difficulty_from(const Guess& guess, KeyView key, Nimber heap, float warmth);

  SharedModel model_;
  RowCache rows_;
  GuessCache<Guess> guesses_;
  RegionTree tree_;
  FixedTrace trace_;
};

}  // namespace sprouts::plane
