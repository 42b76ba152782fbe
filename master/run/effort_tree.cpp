#include "master/run/effort_tree.h"

#include <algorithm>

namespace sprouts {
namespace {

// So the recent effort is that of about a hundred traces.
constexpr std::uint64_t kTracesBetweenFades = 32;
constexpr double kFade = 0.7;
constexpr double kFadeBetweenLegs = 0.01;  // A new leg may be steered elsewhere.

}  // namespace

EffortTree::EffortTree(const EffortNodes& saved) : size_(std::max<std::size_t>(saved.size(), 1)) {
  for (const EffortNode& own : saved) {
    Node* parent = &root_;
    for (int depth = 1; depth < own.depth; ++depth) {
      assert(!parent->children.empty());
      parent = &parent->children.back();
    }
    Node& node = own.depth == 0 ? root_ : parent->children.emplace_back();
    node.own = own;
    node.own.recent *= kFadeBetweenLegs;
  }
}

void EffortTree::add(const Trace& trace) {
  const auto charge = [&](Node& node) {
    node.own.expansions += trace.expansions;
    node.own.recent += static_cast<double>(trace.expansions);
  };
  Node* node = &root_;
  charge(root_);
  for (const LineStep& step : trace.line) {
    auto child = std::ranges::find_if(
        node->children, [&](const Node& each) { return each.own.couple == step.couple; });
    if (child == node->children.end()) {
      child = node->children.emplace(child);
      child->own.couple = step.couple;
      child->own.depth = node->own.depth + 1;
      ++size_;
    }
    node = &*child;
    node->own.open = step.open;
    charge(*node);
  }
  if (++traces_ % kTracesBetweenFades == 0)
    walk(root_, [](Node& each) { each.own.recent *= kFade; });
  if (size_ > 2 * kKeptNodes) prune();
}

// A node counts by its larger share, of all effort or of the recent. Neither exceeds its parent's.
void EffortTree::prune() {
  const auto share = [this](const Node& node) {
    return std::max(
        static_cast<double>(node.own.expansions) / static_cast<double>(root_.own.expansions + 1),
        node.own.recent / (root_.own.recent + 1));
  };
  std::vector<double> shares;
  walk(root_, [&](const Node& node) { shares.push_back(share(node)); });
  assert(shares.size() == size_);
  std::ranges::nth_element(shares, shares.begin() + kKeptNodes, std::greater());
  size_ = 0;
  walk(root_, [&](Node& node) {
    ++size_;
    std::erase_if(node.children,
                  [&](const Node& child) { return share(child) <= shares[kKeptNodes]; });
  });
}

EffortNodes EffortTree::nodes(const FactTable& facts) {
  EffortNodes nodes;
  walk(root_, [&](Node& node) {
    if (node.own.depth > 0) {
      const Knowledge known = facts.find(fingerprint_of(node.own.couple.land));
      if (known.settles(node.own.couple.heap)) node.own.known = known;
    }
    nodes.push_back(node.own);
  });
  return nodes;
}

std::optional<Couple> EffortTree::focus(const FactTable& facts) const {
  for (const Node* node = &root_;;) {
    const auto busy = std::ranges::find_if(node->children, [&](const Node& child) {
      const Couple& couple = child.own.couple;
      return 2 * child.own.recent > root_.own.recent &&
             !facts.find(fingerprint_of(couple.land)).settles(couple.heap);
    });
    if (busy == node->children.end())
      return node == &root_ ? std::nullopt : std::optional(node->own.couple);
    node = &*busy;
  }
}

}  // namespace sprouts
