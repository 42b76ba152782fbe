#include "common/proof/proof_walker.h"

#include "common/host/work_guard.h"

namespace sprouts {
namespace {

constexpr std::size_t kMostWalkerCacheBytes = std::size_t{256} << 20;
constexpr std::size_t kBytesPerUse = 56;

}  // namespace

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

std::unique_ptr<ProofWalker> ProofWalker::shrunk(ProofSource& source, const ProofSubject& subject,
                                                 std::size_t memory_bytes, ProofVisitor visitor) {
  const ProofWalker first(source, subject, memory_bytes / 2, nullptr, {});
  return std::unique_ptr<ProofWalker>(
      new ProofWalker(source, subject, memory_bytes / 2, &first, std::move(visitor)));
}

ProofWalker::ProofWalker(ProofSource& source, const ProofSubject& subject, std::size_t memory_bytes,
                         const ProofWalker* earlier, ProofVisitor visitor)
    : source_(source),
      earlier_(earlier),
      visitor_(std::move(visitor)),
      mover_(std::min(memory_bytes / 16, kMostWalkerCacheBytes)),
      reader_(std::min(memory_bytes / 8, kMostWalkerCacheBytes), subject.model),
      shown_(memory_bytes / 2),
      most_uses_(memory_bytes / 16 * 5 / kBytesPerUse) {
  for (std::size_t index = 0; index < subject.positions.size(); ++index) {
    source.begin_position(index);
    prove(subject.positions[index], subject);
  }
  for (const Couple& couple : subject.couples) prove(couple);
}

ProofWalker::Use ProofWalker::use_of(Fingerprint land) const {
  const auto entry = uses_.find(land.high);
  return entry == uses_.end() ? Use() : entry->second;
}

float ProofWalker::price(Fingerprint land, const Difficulty& guess) {
  // What the earlier proof did without has no other user to share its cost.
  constexpr float kPriceOfUnused = 100;
  if (earlier_ == nullptr) return guess.lose;
  const Use use = earlier_->use_of(land);
  return use.in_all > 0 ? use.lines / static_cast<float>(use.in_all) : kPriceOfUnused * guess.lose;
}

void ProofWalker::note_reply(KeyView land, Nimber nimber, const ChildList& children,
                             const ChildList::Child& reply) {
  for (const ChildList::Land& part : children.lands(reply)) ++uses_[part.fingerprint.high].as_reply;
  visitor_.win(land, nimber, children, reply);
}

Effort ProofWalker::note_shown(Fingerprint land, Knowledge knowledge, std::uint64_t lines_before) {
  const Effort size = effort_of(++lines_ - lines_before);
  shown_.add(land, knowledge, size);
  shown_.grow_if_wanted();
  WorkGuard::note_work(1000, 0);
  return size;
}

Nimber ProofWalker::take_nimber(KeyView land, Fingerprint fingerprint) {
  Knowledge shown = shown_.find(fingerprint);
  if (!shown.exact()) {
    const std::uint64_t lines_before = lines_;
    const float charged_before = std::exchange(charged_, 1);
    shown = Knowledge::exactly(source_.nimber_of(land, fingerprint));
    prover_.prove_nimber(Level(*this).tally(), mover_.of(land), land, shown.least());
    const float lines = uses_[fingerprint.high].lines = std::exchange(charged_, charged_before);
    if (uses_.size() > most_uses_) throw Interrupted("the proof outgrew --memory");
    ++nimbers_;
    visitor_.loss(
        {land, fingerprint, shown.least(), lines, note_shown(fingerprint, shown, lines_before)});
  }
  Use& use = uses_[fingerprint.high];
  ++use.in_all;
  if (earlier_ != nullptr) {
    const int users = std::max(earlier_->use_of(fingerprint).in_all, use.in_all);
    charged_ += use.lines / static_cast<float>(users);
  }
  return shown.least();
}

void ProofWalker::take_other_than(KeyView land, Fingerprint fingerprint, Nimber nimber) {
  if (shown_.find(fingerprint).is_not(nimber)) return;
  const std::uint64_t lines_before = lines_;
  const Level level(*this);
  const auto reply = prover_.find_reply(level.tally(), mover_.of(land), land, nimber);
  if (!reply) {
    if (take_nimber(land, fingerprint) == nimber) prover_.refuse_false_fact({{Key(land)}});
    return;
  }
  mover_.of(land).note_refutation(*reply);
  prover_.take_reply(level.tally(), land, *reply, nimber);
  charged_ += 1;
  note_shown(fingerprint, Knowledge::other_than(nimber), lines_before);
}

void ProofWalker::prove(const Position& position, const ProofSubject& subject) {
  const Sum sum = mover_.encode(position, subject.play);
  std::optional<Nimber> nimber = sum.heap;
  if (subject.nimbers) {
    for (const Key& land : sum.lands) *nimber ^= source_.nimber_of(land, fingerprint_of(land));
  } else {
    nimber = source_.find_losing({&sum, 1}) ? std::optional<Nimber>(0) : std::nullopt;
  }
  prover_.prove_sum(Level(*this).tally(), sum, nimber);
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
