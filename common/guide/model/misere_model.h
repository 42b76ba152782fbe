// Guesses the outcome of a misère position, and how hard and how useful it is.
#pragma once

#include "common/guide/model/misere_reader.h"

namespace sprouts::misere {

class MisereModel {
 public:
  struct Guess {
    struct Bits {
      std::int16_t cold, per_warmth;  // In steps.
    };
    float chance;
    Bits lose, win, reply;
  };
  using Guesses = plane::GuessCache<Guess>;

  MisereModel(const SharedModel& model, std::size_t cache_bytes, Guesses& guesses);

  void set_model(const SharedModel& model);
  void prefetch(Fingerprint position) const { guesses_.prefetch(position.high ^ salt_); }
  Difficulty estimate(KeyView position, Fingerprint fingerprint, float warmth);

 private:
  Guess guess_about(KeyView position);

  SharedModel model_;
  std::uint64_t salt_;
  PositionReader reader_;
  plane::RowCache rows_;
  Guesses& guesses_;
  plane::RegionTree tree_;
  plane::FixedTrace trace_;
};

}  // namespace sprouts::misere
