// The rules of Sprouts on the plane: which moves there are, and what each leaves.
#pragma once

#include "common/checker/kernel/position.h"
#include "common/checker/kernel/refusal.h"

namespace sprouts::checker {

// A curve between two corners of one region, with from <= to. If they are on one boundary, the
// region splits. The inside holds the corners between them, and the boundaries marked here.
struct Move {
  int region = 0;
  int from = 0;
  int to = 0;
  std::vector<char> inside;  // For each boundary, numbered through the position.
};

inline int boundary_of(const Position& position, int region, int corner) {
  int b = position.first_boundary(region);
  while (position.first_corner(b + 1) <= corner) ++b;
  return b;
}

// Whether the spots at these corners have the lives for a curve between them.
inline bool can_join(const Position& position, int from, int to) {
  const Spot x = position.corners()[from];
  return from == to ? x < 2 : !is_name(x) || x != position.corners()[to];
}

// The connectors that a move uses up, a bit for each.
inline unsigned label_of(const Position& position, const Move& move) {
  const auto bit = [](Spot spot) { return is_connector(spot) ? 1U << spot : 0; };
  return bit(position.corners()[move.from]) | bit(position.corners()[move.to]);
}

// The position after a legal move, unsimplified.
inline void play(const Position& position, const Move& move, Position& child) {
  constexpr int kDead = -1;
  const auto corners = position.corners();
  const Spot x = corners[move.from];
  const Spot y = corners[move.to];
  // A named spot dies with the move, and leaves its other corner too.
  const auto survivor = [&](Spot s) { return is_name(s) && (s == x || s == y) ? kDead : s; };
  const auto put = [&](int spot) {
    if (spot != kDead) child.add(static_cast<Spot>(spot));
  };
  const auto copy = [&](int begin, int end) {
    for (int c = begin; c < end; ++c) put(survivor(corners[c]));
  };
  // Walks round a boundary from just after one corner to just before another.
  const auto arc = [&](int b, int after, int before) {
    copy(after + 1, after < before ? before : position.first_corner(b + 1));
    if (after >= before) copy(position.first_corner(b), before);
  };

  // An end that is left with two lines is met on both sides of the curve, like the new spot.
  const int middle = position.unused_name();
  const bool loop = move.from == move.to;
  const int new_x = x == (loop ? 0 : 1) ? middle + 1 : kDead;
  const int new_y = y == 1 && !loop ? middle + 2 : kDead;
  const int a = boundary_of(position, move.region, move.from);
  const int b = boundary_of(position, move.region, move.to);
  const auto finish_region = [&](bool inside, bool outside) {
    child.end_boundary();
    for (int other = position.first_boundary(move.region);
         other < position.first_boundary(move.region + 1); ++other) {
      if (other == a || other == b || !(move.inside[other] != 0 ? inside : outside)) continue;
      copy(position.first_corner(other), position.first_corner(other + 1));
      child.end_boundary();
    }
    child.end_region();
  };

  child.clear();
  if (a != b) {
    const auto go_round = [&](int boundary, int corner, int new_end) {
      put(corners[corner] == 0 ? 1 : new_end);
      arc(boundary, corner, corner);
      put(new_end);
      put(middle);
    };
    go_round(a, move.from, new_x);
    go_round(b, move.to, new_y);
    finish_region(true, true);
  } else {
    put(new_x);
    copy(move.from + 1, move.to);
    put(new_y);
    put(middle);
    finish_region(true, false);
    put(new_y);
    arc(a, move.to, move.from);
    put(new_x);
    put(middle);
    finish_region(false, true);
  }
  for (int r = 0; r < position.regions(); ++r) {
    if (r != move.region) child.add_region(position, r, survivor);
  }
}

class MoveWalk {
 public:
  MoveWalk(const Position& position, const std::function<bool(const Move&)>& visit)
      : position_(position), visit_(visit), twin_(position.first_boundary(position.regions()), -1) {
    move_.inside.resize(twin_.size());
  }

  bool walk(int region) {
    move_.region = region;
    const int first = position_.first_boundary(region);
    end_ = position_.first_boundary(region + 1);
    for (int b = first; b < end_; ++b) {
      for (int a = b - 1; a >= first && twin_[b] < 0; --a) {
        if (std::ranges::equal(position_.boundary(a), position_.boundary(b))) twin_[b] = a;
      }
    }
    // Among equal boundaries, a move touches the earliest.
    for (int a = first; a < end_; ++a) {
      for (int b = a; b < end_ && twin_[a] < 0; ++b) {
        if ((twin_[b] < 0 || twin_[b] == a) && !join(a, b)) return false;
      }
    }
    return true;
  }

 private:
  bool join(int a, int b) {
    for (int i = position_.first_corner(a); i < position_.first_corner(a + 1); ++i) {
      for (int j = a == b ? i : position_.first_corner(b); j < position_.first_corner(b + 1); ++j) {
        if (!can_join(position_, i, j)) continue;
        move_.from = i;
        move_.to = j;
        if (!divide(a, a == b ? position_.first_boundary(move_.region) : end_)) return false;
      }
    }
    return true;
  }

  // Sends each boundary from b on to either side. Among equal ones, the earliest go inside.
  bool divide(int cut, int b) {
    if (b == end_) {
      require(++count_ <= 1 << 24, "it has too many moves to check");
      return visit_(move_);
    }
    move_.inside[b] = 0;
    if (!divide(cut, b + 1)) return false;
    if (b == cut || (twin_[b] >= 0 && twin_[b] != cut && move_.inside[twin_[b]] == 0)) return true;
    move_.inside[b] = 1;
    return divide(cut, b + 1);
  }

  const Position& position_;
  const std::function<bool(const Move&)>& visit_;
  std::vector<int> twin_;  // The nearest earlier boundary of the region that is equal, or -1.
  Move move_;
  int end_ = 0;
  int count_ = 0;
};

// Visits every move, except those that differ from a visited one by an exchange of equal
// boundaries. Stops and returns false as soon as `visit` does.
inline bool for_each_move(const Position& position, const std::function<bool(const Move&)>& visit) {
  MoveWalk moves(position, visit);
  for (int r = 0; r < position.regions(); ++r) {
    if (!moves.walk(r)) return false;
  }
  return true;
}

}  // namespace sprouts::checker
