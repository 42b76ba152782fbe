#include "master/play/proof/showing.h"

#include "common/game/notation.h"
#include "common/paper/respelling.h"
#include "master/play/proof/parts.h"

namespace sprouts::proof {
namespace {

// Lemmas may loop, or grow a position.
constexpr std::size_t kMostRewrites = 300;

}  // namespace

std::optional<Showing> Shower::show(const Position& position, int heap, bool wins,
                                    Diligence diligence) {
  wins_ = wins;
  left_ = diligence;
  visited_.clear();
  showing_ = {};
  if (!explore(plain_lands(position), heap)) return std::nullopt;
  return std::move(showing_);
}

Said Shower::said_of(const std::vector<Key>& lands, int respellings) {
  Said said = proof_.find(lands);
  if (!said.exact() && respellings > 0) {
    paper::any_spelling(sum_position(lands), respellings, [&](const Position& spelling) {
      const std::vector<Key> other = plain_lands(spelling);
      if (other != lands) respelled_[lands].merge(proof_.find(other));
      return false;
    });
  }
  if (const auto found = respelled_.find(lands); found != respelled_.end())
    said.merge(found->second);
  return said;
}

std::optional<bool> Shower::verdict(const std::vector<Key>& lands, int heap) {
  std::optional<Said> open;
  if (proof_.claim.play == Play::kMisere) {
    if (lands.empty()) return true;
    open = said_of(lands, left_.respellings);
    if (open->exact()) return false;
  } else {
    for (const Key& land : lands) {
      const Said said = said_of({land}, left_.respellings);
      if (said.exact()) {
        heap ^= said.nimber;
      } else if (std::exchange(open, said)) {
        return std::nullopt;
      }
    }
  }
  if (!open) return heap != 0;
  return open->is_not(heap) ? std::optional(true) : std::nullopt;
}

bool Shower::follow(Rewrite rewrite, int heap) {
  const std::vector<Key> lands = plain_lands(glue(rewrite.surroundings, rewrite.right));
  heap ^= rewrite.heap;
  showing_.rewrites.push_back(std::move(rewrite));
  if (explore(lands, heap)) return true;
  showing_.rewrites.pop_back();
  return false;
}

bool Shower::explore(const std::vector<Key>& lands, int heap) {
  if (showing_.rewrites.size() > kMostRewrites || !visited_.emplace(lands, heap).second)
    return false;
  if (const std::optional<bool> wins = verdict(lands, heap)) {
    showing_.lands = lands;
    return wins == wins_;
  }
  const bool misere = proof_.claim.play == Play::kMisere;
  if (std::vector<Key> rest = lands; misere && cancel_single_moves(rest))
    return follow({sum_position(rest), read_position("1+1"), {}, 0}, heap);
  bool first = true;
  for (std::size_t land = lands.size(); land-- > 0;) {
    if (!misere && said_of({lands[land]}).exact()) continue;
    std::vector<Key> others = lands;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(land));
    for (Rewrite& rewrite : book_.rewrites_of(land_position(lands[land]))) {
      if (!first && left_.detours-- <= 0) return false;
      const std::size_t visited = visited_.size();
      rewrite.surroundings = side_by_side({rewrite.surroundings, sum_position(others)});
      if (follow(std::move(rewrite), heap)) return true;
      first = first && visited_.size() == visited;
    }
  }
  return false;
}

}  // namespace sprouts::proof
