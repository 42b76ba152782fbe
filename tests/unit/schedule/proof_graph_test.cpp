#include "master/schedule/proof_graph.h"

#include <doctest/doctest.h>

#include <set>

#include "master/schedule/speculation.h"

namespace sprouts {
namespace {

struct Growth {
  explicit Growth(int spots, std::size_t max_bytes = std::size_t{64} << 20)
      : sum(games.encode(starting_position(spots))),
        graph(games, facts, Goal::losing_sum(games, {&sum, 1}, facts), {}, max_bytes) {
    graph.set_pace({.jobs = 1, .expands = true});
  }

  ProofNode* choose() { return graph.choose(0, Speculation::kNoWork); }

  // Expands the most-proving leaf, as plain proof-number search does.
  bool deepen(std::uint64_t work = 1) {
    ProofNode* leaf = choose();
    if (leaf == nullptr) return false;
    graph.lease(*leaf, 1);
    graph.release(*leaf, work);
    graph.deepen(*leaf, {});
    graph.update();
    for (const Fact& fact : std::exchange(graph.news().proved, {}))
      graph.notice(fingerprint_of(fact.land), fact.knowledge);
    return true;
  }

  ModelledGames games;
  FactTable facts{std::size_t{1} << 20};

  Sum sum;
  ProofGraph graph;
};

TEST_CASE("the graph alone solves the small starts, and ends with only its root") {
  for (int spots = 2; spots <= 7; ++spots) {
    Growth growth(spots);
    while (growth.deepen()) {
    }
    REQUIRE(growth.graph.goal().settled());
    CHECK(growth.graph.goal().losing_index().has_value() == (spots % 6 < 3));
    CHECK(growth.graph.size() == 1);
  }
}

TEST_CASE("a leased leaf is not chosen again, and a fact above it cancels its lease") {
  Growth growth(12);
  for (int step = 0; step < 5; ++step) REQUIRE(growth.deepen());
  std::set<const ProofNode*> leased;
  for (std::uint64_t job = 1; job <= 6; ++job) {
    ProofNode* leaf = growth.choose();
    REQUIRE(leaf != nullptr);
    CHECK(leased.insert(leaf).second);
    growth.graph.lease(*leaf, job);
  }
  growth.graph.notice(fingerprint_of(growth.sum.lands[0]), Knowledge::exactly(growth.sum.heap));
  growth.graph.update();
  CHECK(growth.graph.goal().settled());
  std::ranges::sort(growth.graph.news().cancelled);
  CHECK(growth.graph.news().cancelled == std::vector<std::uint64_t>{1, 2, 3, 4, 5, 6});
}

TEST_CASE("a dear couple is due for a consultation whenever its work has doubled") {
  Growth growth(12);
  REQUIRE(growth.deepen(0));
  ProofNode& leaf = *growth.choose();
  const auto due_after = [&](float share) {
    growth.graph.lease(leaf, 1);
    growth.graph.release(leaf, static_cast<std::uint64_t>(share * kDearCouple));
    return growth.graph.due_to_consult(leaf);
  };
  CHECK(due_after(0.5F).empty());
  REQUIRE(due_after(0.5F) == leaf.parents);
  ProofNode& dear = *leaf.parents.front();
  growth.graph.lease(dear, 2);
  CHECK(due_after(0.5F).empty());
  growth.graph.release(dear, 0);
  CHECK(due_after(0.25F).empty());
  CHECK(due_after(0.25F) == leaf.parents);
}

TEST_CASE("a leaf whose numbers have grown gives way to another") {
  Growth growth(12);
  REQUIRE(growth.deepen());
  ProofNode* first = growth.choose();
  REQUIRE(first != nullptr);
  growth.graph.lease(*first, 1);
  growth.graph.release(*first, 100);
  ProofGraph::revise(*first, 0, {1e9, 1e9});
  CHECK(growth.choose() != first);
}

TEST_CASE("a full graph folds couples back into leaves") {
  constexpr std::size_t kBytes = 40'000;
  Growth small(14, kBytes);
  Growth large(14);
  for (int step = 0; step < 200; ++step) {
    REQUIRE(small.deepen());
    REQUIRE(large.deepen());
  }
  small.choose();
  CHECK(large.graph.bytes() > 2 * kBytes);
  CHECK(small.graph.bytes() < kBytes + kBytes / 4);
}

}  // namespace
}  // namespace sprouts
