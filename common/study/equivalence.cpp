#include "common/study/equivalence.h"

#include <algorithm>
#include <array>
#include <boost/container_hash/hash.hpp>
#include <unordered_map>

#include "common/game/surface/land_coder.h"
#include "common/study/matching.h"
#include "common/study/mex.h"
#include "common/study/surroundings.h"

namespace sprouts {
namespace {

constexpr std::uint64_t kPollInterval = 50'000;
constexpr int kMaxSurroundingLives = 8;
constexpr std::uint64_t kMovesPerSample = 1000;
constexpr std::uint64_t kLeastSamplingMoves = 1'000'000;

struct GiveUp {
  bool asked;
};

// Work that is counted in moves, and ends by throwing GiveUp.
class Budget {
 public:
  Budget(const EquivalenceOptions& options, std::uint64_t moves)
      : options_(options), limit_(moves) {}

  void spend(std::uint64_t moves) {
    const bool poll = spent_ / kPollInterval != (spent_ + moves) / kPollInterval;
    spent_ += moves;
    if (spent_ > limit_) throw GiveUp{false};
    if (poll && options_.should_stop && options_.should_stop(spent_)) throw GiveUp{true};
  }

  Tree tree_of(GameTrees& trees, const Position& position) {
    return trees.tree_of(position, [this](std::uint64_t moves) { spend(moves); });
  }

 private:
  const EquivalenceOptions& options_;
  std::uint64_t limit_;
  std::uint64_t spent_ = 0;
};

// The value of two trees played side by side, where a connector serves only its first user.
class GluedValues {
 public:
  GluedValues(GameTrees& trees, Play play, Budget& budget)
      : trees_(trees), play_(play), budget_(budget) {}

  Nimber value(Tree a, Tree b, Connectors used) {
    const Connectors in_a = connectors(a);
    const Connectors in_b = connectors(b);
    used &= in_a | in_b;
    const bool both = a != GameTrees::kEmpty && b != GameTrees::kEmpty;
    if (play_ == Play::kNormal && both && (in_a & in_b & ~used) == 0) {
      return value(a, GameTrees::kEmpty, used) ^ value(b, GameTrees::kEmpty, used);
    }
    const State state{a, b, used};
    if (const auto found = values_.find(state); found != values_.end()) return found->second;
    budget_.spend(1 + (trees_.moves(a).size() + trees_.moves(b).size()) / kLookUpsPerMove);
    Mex mex;
    for (const bool in_first : {true, false}) {
      for (const auto [uses, child] : trees_.moves(in_first ? a : b)) {
        if ((uses & used) != 0) continue;
        mex.add(value(in_first ? child : a, in_first ? b : child, used | uses));
      }
    }
    const bool wins_misere = mex.empty() || mex.value() != 0;
    const Nimber result = play_ == Play::kNormal ? mex.value() : static_cast<Nimber>(wins_misere);
    return values_.emplace(state, result).first->second;
  }

 private:
  static constexpr std::size_t kLookUpsPerMove = 8;

  using State = std::array<std::uint32_t, 3>;

  // A connector that can ever be used can be used at once.
  Connectors connectors(Tree tree) {
    while (connectors_.size() <= tree) {
      Connectors all = 0;
      for (const auto move : trees_.moves(static_cast<Tree>(connectors_.size()))) all |= move.used;
      connectors_.push_back(all);
    }
    return connectors_[tree];
  }

  GameTrees& trees_;
  Play play_;
  Budget& budget_;
  std::vector<Connectors> connectors_;
  std::unordered_map<State, Nimber, boost::hash<State>> values_;
};

Position tidied(const Position& position) {
  surface::LandCoder coder;
  surface::FlatPosition flat;
  surface::code::read(coder.whole(surface::flatten(position)), flat);
  return surface::unflatten(flat);
}

// Small surroundings come first, so that a counterexample is easy to check.
int lives_of_sample(std::uint64_t sample, std::uint64_t samples) {
  int lives = kMaxSurroundingLives;
  for (; lives > 0 && sample <= samples / 2; --lives) samples /= 2;
  return lives;
}

void refute(const Position& left, const Position& right, GameTrees& trees,
            const EquivalenceOptions& options, Verdict& verdict) {
  Budget budget(options, std::max(kLeastSamplingMoves, options.samples * kMovesPerSample));
  GluedValues values(trees, options.play, budget);
  const Tree left_tree = budget.tree_of(trees, left);
  const Tree right_tree = budget.tree_of(trees, right);
  const Connectors connectors = connectors_of(left) | connectors_of(right);
  const bool sides_drawable = is_drawable(glue(left, {})) && is_drawable(glue(right, {}));
  Dice dice(options.seed);
  for (std::uint64_t sample = 0; sample < options.samples; ++sample) {
    const int lives = lives_of_sample(sample, options.samples);
    const Position raw = sample == 0 ? Position{} : random_surrounding(connectors, lives, dice);
    budget.spend(1);
    const Tree outside = budget.tree_of(trees, raw);
    const Nimber left_value = values.value(left_tree, outside, 0);
    const Nimber right_value = values.value(right_tree, outside, 0);
    ++verdict.samples;
    if (left_value == right_value) continue;
    // Simplifying can make a surrounding undrawable, so it is offered both ways.
    for (const Position& surrounding : {tidied(raw), raw}) {
      Verdict found = verdict;
      found.kind = Verdict::Kind::kDifferent;
      found.surrounding = surrounding;
      found.left = glue(left, surrounding);
      found.right = glue(right, surrounding);
      found.left_value = left_value;
      found.right_value = right_value;
      found.drawable = is_drawable(found.left) && is_drawable(found.right);
      const bool final = found.drawable || !sides_drawable;
      if (final || verdict.kind != Verdict::Kind::kDifferent) verdict = std::move(found);
      if (final) return;
    }
  }
}

}  // namespace

Verdict decide_equivalence(const Position& left, const Position& right,
                           const EquivalenceOptions& options) {
  const int lives = std::max(surface::flatten(left).lives(), surface::flatten(right).lives());
  if (lives > kMaxEquivalenceLives) {
    throw Failure(ExitCode::kBadInput,
                  "a side has " + std::to_string(lives) + " lives, and the limit is " +
                      std::to_string(kMaxEquivalenceLives) + ", connectors included");
  }
  Matcher matcher;
  Verdict verdict;
  verdict.kind = Verdict::Kind::kTooLarge;
  try {
    Budget budget(options, options.tree_budget);
    const Tree left_tree = budget.tree_of(matcher.trees(), left);
    const Tree right_tree = budget.tree_of(matcher.trees(), right);
    if (left_tree == right_tree) {
      verdict.kind = Verdict::Kind::kSameTree;
    } else if (options.play == Play::kMisere ? matcher.match_in_misere(left_tree, right_tree)
                                             : matcher.heap_between(left_tree, right_tree) == 0) {
      verdict.kind = Verdict::Kind::kReversible;
    } else {
      verdict.kind = Verdict::Kind::kUnrefuted;
      refute(left, right, matcher.trees(), options, verdict);
    }
  } catch (const GiveUp& reason) {
    verdict.stopped = reason.asked;
  }
  return verdict;
}

}  // namespace sprouts
