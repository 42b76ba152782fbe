#include "master/inspect/store_view.h"

#include <algorithm>
#include <set>
#include <utility>

#include "common/guide/model/warmth.h"
#include "master/run/known_answer.h"
#include "master/store/stored_model.h"

namespace sprouts {

std::optional<std::pair<Position, Play>> read_label(const std::string& label) {
  constexpr std::string_view kMisere = " misere";
  const bool misere = label.ends_with(kMisere);
  try {
    return std::pair(read_position(label.substr(0, label.size() - (misere ? kMisere.size() : 0))),
                     misere ? Play::kMisere : Play::kNormal);
  } catch (const Failure&) {
    return std::nullopt;
  }
}

Sum StoreView::folded(const Sum& sum) const {
  Sum open{{}, sum.heap};
  for (const Key& land : sum.lands) {
    if (const Knowledge known = store_.find(land); known.exact()) {
      open.heap ^= known.least();
    } else {
      open.lands.push_back(land);
    }
  }
  return open;
}

Outcome StoreView::outcome(const Sum& sum) const {
  return outcome_of(KnownSum(sum, [&](KeyView land) { return store_.find(land); }));
}

Answer StoreView::look_up(const Position& position, Play play) {
  Answer answer = known_answer(games_.encode(position, play), play,
                               [&](KeyView land) { return store_.find(land); });
  if (!answer.complete) answer.reason = "it has not been solved";
  return answer;
}

Difficulty StoreView::guess(KeyView land, Nimber heap) {
  if (!warmth_) {
    games_.set_model(model_of(store_, {}));
    const StoreCounts counts = store_.counts();
    warmth_ = warmth_of(static_cast<float>(counts.facts + counts.partial_facts));
  }
  return games_.difficulty(land, heap, *warmth_);
}

std::vector<Sum> StoreView::children(const Sum& sum) {
  std::set<std::pair<std::vector<Key>, Nimber>> distinct;
  for (Nimber smaller = 0; smaller < sum.heap; ++smaller) distinct.emplace(sum.lands, smaller);
  ChildList children;
  for (std::size_t moved = 0; moved < sum.lands.size(); ++moved) {
    children.clear();
    games_.of(sum.lands[moved]).list_moves(sum.lands[moved], children);
    for (const ChildList::Child& child : children.children()) {
      std::vector<Key> lands = children.sum(child).lands;
      for (std::size_t other = 0; other < sum.lands.size(); ++other) {
        if (other != moved) lands.push_back(sum.lands[other]);
      }
      std::ranges::sort(lands);
      distinct.emplace(std::move(lands), child.heap ^ sum.heap);
    }
  }
  std::vector<Sum> sums;
  for (const auto& [lands, heap] : distinct) sums.push_back({lands, heap});
  return sums;
}

MoveTally StoreView::moves(const Sum& sum) {
  MoveTally tally;
  for (const Sum& child : children(sum)) {
    ++tally.children;
    const Outcome left = outcome(child);
    tally.refuted += left == Outcome::kWin ? 1 : 0;
    tally.has_winner = tally.has_winner || left == Outcome::kLoss;
  }
  return tally;
}

}  // namespace sprouts
