#include "master/outline/outline_maker.h"

#include <map>

#include "common/proof/local_prover.h"
#include "master/store/store_reading.h"

namespace sprouts {
namespace {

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

std::vector<std::string> labels_of(const ProofSubject& subject) {
  std::vector<std::string> labels;
  for (const Position& position : subject.positions)
    labels.push_back(label_of(position, subject.play));
  return labels;
}

MadeOutline make_outline(const Store& store, const ProofSubject& subject, std::size_t most_bytes,
                         std::size_t memory_bytes) {
  constexpr std::size_t kMostCacheBytes = std::size_t{64} << 20;
  SearchTables tables(memory_bytes / 8);
  read_earlier_facts(store, subject, tables);
  LocalProver prover(tables, {.cache_bytes = std::min(memory_bytes / 16, kMostCacheBytes),
                              .model = subject.model});

  // A nimber is dear if its proof is large, or if it took long to find. A large land is dear too,
  // since a search that misses it takes another reply, and needs a whole new proof.
  constexpr int kLivesPerEffort = 4;
  std::map<int, std::vector<Ribbon::Entry>, std::greater<>> by_cost;
  ProofVisitor visitor;
  visitor.loss = [&](const ProofVisitor::Loss& loss) {
    const Effort effort = std::max(loss.size, tables.facts().effort(loss.fingerprint));
    by_cost[kLivesPerEffort * effort + lives_of(loss.land)].push_back(
        {loss.fingerprint, loss.nimber});
  };
  auto walk = ProofWalker::shrunk(prover, subject, memory_bytes / 8 * 5, std::move(visitor));
  MadeOutline made{{}, 0, walk->nimbers(), walk->lines()};
  walk.reset();

  std::vector<Ribbon::Entry> entries;
  entries.reserve(made.proof_nimbers);
  // Those that were met last are nearest to the target.
  for (const auto& [cost, some] : by_cost)
    entries.insert(entries.end(), some.rbegin(), some.rend());
  Ribbon::Solution solution = Outline::encode(labels_of(subject), entries, most_bytes);
  made.file = std::move(solution.bytes);
  made.nimbers = solution.entries;
  return made;
}

}  // namespace sprouts
