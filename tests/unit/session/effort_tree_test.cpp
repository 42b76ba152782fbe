#include "master/run/effort_tree.h"

#include <doctest/doctest.h>

namespace sprouts {
namespace {

LineStep step_at(int number) { return {{"\1\3" + std::to_string(number), 0}, 5}; }

}  // namespace

TEST_CASE("the effort tree stays small, and keeps both the costliest and the present") {
  const FactTable no_facts(1 << 16);
  EffortTree tree;
  for (int trace = 0; trace < 5000; ++trace) tree.add({1, 100, {step_at(0), step_at(10 + trace)}});
  CHECK(tree.focus(no_facts) == step_at(0).couple);
  for (int trace = 0; trace < 1000; ++trace)
    tree.add({1, 10, {step_at(1), step_at(2), step_at(10 + trace)}});
  CHECK(tree.focus(no_facts) == step_at(2).couple);

  const EffortNodes nodes = EffortTree(tree.nodes(no_facts)).nodes(no_facts);
  CHECK(nodes.size() <= 2 * EffortTree::kKeptNodes);
  CHECK(nodes.at(0).expansions == 510'000);
  CHECK(std::ranges::find(nodes, step_at(0).couple, &EffortNode::couple)->expansions == 500'000);
  CHECK(std::ranges::find(nodes, step_at(2).couple, &EffortNode::couple)->depth == 2);

  FactTable facts(1 << 16);
  facts.add(fingerprint_of(step_at(2).couple.land), Knowledge::exactly(0), 1);
  CHECK(tree.focus(facts) == step_at(1).couple);
}

}  // namespace sprouts
