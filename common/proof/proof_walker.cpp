#include "common/proof/proof_walker.h"

#include "common/host/work_guard.h"

namespace sprouts {

class ProofWalker::Level {
 public:
  explicit Level(ProofWalker& walker)
      : depth_(walker.depth_),
        tally_(depth_ < walker.tallies_.size() ? walker.tallies_[depth_]
                                               : walker.tallies_.emplace_back()) {
    ++depth_;
  }
  Level(const Level&) = delete;
  Level& operator=(const Level&) = delete;
  ~Level() { --depth_; }

  Tally& tally() const { return tally_; }

 private:
  std::size_t& depth_;
  Tally& tally_;
};

ProofWalker::ProofWalker(ProofSource& source, ProofVisitor& visitor, std::size_t memory_bytes,
                         SharedModel model)
    : source_(source),
      visitor_(visitor),
      mover_(memory_bytes / 8),
      reader_(memory_bytes / 32 * 5, std::move(model)),
      shown_(memory_bytes / 32 * 23) {}

void ProofWalker::note_shown(Fingerprint land, Knowledge knowledge, std::uint64_t steps_before) {
  shown_.add(land, knowledge, effort_of(++steps_ - steps_before));
  shown_.grow_if_wanted();
  WorkGuard::note_work(1000, 0);
}

Nimber ProofWalker::take_nimber(KeyView land, Fingerprint fingerprint) {
  Knowledge shown = shown_.find(fingerprint);
  if (!shown.exact()) {
    const std::uint64_t steps_before = steps_;
    const float charged_before = std::exchange(charged_, 1);
    shown = Knowledge::exactly(source_.nimber_of(land, fingerprint));
    prover_.prove_nimber(Level(*this).tally(), mover_.of(land), land, shown.least());
    visitor_.visit_nimber(land, shown.least(), std::exchange(charged_, charged_before));
    note_shown(fingerprint, shown, steps_before);
  }
  charged_ += visitor_.share_of(fingerprint);
  return shown.least();
}

void ProofWalker::take_other_than(KeyView land, Fingerprint fingerprint, Nimber nimber) {
  if (shown_.find(fingerprint).is_not(nimber)) return;
  const std::uint64_t steps_before = steps_;
  const Level level(*this);
  const auto reply = prover_.find_reply(level.tally(), mover_.of(land), land, nimber);
  if (!reply) {
    if (take_nimber(land, fingerprint) == nimber) prover_.refuse_false_fact({{Key(land)}});
    return;
  }
  mover_.of(land).note_refutation(*reply);
  prover_.take_reply(level.tally(), land, *reply, nimber);
  charged_ += 1;
  note_shown(fingerprint, Knowledge::other_than(nimber), steps_before);
}

void ProofWalker::prove(const Position& position, Play play) {
  const Sum sum = mover_.encode(position, play);
  const bool loses = source_.find_losing({&sum, 1}).has_value();
  prover_.prove_sum(Level(*this).tally(), sum, loses ? std::optional<Nimber>(0) : std::nullopt);
}

void ProofWalker::prove(const Couple& couple) {
  const Fingerprint fingerprint = fingerprint_of(couple.land);
  if (couple.heap == kAnyHeap || source_.solve(couple.land, couple.heap).is(couple.heap)) {
    take_nimber(couple.land, fingerprint);
  } else {
    take_other_than(couple.land, fingerprint, couple.heap);
  }
}

}  // namespace sprouts
