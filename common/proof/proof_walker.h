// Walks the part of what is known that a proof needs, on the plane. It goes depth first, so its
// visitor meets every fact after the facts that it rests on.
//
// Only a bounded table remembers what has been shown. When a proof outgrows it, small parts are
// forgotten and visited again.
#pragma once

#include <deque>
#include <unordered_map>

#include "common/facts/couple.h"
#include "common/proof/couple_prover.h"

namespace sprouts {

struct ProofSubject {
  std::vector<Position> positions = {};  // Their outcomes, in this order,
  bool nimbers = false;                  // or their nimbers.
  Play play = Play::kNormal;
  std::vector<Couple> couples = {};  // With a heap of kAnyHeap, the land's nimber.
  SharedModel model = shipped_model();
};

struct ProofVisitor {
  struct Loss {
    KeyView land;
    Fingerprint fingerprint;
    Nimber nimber;
    float share;  // Of the proof's lines. What others use too counts only in part.
    Effort size;  // Of the lines that it was the first to need.
  };

  std::function<void(const Loss&)> loss = [](const Loss&) {};
  // Each child that is taken to show that the land's nimber is not its own.
  std::function<void(KeyView land, Nimber nimber, const ChildList&, const ChildList::Child&)> win =
      [](KeyView, Nimber, const ChildList&, const ChildList::Child&) {};
};

class ProofWalker final : private ProofBuilder {
 public:
  // Walks twice, and visits the second proof. That prices each reply by its share of the first
  // one's lines, and so is smaller. Throws Interrupted if it has too many nimbers for the memory.
  static std::unique_ptr<ProofWalker> shrunk(ProofSource& source, const ProofSubject& subject,
                                             std::size_t memory_bytes, ProofVisitor visitor);

  std::uint64_t lines() const { return lines_; }
  std::uint64_t nimbers() const { return nimbers_; }
  Knowledge shown(Fingerprint land) const { return shown_.find(land); }
  int uses_as_reply(Fingerprint land) const { return use_of(land).as_reply; }

 private:
  // Holds one tally for each level of the walk.
  class Level;

  struct Use {
    int as_reply = 0;
    int in_all = 0;
    float lines = 0;
  };

  ProofWalker(ProofSource& source, const ProofSubject& subject, std::size_t memory_bytes,
              const ProofWalker* earlier, ProofVisitor visitor);

  void prove(const Position& position, const ProofSubject& subject);
  void prove(const Couple& couple);
  Nimber take_nimber(KeyView land, Fingerprint fingerprint) override;
  void take_other_than(KeyView land, Fingerprint fingerprint, Nimber nimber) override;
  void note_reply(KeyView land, Nimber nimber, const ChildList& children,
                  const ChildList::Child& reply) override;
  float price(Fingerprint land, const Difficulty& guess) override;
  Effort note_shown(Fingerprint land, Knowledge knowledge, std::uint64_t lines_before);
  Use use_of(Fingerprint land) const;

  // These three serve only while it walks.
  ProofSource& source_;
  const ProofWalker* earlier_;
  ProofVisitor visitor_;
  // Listing moves and asking about other lands must not disturb each other.
  Games mover_;
  ModelledGames reader_;
  FactTable shown_;
  std::unordered_map<std::uint64_t, Use> uses_;
  std::size_t most_uses_;
  std::uint64_t lines_ = 0;
  std::uint64_t nimbers_ = 0;
  float charged_ = 0;  // The lines of the nimber in hand.
  CoupleProver prover_{source_, *this, shown_, reader_};
  std::deque<Tally> tallies_;
  std::size_t depth_ = 0;
};

}  // namespace sprouts
