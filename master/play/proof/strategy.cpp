#include "master/play/proof/strategy.h"

#include <algorithm>
#include <cassert>

#include "common/base/failure.h"
#include "common/paper/respelling.h"
#include "master/play/proof/parts.h"

namespace sprouts::proof {
namespace {

constexpr std::array kRespellingsToFind{0, 300};
constexpr std::uint64_t kMostMovesOfLemma = 30'000'000;

[[noreturn]] void refuse_proof(const std::string& cause) {
  throw Failure(ExitCode::kCheckFailed, "the certificate fails: " + cause);
}

[[noreturn]] void refuse_lemma(const Rewrite& rewrite) {
  refuse_proof("a lemma is false, since " + to_text(rewrite.left) + " does not play like " +
               to_text(rewrite.right));
}

std::set<std::vector<Key>> spellings_of(const Position& position, int respellings) {
  std::set<std::vector<Key>> spellings;
  paper::any_spelling(position, respellings, [&](const Position& spelling) {
    spellings.insert(plain_lands(spelling));
    return false;
  });
  return spellings;
}

bool has_move(const Position& part) {
  return any_move(part, [](Connectors, const Position&) { return true; });
}

}  // namespace

Strategy::Strategy(const Claim& claim, Shower& shower, Matcher& matcher)
    : play_(claim.play), shower_(&shower), matcher_(&matcher) {
  show_last_game(claim.position, claim.wins);
}

void Strategy::follow(const Position& position) { follow(0, position); }

Position Strategy::reply() {
  const Reply reply = lead(0);
  if (!reply.position) throw Failure(ExitCode::kInternal, "a reply was lost on its way");
  std::erase_if(rewrites_, [](const Rewrite& rewrite) {
    return rewrite.heap == 0 && !has_move(rewrite.left) && !has_move(rewrite.right);
  });
  return *reply.position;
}

int Strategy::heaps() const {
  int heaps = 0;
  for (const Rewrite& rewrite : rewrites_) heaps ^= rewrite.heap;
  return heaps;
}

void Strategy::adopt(Showing showing) {
  for (Rewrite& rewrite : showing.rewrites) {
    if (!matches(rewrite.left, rewrite.right, rewrite.heap)) refuse_lemma(rewrite);
    rewrites_.push_back(std::move(rewrite));
  }
  last_game_ = std::move(showing.lands);
}

void Strategy::show_last_game(const Position& position, bool wins) {
  if (alone_) {
    last_game_ = plain_lands(position);
    return;
  }
  for (const Diligence diligence : kDiligences) {
    if (std::optional<Showing> showing = shower_->show(position, heaps(), wins, diligence)) {
      adopt(std::move(*showing));
      return;
    }
  }
  refuse_proof("no line shows that " + to_text(simplified(position)) +
               (heaps() == 0 ? "" : " beside a heap of " + std::to_string(heaps())) +
               (wins ? " wins" : " loses"));
}

bool Strategy::matches(const Position& left, const Position& right, int heap) const {
  if (!matcher_->trees().tree_of(left, kMostMovesOfLemma) ||
      !matcher_->trees().tree_of(right, kMostMovesOfLemma))
    refuse_proof("the lemma on " + to_text(left) + " is too large");
  return matcher_->match(left, right, play_, static_cast<Nimber>(heap));
}

bool Strategy::answer_on_the_left(Rewrite& rewrite, Connectors used) const {
  return any_move(Position(rewrite.left), [&](Connectors uses, const Position& left) {
    if (uses != used || !matches(left, rewrite.right, rewrite.heap)) return false;
    rewrite.left = left;
    return true;
  });
}

bool Strategy::answer_on_the_right(Rewrite& rewrite, Connectors used) const {
  for (int heap = 0; used == 0 && heap < rewrite.heap; ++heap) {
    if (!matches(rewrite.left, rewrite.right, heap)) continue;
    rewrite.heap = heap;
    return true;
  }
  return any_move(Position(rewrite.right), [&](Connectors uses, const Position& right) {
    if (uses != used || !matches(rewrite.left, right, rewrite.heap)) return false;
    rewrite.right = right;
    return true;
  });
}

std::optional<Connectors> Strategy::repeat(Rewrite& rewrite, Position& group,
                                           const Position& position) {
  for (const int respellings : kRespellingsToFind) {
    const std::set<std::vector<Key>> wanted = spellings_of(position, respellings);
    Connectors used = 0;
    Position moved;
    const auto made_in = [&](const Position& mover, const Position& other) {
      return any_move(mover, [&](Connectors uses, const Position& result) {
        used = uses;
        moved = result;
        return wanted.contains(plain_lands(glue(result, without_connectors(other, uses))));
      });
    };
    if (made_in(group, rewrite.surroundings)) {
      group = moved;
      rewrite.surroundings = without_connectors(rewrite.surroundings, used);
      return used;
    }
    if (made_in(rewrite.surroundings, group)) {
      rewrite.surroundings = moved;
      rewrite.left = without_connectors(rewrite.left, used);
      rewrite.right = without_connectors(rewrite.right, used);
      return std::nullopt;
    }
  }
  throw Failure(ExitCode::kInternal, "no move leads to " + to_text(position));
}

void Strategy::follow(std::size_t level, const Position& position) {
  if (level == rewrites_.size()) {
    show_last_game(position, true);
    return;
  }
  Rewrite& rewrite = rewrites_[level];
  const int heap = rewrite.heap;
  const std::optional<Connectors> used = repeat(rewrite, rewrite.left, position);
  // If the right has no answer, the reply will be a second move on the left.
  if (used && !answer_on_the_right(rewrite, *used)) return;
  pass_down(level, heap);
}

// The other side has moved on the right of a rewrite, whose heap was this before.
void Strategy::pass_down(std::size_t level, int heap) {
  const Rewrite& rewrite = rewrites_[level];
  if (rewrite.heap == heap) {
    follow(level + 1, glue(rewrite.surroundings, rewrite.right));
  } else {
    show_last_game(sum_position(last_game_), true);
  }
}

Strategy::Reply Strategy::lead(std::size_t level) {
  if (level == rewrites_.size()) return alone_ ? lead_alone() : lead_by_facts();
  const auto left_game = [&] { return glue(rewrites_[level].surroundings, rewrites_[level].left); };
  if (Rewrite& rewrite = rewrites_[level]; !matches(rewrite.left, rewrite.right, rewrite.heap)) {
    if (!answer_on_the_left(rewrite, 0)) refuse_lemma(rewrite);
    return {left_game(), {}};
  }
  // Each round uses up a life of the right group, or some of its heap.
  for (;;) {
    Reply reply = lead(level + 1);
    if (reply.heap && *reply.heap < level) return reply;
    if (!reply.heap && !reply.position) {
      last_game_ = plain_lands(left_game());
      rewrites_.resize(level);
      alone_ = true;
      return lead_alone();
    }
    Rewrite& rewrite = rewrites_[level];
    const std::optional<Connectors> used =
        reply.heap ? 0 : repeat(rewrite, rewrite.right, *reply.position);
    if (!used || answer_on_the_left(rewrite, *used)) return {left_game(), {}};
    // Only the other side could undo this move, so it is made for them.
    const int heap = rewrite.heap;
    if (*used != 0 || !answer_on_the_right(rewrite, 0)) refuse_lemma(rewrite);
    pass_down(level, heap);
  }
}

Strategy::Reply Strategy::lead_by_facts() {
  if (play_ == Play::kMisere && last_game_.empty()) return {};
  std::vector<Key> moving = last_game_;
  std::vector<Key> staying;
  if (play_ == Play::kNormal) {
    // As in Nim. A land of which only "not k" is known has a move to k.
    const auto nimber = [this](const Key& land) { return shower_->said_of({land}).nimber; };
    int total = heaps();
    for (const Key& land : last_game_) total ^= std::max(0, nimber(land));
    const auto lowers = [total](int value) { return (value ^ total) < value; };
    staying = last_game_;
    auto land = std::ranges::find(staying, -1, nimber);
    if (land == staying.end()) land = std::ranges::find_if(staying, lowers, nimber);
    if (land == staying.end()) {
      const auto rewrite = std::ranges::find_if(rewrites_, lowers, &Rewrite::heap);
      assert(rewrite != rewrites_.end());
      rewrite->heap ^= total;
      return {{}, rewrite - rewrites_.begin()};
    }
    moving = {*land};
    staying.erase(land);
  }
  const std::vector<Position> children = moves_of(sum_position(moving));
  const Position rest = sum_position(staying);
  for (const Diligence diligence : kDiligences) {
    for (const Position& child : children) {
      const Position position = side_by_side({child, rest});
      if (std::optional<Showing> showing = shower_->show(position, heaps(), false, diligence)) {
        adopt(std::move(*showing));
        return {position, {}};
      }
    }
  }
  refuse_proof("no line shows a winning move in " + to_text(sum_position(moving)));
}

bool Strategy::wins_alone(const Position& position) const {
  return matcher_->wins_bare_misere(*matcher_->trees().tree_of(position));
}

Strategy::Reply Strategy::lead_alone() {
  if (last_game_.empty()) return {};
  for (const Position& child : moves_of(sum_position(last_game_))) {
    if (wins_alone(child)) continue;
    last_game_ = plain_lands(child);
    return {child, {}};
  }
  throw Failure(ExitCode::kInternal, "two groups that match have different winners");
}

std::optional<std::size_t> find_position(const Position& wanted,
                                         const std::vector<Position>& list) {
  for (const int respellings : kRespellingsToFind) {
    const std::set<std::vector<Key>> spellings = spellings_of(wanted, respellings);
    for (std::size_t index = 0; index < list.size(); ++index) {
      if (spellings.contains(plain_lands(list[index]))) return index;
    }
  }
  return std::nullopt;
}

}  // namespace sprouts::proof
