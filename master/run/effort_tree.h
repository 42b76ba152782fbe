// A profile of a search: the workers' traces, added up by path. It keeps a few hundred nodes, those
// that have cost most and those that are busiest now. It never steers the search.
#pragma once

#include "common/facts/fact_table.h"
#include "common/protocol/messages.h"
#include "master/store/effort_record.h"

namespace sprouts {

class EffortTree {
 public:
  static constexpr std::size_t kKeptNodes = 300;

  explicit EffortTree(const EffortNodes& saved = {});

  void add(const Trace& trace);
  // At most twice kKeptNodes, with what the table knows of their lands.
  EffortNodes nodes(const FactTable& facts);
  // The deepest open couple that has half of the recent effort.
  std::optional<Couple> focus(const FactTable& facts) const;

 private:
  struct Node {
    EffortNode own;
    std::vector<Node> children;
  };

  template <typename Visit>
  static void walk(Node& node, const Visit& visit) {
    visit(node);
    for (Node& child : node.children) walk(child, visit);
  }
  void prune();

  Node root_;
  std::size_t size_ = 1;
  std::uint64_t traces_ = 0;
};

}  // namespace sprouts
