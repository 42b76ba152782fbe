#include "master/outline/outline_maker.h"

#include <deque>
#include <map>

#include "common/proof/local_prover.h"
#include "master/store/store_reading.h"

namespace sprouts {
namespace {

// The dearest of the nimbers that it is offered, as many as fit in a file.
class DearestNimbers {
 public:
  explicit DearestNimbers(std::size_t most_bytes) : most_bytes_(most_bytes) {}

  // A large land is dear too, since a search that misses it takes another reply, and needs a whole
  // new proof.
  void offer(KeyView land, Ribbon::Entry entry, Effort effort) {
    constexpr int kLivesPerEffort = 4;
    ++offered_;
    by_cost_[kLivesPerEffort * effort + lives_of(land)].push_back(entry);
    if (++kept_ <= Ribbon::capacity(most_bytes_)) return;
    const auto cheapest = by_cost_.begin();
    cheapest->second.pop_front();
    if (cheapest->second.empty()) by_cost_.erase(cheapest);
    --kept_;
  }

  MadeOutline outline(std::span<const std::string> labels) const {
    std::vector<Ribbon::Entry> entries;
    entries.reserve(kept_);
    // In a proof, those that were met last are nearest to the target.
    for (auto some = by_cost_.rbegin(); some != by_cost_.rend(); ++some)
      entries.insert(entries.end(), some->second.rbegin(), some->second.rend());
    Ribbon::Solution solution = Outline::encode(labels, entries, most_bytes_);
    return {
        .file = std::move(solution.bytes), .nimbers = solution.entries, .all_nimbers = offered_};
  }

 private:
  std::size_t most_bytes_;
  std::map<int, std::deque<Ribbon::Entry>> by_cost_;
  std::size_t kept_ = 0;
  std::uint64_t offered_ = 0;
};

// Later facts would offer replies with far larger proofs.
void read_earlier_facts(const Store& store, const ProofSubject& subject, SearchTables& tables) {
  Games games(std::size_t{1} << 20);
  Generation horizon = 0;
  for (const Position& position : subject.positions) {
    const Sum sum = games.encode(position, subject.play);
    horizon = std::max(horizon, store.horizon_of(sum, subject.nimbers));
  }
  load_plane(store, subject.play, tables, horizon);
}

}  // namespace

std::vector<std::string> labels_of(const ProofSubject& subject, bool unfinished) {
  std::vector<std::string> labels;
  for (const Position& position : subject.positions)
    labels.push_back(label_of(position, subject.play) + (unfinished ? " unfinished" : ""));
  return labels;
}

MadeOutline make_outline(const Store& store, const ProofSubject& subject, std::size_t most_bytes,
                         std::size_t memory_bytes) {
  constexpr std::size_t kMostCacheBytes = std::size_t{64} << 20;
  SearchTables tables(memory_bytes / 8);
  read_earlier_facts(store, subject, tables);
  LocalProver prover(tables, {.cache_bytes = std::min(memory_bytes / 16, kMostCacheBytes),
                              .model = subject.model});

  DearestNimbers dearest(most_bytes);
  ProofVisitor visitor;
  visitor.loss = [&](const ProofVisitor::Loss& loss) {
    // A nimber is dear if its proof is large, or if it took long to find.
    dearest.offer(loss.land, {loss.fingerprint, loss.nimber},
                  std::max(loss.size, tables.facts().effort(loss.fingerprint)));
  };
  const std::uint64_t lines =
      ProofWalker::shrunk(prover, subject, memory_bytes / 8 * 5, std::move(visitor))->lines();
  MadeOutline made = dearest.outline(labels_of(subject, false));
  made.proof_lines = lines;
  return made;
}

MadeOutline make_unfinished_outline(const Store& store, const ProofSubject& subject,
                                    std::size_t most_bytes) {
  DearestNimbers dearest(most_bytes);
  scan_plane(store, subject.play, kLastGeneration, [&](std::span<const Fact> facts) {
    for (const Fact& fact : facts) {
      if (fact.knowledge.exact())
        dearest.offer(fact.land, {fingerprint_of(fact.land), fact.knowledge.least()}, fact.effort);
    }
  });
  return dearest.outline(labels_of(subject, true));
}

}  // namespace sprouts
