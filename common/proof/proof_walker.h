// Walks the part of what is known that a proof needs, on the plane. It goes depth
// first, so its visitor meets every fact after the facts that it rests on.
//
// Only a bounded table remembers what has been shown. When a proof outgrows it, small parts are
// forgotten and visited again.
#pragma once

#include <deque>

#include "common/facts/couple.h"
#include "common/proof/couple_prover.h"

namespace sprouts {

class ProofVisitor {
 public:
  virtual ~ProofVisitor() = default;

  // `lines` counts those that it is the first to need, down to other nimbers, and the shares of
  // those.
  virtual void visit_nimber(KeyView land, Nimber nimber, float lines) = 0;
  // For each use of a nimber that has been visited. Returns the lines that the user is charged.
  virtual float share_of(Fingerprint land) = 0;
  // Each child that is taken to show that the land's nimber is not its own.
  virtual void visit_reply(KeyView land, Nimber nimber, const ChildList& children,
                           const ChildList::Child& reply) = 0;
  // Of a land that a reply would add to the proof. The cheapest reply is taken.
  virtual float price(Fingerprint land, const Difficulty& guess) = 0;
};

class ProofWalker final : private ProofBuilder {
 public:
  ProofWalker(ProofSource& source, ProofVisitor& visitor, std::size_t memory_bytes,
              SharedModel model);

  // Visits what the position's outcome needs and earlier ones did not.
  void prove(const Position& position, Play play);
  // With a heap of kAnyHeap, the land's nimber.
  void prove(const Couple& couple);

  // Of the lines that a land added to the proof, with all that it was the first to need.
  Effort size_of(Fingerprint land) const { return shown_.effort(land); }
  std::uint64_t lines() const { return steps_; }
  Knowledge shown(Fingerprint land) const { return shown_.find(land); }

 private:
  // Holds one tally for each level of the walk.
  class Level;

  Nimber take_nimber(KeyView land, Fingerprint fingerprint) override;
  void take_other_than(KeyView land, Fingerprint fingerprint, Nimber nimber) override;
  void note_reply(KeyView land, Nimber nimber, const ChildList& children,
                  const ChildList::Child& reply) override {
    visitor_.visit_reply(land, nimber, children, reply);
  }
  float price(Fingerprint land, const Difficulty& guess) override {
    return visitor_.price(land, guess);
  }
  void note_shown(Fingerprint land, Knowledge knowledge, std::uint64_t steps_before);

  ProofSource& source_;
  ProofVisitor& visitor_;
  // Listing moves and asking about other lands must not disturb each other.
  Games mover_;
  ModelledGames reader_;
  FactTable shown_;
  std::uint64_t steps_ = 0;
  float charged_ = 0;  // To the nimber in hand.
  CoupleProver prover_{source_, *this, shown_, reader_};
  std::deque<Tally> tallies_;
  std::size_t depth_ = 0;
};

}  // namespace sprouts
