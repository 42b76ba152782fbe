#include "master/training/learner.h"

#include "common/base/quick_math.h"
#include "master/training/reply_sampler.h"

namespace sprouts {

Learner::Learner(SharedModel model, Play play, std::size_t memory_bytes, std::uint64_t seed)
    : model_(std::move(model)),
      play_(play),
      first_(memory_bytes / 8, model_),
      trainer_(memory_bytes / 8 * 7, seed, play == Play::kMisere ? model_ : nullptr),
      random_(static_cast<std::uint32_t>(seed)) {}

void Learner::study(const Sample& sample) {
  if (lives_of(sample.land) == 0) return;
  const Knowledge known = sample.knowledge;
  const Example::Kind kind = known.is(sample.heap)       ? Example::Kind::kLost
                             : known.is_not(sample.heap) ? Example::Kind::kWon
                                                         : Example::Kind::kOpen;
  trainer_.add({sample.land, sample.heap, kind, quick_log2(sample.expansions),
                known.empty() ? 0 : known.possible()});
}

void Learner::study(const Fact& fact) {
  const float expansions = std::ldexp(0.7F, fact.effort);
  if (fact.knowledge.exact() && expansions > 1)
    study(Sample{fact.land, fact.knowledge.least(), fact.knowledge, expansions});
}

void Learner::study(const ProofSketch& proof) {
  has_proof_ = true;
  trainer_.forget(Example::Kind::kReply);
  ReplySampler sampler(proof, trainer_, random_());
  for (const ProofSketch::Win& win : proof.wins()) {
    sampler.sample(win);
    WorkGuard::note_work(500, 0);
  }
}

void Learner::rehearse_replies(const Sample& sample) {
  if (has_proof_ || (!sample.knowledge.is(sample.heap) && random_() % 4 != 0)) return;
  if (lives_of(sample.land) == 0) return;
  const Nimber heap = play_ == Play::kNormal && random_() % 3 == 0 ? kAnyHeap : sample.heap;
  const float rarity = first_.difficulty(sample.land, heap).rarity;
  trainer_.add({sample.land, heap, Example::Kind::kReply, quick_exp2(-rarity)});
}

// A first misère network begins with what the normal one knows of regions.
std::unique_ptr<NetworkDraft> Learner::network_to_train() const {
  if (model_->of(play_)) return model_->of(play_)->draft();
  auto network = std::make_unique<NetworkDraft>();
  network->weights = model_->normal->draft()->weights;
  network->weights.layers.output = {};
  return network;
}

void Learner::keep_book(const CostlyReplies& replies, int largest_start) {
  const auto next = network_to_train();
  next->book = replies.book(next->book);
  next->largest_start = std::max(next->largest_start, largest_start);
  model_ = with_network(*model_, play_, *next);
}

bool Learner::improve(const Fit& fit) {
  const auto next = network_to_train();
  if (!trainer_.improve(next->weights, fit.draws, fit.pace)) return false;
  next->draws += fit.draws;
  next->largest_start = std::max(next->largest_start, fit.largest_start);
  model_ = with_network(*model_, play_, *next);
  return true;
}

}  // namespace sprouts
