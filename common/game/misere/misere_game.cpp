#include "common/game/misere/misere_game.h"

#include <algorithm>

#include "common/base/failure.h"
#include "common/host/work_guard.h"

namespace sprouts::misere {

void split_key(KeyView key, std::vector<KeyView>& lands) {
  const auto require = [](bool holds) {
    if (!holds) throw Failure(ExitCode::kStorage, "a stored misere key is malformed");
  };
  require(key.size() >= 2 && variant_of(key) == Variant::kMisere);
  lands.clear();
  for (key.remove_prefix(2); !key.empty(); key.remove_prefix(2 + lands.back().size())) {
    require(key.size() >= 4);
    const std::size_t size = first_land_size(key);
    require(size > 2 && size <= key.size() - 2);
    lands.push_back(key.substr(2, size));
    require(variant_of(lands.back()) == Variant::kPlane);
  }
}

MisereGame::MisereGame(std::size_t cache_bytes) : moves_(cache_bytes) {}

// Merges them with the other lands.
KeyView MisereGame::write_key(Remains remains) {
  const std::size_t most =
      2 + parent_.size() + remains.lands.size() + kLandSizeBytes + moves_.one_move().size();
  if (key_.size() < most) key_.resize(2 * most);
  char* next = &key_[2];
  int lives = 0;
  const auto write = [&](KeyView land) {
    lives += lives_of(land);
    *next++ = static_cast<char>(land.size());
    *next++ = static_cast<char>(land.size() >> 8);
    next = std::ranges::copy(land, next).out;
  };
  const auto precedes = [](KeyView one, KeyView other) {
    return lives_of(one) != lives_of(other) ? lives_of(one) < lives_of(other) : one < other;
  };
  // Every other land of two lives has it as its stand-in, so it comes first.
  if (remains.one_move != other_one_move_) write(moves_.one_move());
  auto other = others_.begin();
  for (std::string_view rest = remains.lands; !rest.empty();) {
    const KeyView land(&rest[kLandSizeBytes], first_land_size(rest));
    while (other != others_.end() && precedes(*other, land)) write(*other++);
    write(land);
    rest.remove_prefix(kLandSizeBytes + land.size());
  }
  std::for_each(other, others_.end(), write);
  key_[0] = static_cast<char>(Variant::kMisere);
  key_[1] = static_cast<char>(std::min(lives, 255));
  return {key_.data(), next};
}

Sum MisereGame::encode(const Position& position) {
  others_.clear();
  other_one_move_ = false;
  return {{Key(write_key(moves_.encode(position)))}};
}

Position MisereGame::decode(KeyView key) {
  std::vector<KeyView> lands;
  split_key(key, lands);
  Position position;
  Spot shift = 0;
  for (const KeyView land : lands) {
    Spot unused = kFirstName + shift;
    for (Region& region : decode_land(land).regions) {
      for (Boundary& boundary : region.boundaries) {
        for (Spot& spot : boundary) {
          if (spot >= kFirstName) unused = std::max(unused, (spot += shift) + 1);
        }
      }
      position.regions.push_back(std::move(region));
    }
    shift = unused - kFirstName;
  }
  return position;
}

void MisereGame::begin_moves(KeyView key) {
  parent_ = key;
  split_key(parent_, parent_lands_);
  lands_left_ = parent_lands_.size();
  listed_ = 0;
  listing_ = false;
  ended_ = parent_lands_.empty();
}

// Equal lands have the same moves, so only one of them is listed.
bool MisereGame::begin_next_land() {
  if (lands_left_ == 0) return false;
  const KeyView& land = parent_lands_[lands_left_ - 1];
  while (lands_left_ > 0 && parent_lands_[lands_left_ - 1] == land) --lands_left_;
  others_.clear();
  other_one_move_ = false;
  for (const KeyView& other : parent_lands_) {
    if (&other == &land) continue;
    if (other == moves_.one_move()) {
      other_one_move_ = !other_one_move_;
    } else {
      others_.push_back(other);
    }
  }
  moves_.begin(land, listed_);
  return true;
}

bool MisereGame::next_moves(ChildList& children) {
  if (ended_) {
    ended_ = false;
    children.finish_child(0);
    return true;
  }
  if (!listing_ && !begin_next_land()) return false;
  // A land ends with an empty batch, so it still hears of a refutation that is counted a batch
  // late.
  listing_ = moves_.next();
  const std::span<const Remains> batch = moves_.batch();
  for (const Remains remains : batch) {
    children.add_land(write_key(remains));
    children.finish_child(0);
  }
  listed_ += batch.size();
  WorkGuard::note_work(5 * batch.size(), listed_);
  return true;
}

void MisereGame::note_refutation(std::size_t child) {
  moves_.note_refutation(child);
  listing_ = false;
  lands_left_ = 0;
}

}  // namespace sprouts::misere
