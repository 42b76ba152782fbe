// The master's best-first proof-number search: an acyclic graph of couples under one goal, with
// transpositions joined. It holds only open couples; a solved one becomes a fact and goes, along
// with all that only it needed.
//
// Changes mark nodes dirty, and update() brings them all up to date in one pass. A ProofNode
// pointer stays valid until the next update() or choose(), and for as long as its lease is not
// cancelled.
#pragma once

#include <unordered_map>
#include <unordered_set>

#include "master/schedule/checkpoint.h"
#include "master/schedule/goal.h"
#include "master/schedule/proof_node.h"
#include "master/schedule/schedule_settings.h"

namespace sprouts {

class ProofGraph {
 public:
  // What the graph has to tell its owner, who empties it.
  struct News {
    std::vector<Fact> proved;              // Already in the table.
    std::vector<std::uint64_t> cancelled;  // Leases on couples that no longer matter.
    std::vector<Key> unseen;               // Lands of new children, worth looking up.
    std::uint64_t expansions = 0;
  };

  // How much is going on at once.
  struct Pace {
    std::size_t jobs = 1;   // That the workers can hold.
    bool expands = false;   // Whether the graph may grow past the goal's own options.
    bool looks_up = false;  // Whether to fill News::unseen.
  };

  ProofGraph(ModelledGames& games, FactTable& facts, Goal goal, const ScheduleSettings& settings,
             std::size_t max_bytes);
  ProofGraph(const ProofGraph&) = delete;
  ProofGraph& operator=(const ProofGraph&) = delete;

  void set_pace(const Pace& pace) { pace_ = pace; }
  // It must outlive the graph.
  void steer_by(const Steering& steering) { guidance_.steering = &steering; }
  // The graph grows back into the checkpoint's shape as leaves are chosen.
  void restore(const Checkpoint& checkpoint);
  void save(Checkpoint& checkpoint) const;

  // A fact that has entered the table.
  void notice(Fingerprint land, Knowledge knowledge);
  // Makes the next update read the table again for the goal's own options.
  void review_goal();
  void update();

  // The free leaf that is most likely to be needed, or null if none costs `most` or less.
  ProofNode* choose(int worker, float most);
  void lease(ProofNode& leaf, std::uint64_t job);
  // Ends a lease. If the leaf is still open, revise it, and deepen it if it outlasted its budget.
  void release(ProofNode& leaf, std::uint64_t work);
  static void revise(ProofNode& leaf, int worker, ProofNumbers numbers);
  void deepen(ProofNode& leaf, std::span<const Estimate> children, const Briefing& briefing = {});
  // The couples above a leaf whose work has doubled since a worker consulted their analogues.
  std::vector<ProofNode*> due_to_consult(const ProofNode& leaf) const;
  static void heed(ProofNode& node, std::span<const Analogy> analogies);

  const Goal& goal() const { return goal_; }
  // Of the position asked about: the goal's one option, if it has no other.
  ProofNumbers root_numbers() const;
  std::size_t size() const { return nodes_.size() + 1; }
  std::uint64_t nodes_made() const { return nodes_made_; }
  std::size_t bytes() const { return bytes_; }
  News& news() { return news_; }

 private:
  struct LandHash {
    std::size_t operator()(const Fingerprint& land) const noexcept { return land.low; }
  };
  struct Choice {
    std::size_t edge = 0;
    float cost = 0;
  };

  std::span<const Option> options_of(const ProofNode& node) const;
  static void touch(ProofNode& node);
  void update(ProofNode& node);
  void refresh(ProofNode& node);
  void match_edges(ProofNode& node);
  void record(ProofNode& node);
  void expand(ProofNode& leaf, std::span<const Estimate> children, const Briefing& briefing = {});
  bool link(ProofNode& parent, std::size_t edge);
  void unlink(ProofNode& parent, ProofNode& child);
  void collapse(ProofNode& node);
  bool make_room();
  void account(ProofNode& node);
  Choice best_edge(const ProofNode& node, std::uint64_t visitor);
  ProofNumbers limits_below(const ProofNode& node, std::size_t chosen) const;

  ModelledGames& games_;
  FactTable& facts_;

  Goal goal_;
  ScheduleSettings settings_;
  Guidance guidance_{.consults = false};  // That would take the master up to 30 ms.
  Pace pace_;
  std::size_t max_bytes_;
  std::size_t bytes_ = 0;
  std::uint64_t nodes_made_ = 1;
  std::uint64_t releases_ = 1;  // The graph's only sense of time.

  ProofNode root_;
  std::unordered_multimap<Fingerprint, ProofNode, LandHash> nodes_;
  std::unordered_map<std::uint64_t, ProofNumbers> restored_numbers_;
  std::unordered_set<std::uint64_t> restored_expanded_;
  News news_;

  struct Ranked {
    ProofNumbers numbers;
    std::size_t edge;
  };
  std::vector<Ranked> ranked_;  // Scratch for best_edge.
};

}  // namespace sprouts
