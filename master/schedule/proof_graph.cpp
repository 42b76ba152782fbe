// The graph's shape: nodes come, learn and go. The choice of leaves is in proof_graph_choice.cpp.
#include "master/schedule/proof_graph.h"

#include <algorithm>
#include <utility>

#include "common/host/work_guard.h"
#include "master/schedule/speculation.h"

namespace sprouts {
namespace {

// Estimates of the master's own couples outrank any that a worker made.
constexpr Effort kGraphEffort = 20;

}  // namespace

ProofGraph::ProofGraph(ModelledGames& games, FactTable& facts, Goal goal,
                       const ScheduleSettings& settings, std::size_t max_bytes)
    : games_(games),
      facts_(facts),
      goal_(std::move(goal)),
      settings_(settings),
      max_bytes_(max_bytes) {}

void ProofGraph::restore(const Checkpoint& checkpoint) {
  // The graph's own estimates come first, and they are the ones that it will ask for.
  const std::size_t count = std::min(checkpoint.estimates.size(), max_bytes_ / 256);
  for (const Estimate& estimate : std::span(checkpoint.estimates).first(count)) {
    restored_numbers_.emplace(estimate.couple, estimate.numbers);
  }
  restored_expanded_.insert(checkpoint.expanded.begin(), checkpoint.expanded.end());
}

void ProofGraph::save(Checkpoint& checkpoint) const {
  const auto save_edges = [&](const ProofNode& node) {
    for (const ProofEdge& edge : node.edges) {
      if (edge.searched && edge.node == nullptr) {
        checkpoint.estimates.push_back({edge.couple, edge.numbers, kGraphEffort / 2});
      }
    }
  };
  save_edges(root_);
  for (const auto& [land, node] : nodes_) {
    const std::uint64_t couple = couple_id(land, node.couple.heap);
    if (node.expansion) checkpoint.expanded.push_back(couple);
    if (node.expansion || node.work > 0) {
      checkpoint.estimates.push_back({couple, node.numbers, kGraphEffort});
    }
    save_edges(node);
  }
}

ProofNumbers ProofGraph::root_numbers() const {
  if (root_.edges.size() != 1) return root_.numbers;
  return root_.edges.front().current();
}

std::span<const Option> ProofGraph::options_of(const ProofNode& node) const {
  return &node == &root_ ? goal_.options() : node.expansion->options();
}

void ProofGraph::touch(ProofNode& node) {
  if (node.dirty) return;
  node.dirty = true;
  for (ProofNode* parent : node.parents) touch(*parent);
}

void ProofGraph::notice(Fingerprint land, Knowledge knowledge) {
  const auto [first, last] = nodes_.equal_range(land);
  for (auto entry = first; entry != last; ++entry) {
    ProofNode& node = entry->second;
    node.knowledge = node.knowledge.merged(knowledge);
    node.refreshed = 0;
    touch(node);
  }
}

void ProofGraph::review_goal() {
  root_.refreshed = 0;
  root_.dirty = true;
}

void ProofGraph::update() { update(root_); }

void ProofGraph::update(ProofNode& node) {
  if (!node.dirty) return;
  const bool is_root = &node == &root_;
  if (!is_root && (!node.expansion || node.settled())) {
    node.busy = node.job != 0;
    node.speculation = node.busy ? Speculation::kNoWork : 0;
    node.dirty = false;
    return;
  }
  // Facts about children without a node reach it only by a refresh, so one is due now and then.
  bool due = node.refreshed == 0 || releases_ - node.refreshed > pace_.jobs / 4;
  for (;; due = false) {
    for (const ProofEdge& edge : node.edges) {
      if (edge.node == nullptr) continue;
      update(*edge.node);
      if (!edge.node->settled()) continue;
      // A small table may have let the fact go already.
      facts_.add(edge.node->fingerprint, edge.node->knowledge, kGraphEffort);
      due = true;
    }
    if (!due) break;
    refresh(node);
  }

  node.busy = false;
  node.speculation = Speculation::kNoWork;
  if (!node.edges.empty()) {
    const std::span<const Option> options = options_of(node);
    assert(options.size() == node.edges.size());
    NumberSum sum;
    for (std::size_t i = 0; i < options.size(); ++i) {
      const ProofEdge& edge = node.edges[i];
      assert(edge.node == nullptr || (!edge.node->dirty && !edge.node->settled()));
      sum.add(options[i], options[i].child_numbers(edge.current()));
      node.busy = node.busy || edge.busy();
    }
    // As in the workers' search, work that has not solved a couple counts against it.
    const float spent = kSearchConstants.spent_weight * static_cast<float>(node.work);
    node.numbers = {sum.total().win + spent, sum.total().lose + spent};
    node.speculation = node.busy ? best_edge(node, 0).cost : 0;
  }
  node.dirty = false;
}

void ProofGraph::refresh(ProofNode& node) {
  node.refreshed = releases_;
  if (&node == &root_) {
    goal_.refresh(facts_, 2 * pace_.jobs);
    match_edges(node);
    return;
  }
  for (std::size_t index = 0; index < node.edges.size(); ++index) {
    if (const ProofNode* child = node.edges[index].node; child != nullptr && !child->settled())
      node.expansion->reconsider(index, static_cast<float>(child->work));
  }
  node.expansion->note_spent(static_cast<float>(node.work));
  node.expansion->refresh(facts_);
  record(node);
  match_edges(node);
}

void ProofGraph::record(ProofNode& node) {
  const Knowledge shown = node.knowledge.merged(node.expansion->knowledge());
  if (shown == node.knowledge) return;
  const Effort effort = effort_of(node.work);
  node.knowledge = shown;
  facts_.add(node.fingerprint, shown, effort);
  // The owner passes it back through notice, to any other couple of this land.
  news_.proved.push_back({node.couple.land, shown, effort});
}

// Makes the edges follow the options, which a refresh drops and moves on.
void ProofGraph::match_edges(ProofNode& node) {
  const bool done = &node == &root_ ? goal_.settled() : node.settled();
  const std::span<const Option> options = done ? std::span<const Option>() : options_of(node);
  std::vector<ProofEdge> old = std::exchange(node.edges, {});
  node.edges.reserve(options.size());
  auto next = old.begin();  // Options mostly keep their order.
  for (const Option& option : options) {
    const std::uint64_t couple = couple_id(option.fingerprint, option.heap);
    auto match = std::ranges::find(next, old.end(), couple, &ProofEdge::couple);
    if (match == old.end()) {
      match = std::ranges::find(old.begin(), next, couple, &ProofEdge::couple);
      if (match == next) match = old.end();
    }
    if (match != old.end()) {
      node.edges.push_back(*match);
      match->node = nullptr;
      next = match + 1;
    } else if (const auto saved = restored_numbers_.find(couple);
               saved != restored_numbers_.end()) {
      node.edges.push_back({couple, saved->second, true});
    } else {
      node.edges.push_back({couple, option.initial});
    }
  }
  for (const ProofEdge& edge : old) {
    if (edge.node != nullptr) unlink(node, *edge.node);
  }
  account(node);
}

void ProofGraph::lease(ProofNode& leaf, std::uint64_t job) {
  assert(job != 0 && leaf.job == 0 && !leaf.settled());
  leaf.job = job;
  if (leaf.expansion) leaf.consulted_at = leaf.work;
  touch(leaf);
}

void ProofGraph::release(ProofNode& leaf, std::uint64_t work) {
  assert(leaf.job != 0);
  leaf.job = 0;
  for (ProofNode* node = &leaf; node != &root_; node = node->parents.front()) node->work += work;
  ++releases_;
  touch(leaf);
}

void ProofGraph::revise(ProofNode& leaf, int worker, ProofNumbers numbers) {
  leaf.numbers = numbers;
  leaf.visitors = std::uint64_t{1} << (worker % 64);
}

void ProofGraph::deepen(ProofNode& leaf, std::span<const Estimate> children,
                        const Briefing& briefing) {
  if (pace_.expands && bytes_ <= max_bytes_) expand(leaf, children, briefing);
}

std::vector<ProofNode*> ProofGraph::due_to_consult(const ProofNode& leaf) const {
  std::vector<ProofNode*> due;
  for (ProofNode* node = leaf.parents.front(); node != &root_; node = node->parents.front()) {
    const bool dear = static_cast<double>(node->work) >= settings_.first_consultation;
    if (dear && node->work >= 2 * node->consulted_at && node->job == 0 && !node->settled())
      due.push_back(node);
  }
  return due;
}

void ProofGraph::heed(ProofNode& node, std::span<const Analogy> analogies) {
  assert(node.expansion && !node.settled());
  node.expansion->heed(analogies);
  touch(node);
}

void ProofGraph::expand(ProofNode& leaf, std::span<const Estimate> children,
                        const Briefing& briefing) {
  assert(leaf.job == 0 && !leaf.expansion);
  auto expansion = std::make_unique<Expansion>();
  Guidance guidance = guidance_;
  guidance.briefing.given = &briefing;
  try {
    expansion->expand(games_, leaf.couple.land, leaf.fingerprint, leaf.couple.heap, facts_,
                      guidance);
  } catch (const Interrupted&) {
    return;  // It stays a leaf, and whoever interrupted is about to stop the run.
  }
  leaf.expansion = std::move(expansion);
  ++news_.expansions;
  leaf.refreshed = releases_;
  record(leaf);
  match_edges(leaf);
  for (const Estimate& estimate : children) {
    const auto edge = std::ranges::find(leaf.edges, estimate.couple, &ProofEdge::couple);
    if (edge != leaf.edges.end()) *edge = {estimate.couple, estimate.numbers, true};
  }
  if (pace_.looks_up && !leaf.settled()) {
    for (const Option& option : options_of(leaf)) news_.unseen.emplace_back(option.land);
  }
  touch(leaf);
}

// Gives an edge its node. Returns whether that is a fresh leaf, just as the edge described it.
bool ProofGraph::link(ProofNode& parent, std::size_t index) {
  const Option& option = options_of(parent)[index];
  ProofEdge& edge = parent.edges[index];
  const auto [first, last] = nodes_.equal_range(option.fingerprint);
  auto entry =
      std::find_if(first, last, [&](const auto& e) { return e.second.couple.heap == option.heap; });
  const bool made = entry == last;
  if (made) entry = nodes_.emplace(option.fingerprint, ProofNode{});
  ProofNode& child = entry->second;
  edge.node = &child;
  child.parents.push_back(&parent);
  touch(parent);
  if (!made) return false;

  ++nodes_made_;
  child.couple = {Key(option.land), option.heap};
  child.fingerprint = option.fingerprint;
  child.knowledge = facts_.find(option.fingerprint);
  child.numbers = edge.numbers;
  child.visitors = edge.searched ? parent.visitors : 0;
  account(child);
  if (child.settled()) return false;
  if (!pace_.expands || bytes_ > max_bytes_ || restored_expanded_.erase(edge.couple) == 0) {
    return true;
  }
  expand(child, {});
  return false;
}

void ProofGraph::unlink(ProofNode& parent, ProofNode& child) {
  assert(std::ranges::count(child.parents, &parent) > 0);
  child.parents.erase(std::ranges::find(child.parents, &parent));
  if (!child.parents.empty()) return;
  if (child.job != 0) news_.cancelled.push_back(child.job);
  collapse(child);
  bytes_ -= child.bytes;
  const auto [first, last] = nodes_.equal_range(child.fingerprint);
  nodes_.erase(std::find_if(first, last, [&](const auto& e) { return &e.second == &child; }));
}

void ProofGraph::collapse(ProofNode& node) {
  for (const ProofEdge& edge : std::exchange(node.edges, {})) {
    if (edge.node != nullptr) unlink(node, *edge.node);
  }
  node.expansion.reset();
  node.consulted_at = 0;
  account(node);
}

// Turns the idle couples that have waited longest back into leaves, which keep their numbers.
// Returns whether the graph changed. It must be up to date.
bool ProofGraph::make_room() {
  assert(!root_.dirty);
  if (bytes_ <= max_bytes_) return false;
  std::vector<ProofNode*> fringe;
  for (auto& [land, node] : nodes_) {
    const auto expanded = [](const ProofEdge& e) { return e.node != nullptr && e.node->expansion; };
    if (node.expansion && !node.busy && node.job == 0 &&
        std::ranges::none_of(node.edges, expanded)) {
      fringe.push_back(&node);
    }
  }
  std::ranges::stable_sort(fringe, {}, &ProofNode::refreshed);
  // No node of the fringe is below another, so collapsing one frees no other.
  for (ProofNode* node : fringe) {
    if (bytes_ <= max_bytes_ / 8 * 7) break;
    collapse(*node);
    touch(*node);
  }
  return !fringe.empty();
}

void ProofGraph::account(ProofNode& node) {
  constexpr std::size_t kAllocatorBytes = 96;
  assert(bytes_ >= node.bytes);
  bytes_ -= node.bytes;
  node.bytes = sizeof(ProofNode) + kAllocatorBytes + node.couple.land.size() +
               node.edges.capacity() * sizeof(ProofEdge) +
               (node.expansion ? node.expansion->memory_bytes() : 0);
  bytes_ += node.bytes;
}

}  // namespace sprouts
