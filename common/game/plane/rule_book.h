// Replaces groups of whole regions by simpler ones that play alike in every surrounding position,
// in normal play. Every rule is proved by the tests, and again by the checker wherever it is used.
#pragma once

#include <string_view>
#include <vector>

#include "common/game/plane/region_graph.h"

namespace sprouts::plane {

// The solver's rules, as `LEFT = RIGHT` or `LEFT = RIGHT + *K`. A capital that occurs once on a
// side is a connector.
std::span<const std::string_view> standard_rules();

struct Rule {
  static constexpr std::size_t kMaxRegions = 3;
  static constexpr std::size_t kMaxEdges = 32;

  // Edges below `connectors` are those; the others lie inside their side.
  std::span<const Node> left, right;
  Edge connectors = 0;
  Edge right_edges = 0;
  Nimber heap = 0;
  std::size_t index = 0;
  const Rule* next = nullptr;  // With the same signature.
};

class RuleBook {
 public:
  // The rules live in the catalog, so load them again after it is cleared.
  void load(std::span<const std::string_view> texts, ShapeCatalog& catalog, RegionGraph& scratch);
  // Rewrites a simplified graph until no rule applies to a group with a changed node in it, and
  // leaves it linked.
  void apply(RegionGraph& graph);
  // How often each rule has applied so far, up to a cap. A cached piece counts once.
  const std::vector<std::uint32_t>& used() const { return used_; }
  // The indices of those that have, in the order of their first use.
  const std::vector<std::size_t>& in_use() const { return in_use_; }

 private:
  static constexpr std::size_t kFilterWords = 1024;

  // A group's signature is a sum over its nodes and its inner edges.
  struct Entry {
    std::uint64_t signature = 0;
    const Rule* rules = nullptr;
    bool extends = false;  // It is part of a larger left side.
  };
  using Group = std::span<const std::uint16_t>;
  using Binding = std::array<Edge, Rule::kMaxEdges>;

  Entry& entry_of(std::uint64_t signature);
  Entry& add_entry(std::uint64_t signature);
  bool may_hold(std::uint64_t signature) const {
    return (filter_[signature / 64 % kFilterWords] >> signature % 64 & 1) != 0;
  }
  bool try_pair(RegionGraph& graph, std::uint16_t first, std::uint16_t second,
                std::uint64_t signature);
  void index_group_rule(Rule& rule);
  bool apply_to_region(RegionGraph& graph);
  bool apply_to_group(RegionGraph& graph);
  bool try_rules(RegionGraph& graph, const Rule* rules, Group group);
  void replace(RegionGraph& graph, const Rule& rule, Group group, const Binding& binding);

  std::vector<Entry> entries_;
  std::vector<std::uint32_t> used_;
  std::vector<std::size_t> in_use_;
  std::vector<std::uint64_t> filter_;  // A bit for each signature in entries_, among many more.
};

}  // namespace sprouts::plane
