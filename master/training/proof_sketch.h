// A shrunken proof as training data: as many of its wins and losses as fit in memory, evenly
// spread.
#pragma once

#include "common/proof/proof_walker.h"

namespace sprouts {

class ProofSketch {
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
    float lines;  // Its share of the proof's.
  };

  ProofSketch(ProofSource& source, const ProofSubject& subject, std::size_t memory_bytes)
      : most_kept_(memory_bytes / 8 / kBytesPerWin) {
    ProofVisitor visitor;
    visitor.loss = [&](const ProofVisitor::Loss& loss) {
      if (keeps(loss.land)) losses_.push_back({Key(loss.land), loss.nimber, loss.share});
    };
    visitor.win = [&](KeyView land, Nimber nimber, const ChildList& children,
                      const ChildList::Child& reply) {
      const ChildList::Land* largest = largest_land(children, reply);
      if (largest == nullptr || !keeps(land)) return;
      keep({Key(land), nimber, largest->fingerprint, source.facts().effort(fingerprint_of(land))});
    };
    walk_ = ProofWalker::shrunk(source, subject, memory_bytes / 8 * 7, std::move(visitor));
  }

  static const ChildList::Land* largest_land(const ChildList& list, const ChildList::Child& child) {
    if (child.land_count == 0) return nullptr;
    return &*std::ranges::max_element(list.lands(child), {}, [&](const ChildList::Land& land) {
      return lives_of(list.key(land));
    });
  }

  const ProofWalker& walk() const { return *walk_; }
  const std::deque<Win>& wins() const { return wins_; }
  const std::deque<Loss>& losses() const { return losses_; }

 private:
  static constexpr std::size_t kBytesPerWin = 128;

  bool keeps(KeyView land) const { return fingerprint_of(land).high % spacing_ == 0; }
  void keep(Win win) {
    wins_.push_back(std::move(win));
    if (wins_.size() + losses_.size() <= most_kept_) return;
    spacing_ *= 2;
    std::erase_if(wins_, [&](const Win& other) { return !keeps(other.land); });
    std::erase_if(losses_, [&](const Loss& loss) { return !keeps(loss.land); });
  }

  std::size_t most_kept_;
  std::deque<Win> wins_;
  std::deque<Loss> losses_;
  std::uint64_t spacing_ = 1;
  std::unique_ptr<ProofWalker> walk_;
};

inline ProofSubject subject_of_starts(std::span<const int> starts, Play play, SharedModel model) {
  ProofSubject subject{.play = play, .model = std::move(model)};
  for (const int spots : starts) subject.positions.push_back(starting_position(spots));
  return subject;
}

}  // namespace sprouts
