// A couple in the master's graph. A child gets a node only once it is chosen; until then its
// numbers live on the edge.
#pragma once

#include <memory>
#include <vector>

#include "common/search/expansion.h"

namespace sprouts {

struct ProofNode;

struct ProofEdge {
  std::uint64_t couple = 0;  // Its couple_id.
  ProofNumbers numbers;      // Of the couple, while it has no node.
  bool searched = false;     // Whether those are more than a first guess.
  ProofNode* node = nullptr;

  ProofNumbers current() const;
  bool busy() const;
};

struct ProofNode {
  Couple couple;
  Fingerprint fingerprint;
  Knowledge knowledge;
  ProofNumbers numbers;
  std::uint64_t work = 0;  // Expansions spent at or below it, counted under one parent only.

  std::unique_ptr<Expansion> expansion;  // Null for a leaf.
  std::vector<ProofEdge> edges;          // One for each option of the expansion.
  std::vector<ProofNode*> parents;       // Once for each edge that leads here.
  std::size_t bytes = 0;

  std::uint64_t job = 0;  // The lease, or zero. On an expanded couple it is for a consultation.
  std::uint64_t consulted_at = 0;  // Its work at the latest of those.
  ProofNumbers limits;         // Past which the latest choice through it would have been another.
  std::uint64_t visitors = 0;  // Workers that had a job at or below it, a bit each, modulo 64.
  std::uint64_t refreshed = 0;
  // If a node is dirty so are all above it, and the two fields after it are out of date.
  bool dirty = true;
  bool busy = false;      // Whether there is a lease at or below it.
  float speculation = 0;  // The least cost of a free leaf at or below it.

  bool settled() const { return knowledge.settles(couple.heap); }
};

inline ProofNumbers ProofEdge::current() const { return node != nullptr ? node->numbers : numbers; }
inline bool ProofEdge::busy() const { return node != nullptr && node->busy; }

}  // namespace sprouts
