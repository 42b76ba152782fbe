// The part of a search's facts that a small proof needs, and how often each land serves as a reply.
// It only makes training data, so unlike a certificate it leaves a gap where the table has one.
#pragma once

#include <cmath>
#include <unordered_map>

#include "common/game/game.h"
#include "common/proof/fact_table.h"

namespace sprouts {

class ProofSketch {
 public:
  struct Win {
    Key land;
    Nimber heap;
    Fingerprint reply;  // Its largest land.
  };

  // Replies that served often in the `earlier` sketch are preferred, which shrinks the proof.
  ProofSketch(Game& game, const FactTable& facts, const ProofSketch* earlier)
      : game_(game), facts_(facts), earlier_(earlier) {}

  void add(KeyView land, Nimber heap) {
    const Fingerprint fingerprint = fingerprint_of(land);
    const Knowledge known = facts_.find(fingerprint);
    if (shown(fingerprint).settles(heap)) return;
    const ChildList list = children_of(land);
    if (!known.is(heap) && add_reply(land, list, heap)) {
      Knowledge& entry = entries_[fingerprint.high].shown;
      entry = entry.merged(Knowledge::other_than(heap));
    } else if (known.exact()) {
      for (const Child& child : list.children()) refute(list, child, known.least());
      for (Nimber smaller = 0; smaller < known.least(); ++smaller) {
        if (!shown(fingerprint).is_not(smaller)) add_reply(land, list, smaller);
      }
      entries_[fingerprint.high].shown = known;
      ++nimbers_;
    }
  }

  ChildList children_of(KeyView land) {
    ChildList list;
    game_.list_moves(land, list);
    return list;
  }
  static const ChildList::Land* largest_land(const ChildList& list, const ChildList::Child& child) {
    if (child.land_count == 0) return nullptr;
    return &*std::ranges::max_element(list.lands(child), {},
                                      [&](const Land& land) { return lives_of(list.key(land)); });
  }

  Knowledge shown(Fingerprint land) const { return entry_of(land).shown; }
  int uses(Fingerprint land) const { return entry_of(land).uses; }
  const std::vector<Win>& wins() const { return wins_; }
  std::size_t nimbers() const { return nimbers_; }

 private:
  using Child = ChildList::Child;
  using Land = ChildList::Land;

  struct Entry {
    Knowledge shown;
    int uses = 0;
  };

  Entry entry_of(Fingerprint land) const {
    const auto entry = entries_.find(land.high);
    return entry == entries_.end() ? Entry() : entry->second;
  }

  // All lands but the hardest need their nimbers.
  void refute(const ChildList& list, const Child& child, Nimber heap) {
    const auto hardness = [&](const Land& land) {
      return std::tuple(!shown(land.fingerprint).exact(), !facts_.find(land.fingerprint).exact(),
                        lives_of(list.key(land)));
    };
    if (child.land_count == 0) return;
    const Land& spared = *std::ranges::max_element(list.lands(child), {}, hardness);
    heap ^= child.heap;
    for (const Land& land : list.lands(child)) {
      if (&land == &spared) continue;
      const Knowledge known = facts_.find(land.fingerprint);
      if (!known.exact()) return;
      add(list.key(land), known.least());
      heap ^= known.least();
    }
    add(list.key(spared), heap);
  }

  // What the child would add to the proof, if it is known to have that nimber.
  std::optional<float> price(const ChildList& list, const Child& child, Nimber nimber) {
    for (const Land& land : list.lands(child)) {
      const Knowledge known = facts_.find(land.fingerprint);
      if (!known.exact()) return std::nullopt;
      nimber ^= known.least();
    }
    if (nimber != child.heap) return std::nullopt;
    float total = 0;
    for (const Land& land : list.lands(child)) {
      if (shown(land.fingerprint).exact()) continue;
      const float cost =
          game_.difficulty(list.key(land), facts_.find(land.fingerprint).least()).lose;
      total +=
          earlier_ == nullptr
              ? cost
              : std::sqrt(cost) / (static_cast<float>(earlier_->uses(land.fingerprint)) + 0.5F);
    }
    return total;
  }

  bool add_reply(KeyView land, const ChildList& list, Nimber heap) {
    const Child* reply = nullptr;
    float least = 0;
    for (const Child& child : list.children()) {
      const std::optional<float> cost = price(list, child, heap);
      if (!cost || (reply != nullptr && *cost >= least)) continue;
      reply = &child;
      least = *cost;
    }
    if (reply == nullptr) return false;
    for (const Land& part : list.lands(*reply)) {
      add(list.key(part), facts_.find(part.fingerprint).least());
      ++entries_[part.fingerprint.high].uses;
    }
    if (const Land* largest = largest_land(list, *reply))
      wins_.push_back({Key(land), heap, largest->fingerprint});
    return true;
  }

  Game& game_;
  const FactTable& facts_;
  const ProofSketch* earlier_;
  std::unordered_map<std::uint64_t, Entry> entries_;
  std::vector<Win> wins_;
  std::size_t nimbers_ = 0;
};

}  // namespace sprouts
