// The logic of a proof. Each line of a segment is given, or follows by its hints from earlier ones.
//
// Two rules keep segments that give each other lines from going in a circle. No lemma is proved
// after a given line, so every lemma is true. A fact cites only facts of less weight, so a false
// fact of least weight would rest on true lines alone.
#pragma once

#include <array>

#include "common/checker/kernel/line.h"
#include "common/checker/kernel/moves.h"
#include "common/checker/kernel/placement.h"
#include "common/checker/kernel/simplifier.h"

namespace sprouts::checker {

// Positions are kept simplified.
struct Fact {
  Position position;
  Value value;
  int weight = 0;
};
struct Lemma {
  std::array<Position, 2> sides;
  int heap = 0;
};

// Supplies the hints, beforehand or when it is shown what the next ones are for. It is not trusted.
struct Guide {
  virtual ~Guide() = default;
  virtual void look_at(const Position& /*position*/, Value /*wanted*/, int /*weight_limit*/) {}
  virtual void look_for_move(const Line& /*line*/, const Position& /*written*/) {}
  Hints hints;
};

// Twice the lives, but 1 for a land `1`, the heap of misère play. It is 0 only if no move is left.
inline int weight_of(const Position& position) {
  int weight = 0;
  for (const Spot spot : position.corners()) weight += spot < kFirstConnector ? 6 - 2 * spot : 1;
  for (int r = 0; r < position.regions(); ++r) {
    if (position.region(r).size() == 1 && position.region(r)[0] == 1) weight -= 3;
  }
  return weight;
}

class Segment {
 public:
  Segment(bool misere, Guide& guide) : misere_(misere), guide_(guide), hints_(guide.hints) {}

  const std::vector<Fact>& facts() const { return facts_; }
  const std::vector<Lemma>& lemmas() const { return lemmas_; }

  // A given line is taken on trust here, and must go to Links. The guide may add one while another
  // line is in hand. A refusal adds nothing.
  void add(const Line& line) {
    auto& [written, lemma] = line.given ? given_ : own_;
    read_position(line.left, line.kind == Line::kLemma, written);
    simplifier_.simplify(written, lemma.sides[0]);
    has_given_ = has_given_ || line.given;
    if (line.kind == Line::kClaim) show(written, line.value, kAnyWeight);
    const int weight = weight_of(lemma.sides[0]);
    if (line.kind == Line::kFact && !line.given) prove_fact(line, written, weight);
    if (line.kind == Line::kLemma) {
      read_position(line.right, true, written);
      simplifier_.simplify(written, lemma.sides[1]);
      lemma.heap = line.value.nimber;
      if (!line.given) prove_lemma(lemma.sides[0], lemma.sides[1], lemma.heap);
      require(line.given || !has_given_, "a lemma may not be proved after a given line");
    }
    require(line.given ? line.advice.empty() : hints_.used == hints_.numbers.size(),
            "hints are left over");
    if (line.kind == Line::kFact) facts_.push_back({lemma.sides[0], line.value, weight});
    if (line.kind == Line::kLemma) lemmas_.push_back(lemma);
  }

 private:
  static constexpr int kAnyWeight = 1 << 30;

  // A nimber is the least value that no child has. In misère play, a player with no move wins.
  void prove_fact(const Line& line, const Position& written, int weight) {
    const Value value = line.value;
    if (misere_ && weight == 0) return require(!value.exact, "a player who cannot move wins");
    if (!value.exact) {
      guide_.look_for_move(line, written);
      play_hinted(written, child_);
      show(child_, {true, value.nimber}, weight);
      return;
    }
    unsigned missing = (1U << value.nimber) - 1;
    for_each_move(written, [&](const Move& move) {
      play(written, move, child_);
      const Value shown = show(child_, {false, value.nimber}, weight);
      if (shown.exact) missing &= ~(1U << shown.nimber);
      return true;
    });
    require(missing == 0, "no child is shown to have one of the smaller nimbers");
  }

  // Lemmas, and then facts that together cover what is left.
  Value show(const Position& position, Value wanted, int weight_limit) {
    simplifier_.simplify(position, simple_);
    guide_.look_at(simple_, wanted, weight_limit);
    Value sum;
    for (int steps = hints_.next(1000); steps > 0; --steps) {
      const Lemma& lemma = lemmas_[hints_.next(lemmas_.size())];
      placement_.begin(simple_);
      placement_.lay(lemma.sides[0], hints_);
      placement_.replace(lemma.sides[1], answer_);
      simplifier_.simplify(answer_, simple_);
      sum.nimber ^= lemma.heap;
    }
    if (misere_ && simple_.regions() == 0) sum.exact = false;
    placement_.begin(simple_);
    for (int count = 0; !placement_.covers_all(); ++count) {
      const Fact& fact = facts_[hints_.next(facts_.size())];
      require(fact.weight < weight_limit, "it cites a position with no fewer lives");
      require(misere_ ? count == 0 : sum.exact || fact.value.exact, "these facts do not add up");
      placement_.lay(fact.position, hints_);
      sum = {sum.exact && fact.value.exact, sum.nimber ^ fact.value.nimber};
    }
    require(sum.implies(wanted), "the facts that it cites do not give the value that it needs");
    return sum;
  }

  // A lemma is trivial, or follows from two others, or takes one round of the matching game.
  void prove_lemma(const Position& left, const Position& right, int heap) {
    if (left == right && heap == 0) return;
    if (hints_.next(2) == 0) return match(left, right, heap);
    for (Spot used = kFirstConnector; used < kFirstName; ++used) {
      if (!left.holds(used) && !right.holds(used)) continue;
      left.erase(used, child_);
      right.erase(used, answer_);
      match(child_, answer_, heap);
    }
    answer_moves(left, right, heap);
    answer_moves(right, left, heap);
    for (int smaller = 0; smaller < heap; ++smaller) {
      require(play_hinted(left, child_) == 0, "the move uses a connector");
      match(child_, right, smaller);
    }
    // Play may end with an empty side, which wins. So must the other.
    if (misere_ && (left.regions() == 0 || right.regions() == 0))
      show(left.regions() == 0 ? right : left, {false, 0}, kAnyWeight);
  }

  // In the other side; or, for a free move, by a second one or in the heap.
  void answer_moves(const Position& own, const Position& other, int heap) {
    for_each_move(own, [&](const Move& move) {
      play(own, move, child_);
      const unsigned label = label_of(own, move);
      const int where = hints_.next(label == 0 ? 3 : 1);
      if (where == 0) {
        require(play_hinted(other, answer_) == label, "the answer uses other connectors");
        match(child_, answer_, heap);
      } else if (where == 1) {
        const Lemma& same = lemma_about(child_);
        require(play_hinted(same.sides[1], answer_) == 0, "the answer uses a connector");
        match(answer_, other, heap ^ same.heap);
      } else {
        match(child_, other, hints_.next(heap));
      }
      return true;
    });
  }

  void match(const Position& one, const Position& other, int heap) {
    const Lemma& a = lemma_about(one);
    const Lemma& b = lemma_about(other);
    require(a.sides[1] == b.sides[1] && (a.heap ^ b.heap) == heap, "the two sides do not match");
  }

  // An earlier lemma whose left side is this whole group, with the same connectors.
  const Lemma& lemma_about(const Position& group) {
    const Lemma& lemma = lemmas_[hints_.next(lemmas_.size())];
    simplifier_.simplify(group, simple_);
    placement_.begin(simple_);
    placement_.lay(lemma.sides[0], hints_);
    require(placement_.covers_all(), "a hint cites a lemma about another group");
    return lemma;
  }

  // Returns the move's label.
  unsigned play_hinted(const Position& position, Position& child) {
    move_.region = hints_.next(position.regions());
    const int first = position.first_boundary(move_.region);
    const int count = position.first_boundary(move_.region + 1) - first;
    move_.from = position.first_corner(first) + hints_.next(position.region(move_.region).size());
    move_.to = position.first_corner(first) + hints_.next(position.region(move_.region).size());
    require(move_.from <= move_.to && can_join(position, move_.from, move_.to), "illegal move");
    move_.inside.assign(first + count, 0);
    for (int n = hints_.next(count); n > 0; --n) move_.inside[first + hints_.next(count)] = 1;
    play(position, move_, child);
    return label_of(position, move_);
  }

  bool misere_;
  Guide& guide_;
  Hints& hints_;
  bool has_given_ = false;
  std::vector<Fact> facts_;
  std::vector<Lemma> lemmas_;
  // A line in hand, as written and simplified. A fact or claim has only the first side.
  std::pair<Position, Lemma> own_, given_;
  Simplifier simplifier_;
  Placement placement_;
  Move move_;
  Position child_, answer_, simple_;
};

}  // namespace sprouts::checker
