#include "master/training/proof_walker.h"

#include "common/base/work_guard.h"
#include "common/game/notation.h"
#include "common/search/cheapest_reply.h"
#include "common/search/open_sum.h"

namespace sprouts {
namespace {

[[noreturn]] void refuse_false_fact(const Position& land) {
  throw Failure(ExitCode::kInternal, "a fact about " + to_text(land) + " contradicts its children");
}

}  // namespace

class ProofWalker::Level {
 public:
  explicit Level(ProofWalker& walker)
      : depth_(walker.depth_),
        list_(depth_ < walker.lists_.size() ? walker.lists_[depth_]
                                            : walker.lists_.emplace_back()) {
    ++depth_;
    list_.clear();
  }
  Level(const Level&) = delete;
  Level& operator=(const Level&) = delete;
  ~Level() { --depth_; }

  ChildList& list() const { return list_; }

 private:
  std::size_t& depth_;
  ChildList& list_;
};

ProofWalker::ProofWalker(ProofSource& source, ProofVisitor& visitor, std::size_t memory_bytes,
                         SharedModel model)
    : source_(source),
      visitor_(visitor),
      mover_(memory_bytes / 8),
      reader_(memory_bytes / 32 * 5, std::move(model)),
      shown_(memory_bytes / 32 * 23) {}

void ProofWalker::note_shown(Fingerprint land, Knowledge knowledge, std::uint64_t steps_before) {
  shown_.add(land, knowledge, effort_of(++steps_ - steps_before));
  shown_.grow_if_wanted();
  WorkGuard::note_work(1000, 0);
}

Nimber ProofWalker::nimber_of(KeyView land, Fingerprint fingerprint) {
  Knowledge known = source_.known(fingerprint);
  while (!known.exact()) known = known.merged(source_.solve({Key(land), known.least()}));
  return known.least();
}

std::optional<Nimber> ProofWalker::shown_value(const ChildList& list, const Child& child) const {
  Nimber value = child.heap;
  for (const Land& land : list.lands(child)) {
    const Knowledge shown = shown_.find(land.fingerprint);
    if (!shown.exact()) return std::nullopt;
    value ^= shown.least();
  }
  return value;
}

std::optional<std::size_t> ProofWalker::cheapest_known(const ChildList& list, Nimber nimber) {
  return cheapest_reply(list, nimber, source_, shown_, [&](const Land& land, Nimber value) {
    return visitor_.price(land.fingerprint, reader_.difficulty(list.key(land), value));
  });
}

std::optional<std::size_t> ProofWalker::choose_reply(const ChildList& list, Nimber nimber,
                                                     bool may_give_up) {
  std::optional<std::size_t> reply = cheapest_known(list, nimber);
  if (reply || may_give_up) return reply;
  std::vector<Sum> sums;
  for (const Child& child : list.children()) {
    sums.push_back(list.sum(child));
    sums.back().heap ^= nimber;
  }
  return source_.find_losing(sums);
}

Nimber ProofWalker::prove_sum(const ChildList& list, const Child& child) {
  Nimber value = child.heap;
  for (const Land& land : list.lands(child))
    value ^= prove_nimber(list.key(land), land.fingerprint);
  return value;
}

Nimber ProofWalker::prove_nimber(KeyView land, Fingerprint fingerprint) {
  if (const Knowledge shown = shown_.find(fingerprint); shown.exact()) return shown.least();
  const std::uint64_t steps_before = steps_;
  const Nimber nimber = nimber_of(land, fingerprint);
  const Level level(*this);
  ChildList& list = level.list();
  mover_.of(land).list_moves(land, list);
  for (const Land& part : list.lands()) {
    shown_.prefetch(part.fingerprint);
  }
  for (const Child& child : list.children()) prove_sum_other_than(list, child, nimber);
  for (Nimber smaller = 0; smaller < nimber; ++smaller) {
    const std::optional<std::size_t> reply = choose_reply(list, smaller, false);
    if (!reply || prove_sum(list, list.children()[*reply]) != smaller)
      refuse_false_fact(reader_.decode(land));
    visitor_.visit_reply(land, smaller, list, list.children()[*reply]);
  }
  visitor_.visit_nimber(land, nimber);
  note_shown(fingerprint, Knowledge::exactly(nimber), steps_before);
  return nimber;
}

void ProofWalker::prove_sum_other_than(const ChildList& list, const Child& child, Nimber nimber) {
  const auto known = [&](Fingerprint land) {
    return source_.known(land).merged(shown_.find(land));
  };
  if (const auto sum = open_sum(list, child, nimber, known)) source_.find_losing({&*sum, 1});
  const auto in_proof = [&](Fingerprint land) {
    return child.land_count > 1 && shown_.find(land).exact();
  };
  const Land* spared = spared_land(list, child, reader_, in_proof, known);
  Nimber heap = nimber ^ child.heap;
  for (const Land& land : list.lands(child)) {
    if (&land != spared) heap ^= prove_nimber(list.key(land), land.fingerprint);
  }
  if (spared != nullptr) {
    prove_other_than(list.key(*spared), spared->fingerprint, heap);
  } else if (heap == 0) {
    throw Failure(ExitCode::kInternal,
                  "a stored nimber is also that of one of the land's children");
  }
}

void ProofWalker::prove_other_than(KeyView land, Fingerprint fingerprint, Nimber nimber) {
  if (shown_.find(fingerprint).is_not(nimber)) return;
  const std::uint64_t steps_before = steps_;
  const Level level(*this);
  ChildList& list = level.list();
  std::optional<std::size_t> reply;
  mover_.of(land).begin_moves(land);
  for (std::size_t seen = 0; nimber < kNimberLimit && !reply && mover_.of(land).next_moves(list);) {
    for (; !reply && seen < list.children().size(); ++seen) {
      if (shown_value(list, list.children()[seen]) == nimber) reply = seen;
    }
  }
  if (!reply && nimber < kNimberLimit) reply = cheapest_known(list, nimber);
  if (!reply && nimber < kNimberLimit) {
    // A smaller nimber needs no such reply, and there may be none.
    const Knowledge known = source_.solve({Key(land), nimber});
    reply = choose_reply(list, nimber, known.exact() && known.least() < nimber);
  }
  if (!reply) {
    if (prove_nimber(land, fingerprint) == nimber) refuse_false_fact(reader_.decode(land));
    return;
  }
  mover_.of(land).note_refutation(*reply);
  if (prove_sum(list, list.children()[*reply]) != nimber) refuse_false_fact(reader_.decode(land));
  visitor_.visit_reply(land, nimber, list, list.children()[*reply]);
  note_shown(fingerprint, Knowledge::other_than(nimber), steps_before);
}

void ProofWalker::prove(const Position& position, Play play) {
  const Sum sum = mover_.encode(position, play);
  ChildList root;
  for (const Key& land : sum.lands) root.add_land(land);
  root.finish_child(sum.heap);
  if (source_.find_losing({&sum, 1})) {
    prove_sum(root, root.children().front());
  } else {
    prove_sum_other_than(root, root.children().front(), 0);
  }
}

}  // namespace sprouts
