// Guesses the outcome of a misère position, and how hard and how useful it is.
#pragma once

#include "common/guide/model/misere_reader.h"

namespace sprouts::misere {

class MisereModel {
 public:
  MisereModel(const SharedModel& model, std::size_t cache_bytes)
      : model_(model),
        reader_(model, cache_bytes / 2),
        rows_(cache_bytes / 4),
        guesses_(cache_bytes / 4) {}

  void set_model(const SharedModel& model);
  void prefetch(Fingerprint position) const { guesses_.prefetch(position.high); }
  Difficulty estimate(KeyView position, Fingerprint fingerprint, float warmth);

 private:
  struct Guess {
    struct Bits {
      std::int16_t cold, per_warmth;  // In steps.
    };
    float chance;
    Bits lose, win, reply;
  };

  Guess guess_about(KeyView position);

  SharedModel model_;
  PositionReader reader_;
  plane::RowCache rows_;
  plane::GuessCache<Guess> guesses_;
  plane::RegionTree tree_;
  plane::FixedTrace trace_;
};

}  // namespace sprouts::misere
