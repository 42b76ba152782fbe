#include "common/checker/hint_finder/group_classes.h"

#include <cassert>

#include "common/checker/hint_finder/spelling.h"
#include "common/checker/kernel/line.h"

namespace sprouts::checker {
namespace {

constexpr std::size_t kGroupBytes = 700;
constexpr std::size_t kOptionBytes = sizeof(GroupClasses::Option);

}  // namespace

GroupClasses::GroupClasses(bool misere, std::size_t max_bytes)
    : misere_(misere), bytes_left_(max_bytes) {}

void GroupClasses::spend(std::size_t bytes) {
  if (bytes > bytes_left_ || pool_.size() > UINT32_MAX / 2) throw NoRoom();
  bytes_left_ -= bytes;
}

GroupClasses::Bytes GroupClasses::keep_hints() {
  assert(hints_.size() <= UINT8_MAX);
  spend(hints_.size() + 1);
  const auto bytes = static_cast<Bytes>(pool_.size());
  pool_.push_back(static_cast<std::uint8_t>(hints_.size()));
  pool_.insert(pool_.end(), hints_.begin(), hints_.end());
  return bytes;
}

void GroupClasses::add_hints(Bytes bytes, std::vector<int>& hints) const {
  const auto first = pool_.begin() + bytes + 1;
  hints.insert(hints.end(), first, first + pool_[bytes]);
}

GroupClasses::Spelling GroupClasses::find(const Position& position) {
  for (bool added = false;; added = true) {
    simplifier_.simplify(position, simple_);
    colours_.colour(simple_);
    list_regions(simple_, regions_);
    const int known = by_colours_.find(colours_.hash(), [&](int id) {
      const Group& group = groups_[id];
      return matcher_.match_whole({group.position, group.colours}, {simple_, colours_}, regions_);
    });
    if (known >= 0) {
      hints_.clear();
      matcher_.add_hints(hints_);
      return {known, keep_hints()};
    }
    require(!added, "the lemma is too large to prove");
    add(write_position(simple_));
  }
}

void GroupClasses::add(std::string text) {
  Group group;
  Position child;
  read_position(group.text = std::move(text), true, child);
  simplifier_.simplify(child, group.position);
  group.colours.colour(group.position);
  group.colours.order_regions(group.position);
  for (Spot used = kFirstConnector; used < kFirstName; ++used) {
    if (!group.position.holds(used)) continue;
    group.position.erase(used, child);
    group.erasures.push_back({1U << used, {}, find(child)});
  }
  group.wins = group.position.regions() == 0;
  for_each_move(group.position, [&](const Move& move) {
    spend(kOptionBytes);
    play(group.position, move, child);
    const Spelling result = find(child);
    group.wins = group.wins || !groups_[result.group].wins;
    hints_.clear();
    add_move_hints(group.position, move, hints_);
    group.moves.push_back({label_of(group.position, move), keep_hints(), result});
    return true;
  });
  spend(kGroupBytes);
  group.moves.shrink_to_fit();
  const int id = static_cast<int>(groups_.size());
  by_colours_.add(group.colours.hash(), id);
  groups_.push_back(std::move(group));
  groups_[id].worth = classify(id);
}

GroupClasses::Worth GroupClasses::classify(int id) {
  const Group& group = groups_[id];
  Signature signature;
  for (const Option& move : group.moves) signature.emplace_back(move.label, worth(move));
  std::ranges::sort(signature);
  signature.erase(std::unique(signature.begin(), signature.end()), signature.end());
  for (const Option& erasure : group.erasures)
    signature.emplace_back(~erasure.label, worth(erasure));
  if (const auto known = models_.find(signature); known != models_.end()) return {known->second};

  std::vector<Worth> near;
  for (const Option& move : group.moves) {
    if (move.label != 0) continue;
    if (!misere_) near.push_back({worth(move).model, worth(move).heap + 1});
    for (const Option& second : groups_[move.result.group].moves) {
      if (second.label == 0) near.push_back(worth(second));
    }
  }
  std::ranges::sort(near);
  near.erase(std::unique(near.begin(), near.end()), near.end());
  for (const Worth candidate : near) {
    if (plays_like(id, candidate)) return candidate;
  }
  spend(sizeof(Signature::value_type) * signature.size());
  models_.emplace(std::move(signature), id);
  return {id};
}

const GroupClasses::Option* GroupClasses::move_to(int group, unsigned label, Worth wanted) const {
  for (const Option& move : groups_[group].moves) {
    if (move.label == label && worth(move) == wanted) return &move;
  }
  return nullptr;
}

// One round of the matching game against a model.
bool GroupClasses::plays_like(int id, Worth like) const {
  const Group& group = groups_[id];
  const Group& model = groups_[like.model];
  const auto beside_heap = [&](const Option& option) {
    return Worth{worth(option).model, worth(option).heap ^ like.heap};
  };
  const auto same = [&](const Option& own, const Option& other) {
    return own.label == other.label && worth(own) == beside_heap(other);
  };
  const auto answered_by_group = [&](const Option& move) {
    return move_to(id, move.label, beside_heap(move)) != nullptr;
  };
  const auto answered = [&](const Option& move) {
    return move_to(like.model, move.label, beside_heap(move)) != nullptr ||
           (move.label == 0 && ((worth(move).model == like.model && worth(move).heap < like.heap) ||
                                move_to(move.result.group, 0, like) != nullptr));
  };
  for (int heap = 0; heap < like.heap; ++heap) {
    if (move_to(id, 0, {like.model, heap}) == nullptr) return false;
  }
  return (!misere_ || group.wins == model.wins) &&
         std::ranges::equal(group.erasures, model.erasures, same) &&
         std::ranges::all_of(model.moves, answered_by_group) &&
         std::ranges::all_of(group.moves, answered);
}

}  // namespace sprouts::checker
