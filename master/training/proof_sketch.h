// The proofs of some starts or couples as training data: the couples that win, and how often each
// land serves as a reply.
#pragma once

#include <cmath>
#include <unordered_map>

#include "common/host/work_guard.h"
#include "common/proof/proof_walker.h"
#include "master/training/costly_replies.h"

namespace sprouts {

class ProofSketch final : private ProofVisitor {
 public:
  struct Win {
    Key land;
    Nimber heap;
    Fingerprint reply;  // Its largest land.
    Effort effort;      // Of the search.
  };

  struct Loss {
    Key land;
    Nimber nimber;
    float lines;  // Of its proof. Each part that others use too counts as a share.
  };

  struct Subject {
    std::vector<int> starts;
    Play play = Play::kNormal;
    SharedModel model;
    CostlyReplies* costly = nullptr;  // If set, it is told of the second proof.
    std::vector<Couple> couples = {};
  };

  // The second of two proofs. It prefers the replies that served often in the first, and so is
  // smaller.
  static std::unique_ptr<ProofSketch> shrunk(ProofSource& source, const Subject& subject,
                                             std::size_t memory_bytes) {
    const ProofSketch first(source, subject, nullptr, memory_bytes / 2);
    return std::unique_ptr<ProofSketch>(new ProofSketch(source, subject, &first, memory_bytes / 2));
  }

  static const ChildList::Land* largest_land(const ChildList& list, const ChildList::Child& child) {
    if (child.land_count == 0) return nullptr;
    return &*std::ranges::max_element(list.lands(child), {}, [&](const ChildList::Land& land) {
      return lives_of(list.key(land));
    });
  }

  Knowledge shown(Fingerprint land) const { return walker_.shown(land); }
  // As a reply.
  int uses(Fingerprint land) const { return use_of(land).as_reply; }
  // All that fit in its memory, evenly spread.
  const std::deque<Win>& wins() const { return wins_; }
  const std::deque<Loss>& losses() const { return losses_; }
  std::size_t nimbers() const { return nimbers_; }
  std::uint64_t lines() const { return walker_.lines(); }

 private:
  static constexpr std::size_t kBytesPerWin = 128;
  static constexpr std::size_t kBytesPerUse = 56;

  struct Use {
    int as_reply = 0;
    int in_all = 0;
    float lines = 0;
  };

  Use use_of(Fingerprint land) const {
    const auto entry = uses_.find(land.high);
    return entry == uses_.end() ? Use() : entry->second;
  }

  ProofSketch(ProofSource& source, const Subject& subject, const ProofSketch* earlier,
              std::size_t memory_bytes)
      : source_(source),
        walker_(source, *this, memory_bytes / 2, subject.model),
        earlier_(earlier),
        costly_(earlier != nullptr ? subject.costly : nullptr),
        list_bytes_(memory_bytes / 4) {
    for (const int spots : subject.starts) {
      source.begin_start(spots);
      start_ = spots;
      walker_.prove(starting_position(spots), subject.play);
    }
    for (const Couple& couple : subject.couples) walker_.prove(couple);
    earlier_ = nullptr;
  }

  void visit_nimber(KeyView land, Nimber nimber, float lines) override {
    ++nimbers_;
    uses_[fingerprint_of(land).high].lines = lines;
    if (uses_.size() > list_bytes_ / kBytesPerUse) throw Interrupted("the proof outgrew --memory");
    if (earlier_ != nullptr && keeps(land)) losses_.push_back({Key(land), nimber, lines});
    // Beside a larger heap, a land is its own reply.
    if (costly_ != nullptr)
      costly_->note(start_, fingerprint_of(land), fingerprint_of(land), nimber, 0);
  }

  float share_of(Fingerprint land) override {
    Use& use = uses_[land.high];
    ++use.in_all;
    if (earlier_ == nullptr) return 0;
    return use.lines / static_cast<float>(std::max(earlier_->use_of(land).in_all, use.in_all));
  }

  void visit_reply(KeyView land, Nimber nimber, const ChildList& children,
                   const ChildList::Child& reply) override {
    for (const ChildList::Land& part : children.lands(reply)) {
      ++uses_[part.fingerprint.high].as_reply;
      if (costly_ == nullptr) continue;
      if (const Knowledge value = shown(part.fingerprint); value.exact())
        costly_->note(start_, fingerprint_of(land), part.fingerprint, value.least(),
                      walker_.size_of(part.fingerprint));
    }
    const ChildList::Land* largest = largest_land(children, reply);
    if (earlier_ == nullptr || largest == nullptr || !keeps(land)) return;
    wins_.push_back(
        {Key(land), nimber, largest->fingerprint, source_.facts().effort(fingerprint_of(land))});
    if (wins_.size() + losses_.size() <= list_bytes_ / kBytesPerWin) return;
    spacing_ *= 2;
    std::erase_if(wins_, [&](const Win& win) { return !keeps(win.land); });
    std::erase_if(losses_, [&](const Loss& loss) { return !keeps(loss.land); });
  }

  bool keeps(KeyView land) const { return fingerprint_of(land).high % spacing_ == 0; }

  float price(Fingerprint land, const Difficulty& guess) override {
    if (earlier_ == nullptr) return guess.lose;
    return std::sqrt(guess.lose) / (static_cast<float>(earlier_->uses(land)) + 0.5F);
  }

  ProofSource& source_;  // Only while it walks.
  ProofWalker walker_;
  const ProofSketch* earlier_;  // Likewise.
  CostlyReplies* costly_;       // Likewise.
  std::size_t list_bytes_;      // For each of uses_ and wins_.
  std::unordered_map<std::uint64_t, Use> uses_;
  std::deque<Win> wins_;
  std::deque<Loss> losses_;
  std::uint64_t spacing_ = 1;
  std::size_t nimbers_ = 0;
  int start_ = 0;
};

}  // namespace sprouts
