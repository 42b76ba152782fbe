#include "master/training/lessons.h"

#include "common/base/quick_math.h"
#include "common/host/work_guard.h"

namespace sprouts {
namespace {

// Cheap couples far outnumber dear ones, and a wrong guess about them costs little. One of this
// many doublings has the weight one, and the weight doubles with every few more.
constexpr float kUsualCostBits = 3;
constexpr float kWeightPerDoubling = 0.4F;
// Losses are the fewest, and each is drawn often.
constexpr float kWeightOfLosses = 2;
constexpr float kExpansionsPerLine = 1.5F;

// Smaller lands are known almost from the start.
constexpr int kLeastReplyLives = 8;
// So that examples of replies are about as many as those of costs.
constexpr float kShareOfWins = 0.2F;
// The shares of children that also teach whether the proof has a land's nimber at all.
constexpr double kShareOfSums = 0.5;
constexpr double kShareOfLands = 0.1;
constexpr float kShareOfUnused = 0.25F;

float weight_of_cost(float bits) {
  return quick_exp2(kWeightPerDoubling * (bits - kUsualCostBits));
}

}  // namespace

void Lessons::add(Example example) {
  if (lives_of(example.land) > 0 && !withholds(example.land)) trainer_.add(std::move(example));
}

void Lessons::study(const Sample& sample) {
  const Knowledge known = sample.knowledge;
  const Example::Kind kind = known.is(sample.heap)       ? Example::Kind::kLost
                             : known.is_not(sample.heap) ? Example::Kind::kWon
                                                         : Example::Kind::kOpen;
  const float bits = quick_log2(sample.expansions);
  add({sample.land, sample.heap, kind, bits, known.empty() ? 0 : known.possible(), sample.warmth,
       weight_of_cost(bits) * (kind == Example::Kind::kLost ? kWeightOfLosses : 1.F)});
}

void Lessons::study(const ProofSketch& proof) {
  const float warmth = warmth_of(static_cast<float>(proof.walk().lines()));
  for (const ProofSketch::Loss& loss : proof.losses()) {
    const float bits = quick_log2(loss.lines * kExpansionsPerLine);
    add({loss.land, loss.nimber, Example::Kind::kLost, bits, 1U << loss.nimber, warmth,
         weight_of_cost(bits) * kWeightOfLosses});
  }
  for (const ProofSketch::Win& win : proof.wins()) {
    // The commonest replies are soon found by any search, so their couples count for less.
    const float weight = kShareOfWins * weight_of_cost(win.effort) /
                         std::sqrt(static_cast<float>(proof.walk().uses_as_reply(win.reply)));
    if (dice_.happens(weight)) study_replies(proof, win, warmth, std::max(weight, 1.F));
    WorkGuard::note_work(200, 0);
  }
}

void Lessons::study_replies(const ProofSketch& proof, const ProofSketch::Win& win, float warmth,
                            float weight) {
  const auto add_reply = [&](KeyView land, Nimber heap, bool used) {
    add({Key(land), heap, Example::Kind::kReply, used ? 1.F : 0.F, 0, warmth,
         used ? weight : weight * kShareOfUnused});
  };
  ChildList list;
  games_.of(win.land).list_moves(win.land, list);
  for (const ChildList::Child& child : list.children()) {
    const ChildList::Land* largest = ProofSketch::largest_land(list, child);
    if (largest == nullptr) continue;
    Nimber heap = win.heap ^ child.heap;
    bool others_shown = true;
    for (const ChildList::Land& land : list.lands(child)) {
      if (&land == largest) continue;
      const Knowledge shown = proof.walk().shown(land.fingerprint);
      others_shown = others_shown && shown.exact();
      heap ^= shown.least();
      if (lives_of(list.key(land)) >= kLeastReplyLives)
        add_reply(list.key(land), kAnyHeap, shown.exact());
    }
    const Knowledge shown = proof.walk().shown(largest->fingerprint);
    if (others_shown) add_reply(list.key(*largest), heap, shown.is(heap));
    if (variant_of(win.land) == Variant::kMisere) continue;
    if (dice_.happens(child.land_count > 1 ? kShareOfSums : kShareOfLands))
      add_reply(list.key(*largest), kAnyHeap, shown.exact());
  }
}

}  // namespace sprouts
