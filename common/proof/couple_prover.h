// Chooses the facts about a land's children on which a proof rests one fact about the land.
// Certificates and the proofs that train a model choose alike.
//
// The children go into a Tally that knows only what the proof holds, so the logic is the search's.
// The tally is the caller's, since a builder may prove a child before it returns.
#pragma once

#include "common/facts/tally.h"
#include "common/guide/model/modelled_games.h"
#include "common/proof/proof_source.h"

namespace sprouts {

// Is told what a proof rests on, even if it holds that already.
class ProofBuilder {
 public:
  virtual ~ProofBuilder() = default;

  virtual Nimber take_nimber(KeyView land, Fingerprint fingerprint) = 0;
  // The nimber is below kNimberLimit.
  virtual void take_other_than(KeyView land, Fingerprint fingerprint, Nimber nimber) = 0;
  // A child that shows that the land's nimber is not its own. Its lands have been taken.
  virtual void note_reply(KeyView /*land*/, Nimber /*nimber*/, const ChildList& /*children*/,
                          const ChildList::Child& /*reply*/) {}
  // Of a land that a reply would add to the proof. The cheapest reply is taken.
  virtual float price(Fingerprint land, const Difficulty& guess) = 0;
};

// Whatever it is to prove, it throws Failure if the children contradict that.
class CoupleProver {
 public:
  // `shown` is what the proof holds. A game that lists moves below must be none of `guesses`, and
  // none of the source's.
  CoupleProver(ProofSource& source, ProofBuilder& builder, const FactTable& shown,
               ModelledGames& guesses)
      : source_(source), builder_(builder), shown_(shown), guesses_(guesses) {}

  // A child with that nimber: the first that the proof has, or else the one that adds least to it.
  // There may be none if the land's nimber is smaller. The game's listing is left as it is.
  std::optional<std::size_t> find_reply(Tally& tally, Game& game, KeyView land, Nimber nimber);
  void take_reply(Tally& tally, KeyView land, std::size_t reply, Nimber nimber);

  void prove_nimber(Tally& tally, Game& game, KeyView land, Nimber nimber);
  // That a sum has that nimber, or without one that it wins.
  void prove_sum(Tally& tally, const Sum& sum, std::optional<Nimber> nimber);

  [[noreturn]] void refuse_false_fact(const Sum& subject);

 private:
  std::optional<std::size_t> cheapest_reply(const Tally& tally, Nimber nimber);
  std::optional<std::size_t> search_reply(const ChildList& list, Nimber nimber);
  void catch_up(Tally& tally, std::size_t child) const;
  void take_lands(Tally& tally, std::size_t child, std::optional<std::size_t> spared);
  std::optional<std::size_t> land_to_spare(const Tally& tally, std::size_t child);
  bool refute(Tally& tally, std::size_t child);

  ProofSource& source_;
  ProofBuilder& builder_;
  const FactTable& shown_;
  ModelledGames& guesses_;
  Tally at_hand_;  // The same children, with the source's facts too.
};

}  // namespace sprouts
