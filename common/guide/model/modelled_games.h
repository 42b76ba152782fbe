// One thread's games, with what the model and the outlines say of their lands.
#pragma once

#include "common/game/games.h"
#include "common/guide/model/misere_model.h"
#include "common/guide/model/warmth.h"
#include "common/guide/outline/outline.h"

namespace sprouts {

// The networks' guesses, for the games of some threads with `cache_bytes` in all. A search has one
// kind of play, and so fills only one of them.
struct KeptGuesses {
  explicit KeptGuesses(std::size_t cache_bytes)
      : normal(cache_bytes / 3), misere(cache_bytes / 8) {}

  plane::DifficultyModel::Guesses normal;
  misere::MisereModel::Guesses misere;
};

class ModelledGames : public Games {
 public:
  // The bytes include its share of the guesses. Without those of others, it keeps its own.
  explicit ModelledGames(std::size_t cache_bytes = kDefaultCacheBytes,
                         SharedModel model = shipped_model(),
                         std::shared_ptr<KeptGuesses> guesses = {})
      : Games(cache_bytes / 2),
        guesses_(guesses ? std::move(guesses) : std::make_shared<KeptGuesses>(cache_bytes)),
        model_(std::move(model), cache_bytes / 6, guesses_->normal),
        misere_bytes_(cache_bytes / 8 * 3) {}

  void set_model(SharedModel model) {
    if (model == model_.model()) return;
    if (misere_) misere_->set_model(model);
    model_.set_model(std::move(model));
  }

  // Like any call on a game, it ends a listing of moves.
  Difficulty difficulty(KeyView land, Nimber heap, float warmth = 0) {
    return difficulty(land, fingerprint_of(land), heap, warmth);
  }
  Difficulty difficulty(KeyView land, Fingerprint fingerprint, Nimber heap, float warmth = 0) {
    if (variant_of(land) == Variant::kPlane)
      return model_.estimate(plane(), land, fingerprint, heap, warmth);
    if (variant_of(land) != Variant::kMisere) return of(land).difficulty(land, heap);
    if (!misere_)
      misere_ =
          std::make_unique<misere::MisereModel>(model_.model(), misere_bytes_, guesses_->misere);
    return misere_->estimate(land, fingerprint, warmth);
  }

  // Says that a land may soon be asked about.
  void prefetch(Fingerprint land) const {
    misere_ ? misere_->prefetch(land) : model_.prefetch(land);
  }

  void set_outlines(SharedOutlines outlines) { outlines_ = std::move(outlines); }
  // The land's nimber, if an outline has it, or the model's book within that reach.
  std::optional<Nimber> outlined(Fingerprint land, int reach) const {
    for (const Outline& outline : each_of(outlines_)) {
      if (const std::optional<Nimber> nimber = outline.find(land)) return nimber;
    }
    return model_.model()->normal->book().find(land, reach);
  }

 private:
  std::shared_ptr<KeptGuesses> guesses_;
  plane::DifficultyModel model_;
  SharedOutlines outlines_;
  std::size_t misere_bytes_;
  std::unique_ptr<misere::MisereModel> misere_;
};

}  // namespace sprouts
