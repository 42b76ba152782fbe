#include "common/game/plane/rule_book.h"

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

#include "common/game/notation.h"

namespace sprouts::plane {
namespace {

constexpr Edge kUnbound = 0xffff;

std::uint64_t signature_of(const Node& node) { return node.shape->hash + node.zeros; }
std::uint64_t signature_of(std::uint32_t edge_colour) {
  return std::uint64_t{edge_colour} * edge_colour >> 8;
}

// What the edges between two nodes add to a signature; 0 if there are none.
std::uint64_t signature_between(const Node& left, const Node& right) {
  std::uint64_t signature = 0;
  for (Port i = 0; i < left.shape->ports; ++i) {
    for (Port j = 0; j < right.shape->ports; ++j) {
      if (left.edges[i] != right.edges[j]) continue;
      signature += signature_of(left.shape->port_colours[i] + right.shape->port_colours[j]);
    }
  }
  return signature;
}

bool in_group_rule(const Node& node) {
  return (node.shape->in_group_rule >> std::min<std::uint32_t>(node.zeros, kRuleZeros) & 1) != 0;
}

// Reads one side. `edge_of` starts with the connectors, and gains the side's inner edges.
std::vector<Node> read_side(const Position& side, std::map<Spot, Edge>& edge_of, Arena& arena,
                            RegionGraph& scratch) {
  std::vector<Spot> names;
  scratch.read(side, &names);
  std::vector<Node> nodes(scratch.nodes().begin(), scratch.nodes().end());
  for (Node& node : nodes) {
    Edge* edges = arena.make<Edge>(node.shape->ports);
    for (Port port = 0; port < node.shape->ports; ++port) {
      const auto fresh = static_cast<Edge>(edge_of.size());
      edges[port] = edge_of.try_emplace(names[node.edges[port]], fresh).first->second;
    }
    node.edges = edges;
  }
  return nodes;
}

Rule read_rule(std::string_view text, ShapeCatalog& catalog, RegionGraph& scratch) {
  Rule rule;
  if (const std::size_t heap = text.find(" + *"); heap != std::string_view::npos) {
    rule.heap = static_cast<Nimber>(std::stoi(std::string(text.substr(heap + 4))));
    text = text.substr(0, heap);
  }
  const std::size_t equals = text.find(" = ");
  const Position left = read_partial_position(text.substr(0, equals));
  Position right = read_partial_position(text.substr(equals + 3));
  const auto connectors_of = [](const Position& side) {
    std::map<Spot, Edge> connectors;
    for (const Region& region : side.regions) {
      for (const Boundary& boundary : region.boundaries) {
        for (const Spot spot : boundary) {
          if (spot < kFirstName || spot >= kFirstInnerName) continue;
          connectors.try_emplace(spot, static_cast<Edge>(connectors.size()));
        }
      }
    }
    return connectors;
  };
  const std::map<Spot, Edge> connectors = connectors_of(left);
  const std::map<Spot, Edge> kept = connectors_of(right);
  for (const auto& [spot, edge] : connectors) {
    // A dead region seals the connector from inside.
    if (!kept.contains(spot)) right.regions.push_back({{{spot}}});
  }
  rule.connectors = static_cast<Edge>(connectors.size());
  Arena& arena = catalog.arena();
  std::map<Spot, Edge> edge_of = connectors;
  rule.left = arena.copy(read_side(left, edge_of, arena, scratch));
  edge_of = connectors;
  rule.right = arena.copy(read_side(right, edge_of, arena, scratch));
  rule.right_edges = static_cast<Edge>(edge_of.size());
  return rule;
}

// Maps the pattern's nodes onto the group's, each under some symmetry, so that the edges agree.
template <typename Binding>
bool match(std::span<const Node> pattern, std::span<const Node> nodes,
           std::span<const std::uint16_t> group, unsigned taken, Binding& binding) {
  if (pattern.empty()) return true;
  const Node& wanted = pattern.front();
  const Shape& shape = *wanted.shape;
  for (std::size_t member = 0; member < group.size(); ++member) {
    const Node& node = nodes[group[member]];
    if ((taken >> member & 1) != 0 || node.shape != &shape || node.zeros != wanted.zeros) continue;
    for (std::size_t symmetry = 0; symmetry < shape.symmetry_count; ++symmetry) {
      const Port* order = shape.symmetries + symmetry * shape.ports;
      Binding trial = binding;
      bool agrees = true;
      for (Port port = 0; port < shape.ports && agrees; ++port) {
        Edge& bound = trial[wanted.edges[port]];
        agrees = bound == kUnbound || bound == node.edges[order[port]];
        bound = node.edges[order[port]];
      }
      if (agrees && match(pattern.subspan(1), nodes, group, taken | 1U << member, trial)) {
        binding = trial;
        return true;
      }
    }
  }
  return false;
}

}  // namespace

RuleBook::Entry& RuleBook::entry_of(std::uint64_t signature) {
  for (std::size_t index = signature;; ++index) {
    Entry& entry = entries_[index & (entries_.size() - 1)];
    if (entry.signature == signature || entry.signature == 0) return entry;
  }
}

RuleBook::Entry& RuleBook::add_entry(std::uint64_t signature) {
  filter_[signature / 64 % kFilterWords] |= std::uint64_t{1} << signature % 64;
  Entry& entry = entry_of(signature);
  entry.signature = signature;
  return entry;
}

void RuleBook::load(std::span<const std::string_view> texts, ShapeCatalog& catalog,
                    RegionGraph& scratch) {
  entries_.assign(std::bit_ceil(6 * texts.size() + 1), {});
  filter_.assign(kFilterWords, 0);
  used_.resize(texts.size());
  for (std::size_t index = 0; index < texts.size(); ++index) {
    Rule& rule = *catalog.arena().make<Rule>(1);
    rule = read_rule(texts[index], catalog, scratch);
    assert(rule.left.size() <= Rule::kMaxRegions && rule.right_edges <= Rule::kMaxEdges);
    [[maybe_unused]] const auto small = [](const Node& node) { return node.zeros < kRuleZeros; };
    assert(std::ranges::all_of(rule.left, small) && std::ranges::all_of(rule.right, small));
    rule.index = index;
    if (rule.left.size() == 1) {
      rule.left[0].shape->rules.at(rule.left[0].zeros) = &rule;
    } else {
      index_group_rule(rule);
    }
  }
}

void RuleBook::index_group_rule(Rule& rule) {
  std::uint64_t whole = 0;
  for (std::size_t i = 0; i < rule.left.size(); ++i) {
    const Node& node = rule.left[i];
    node.shape->in_group_rule |= 1U << node.zeros;
    whole += signature_of(node);
    for (const Node& earlier : rule.left.first(i)) {
      const std::uint64_t between = signature_between(node, earlier);
      whole += between;
      if (between == 0 || rule.left.size() == 2) continue;
      add_entry(between + signature_of(node) + signature_of(earlier)).extends = true;
    }
  }
  Entry& entry = add_entry(whole);
  rule.next = entry.rules;
  entry.rules = &rule;
}

void RuleBook::replace(RegionGraph& graph, const Rule& rule, Group group, const Binding& binding) {
  if (used_[rule.index] == 0) in_use_.push_back(rule.index);
  used_[rule.index] = std::min(used_[rule.index], 1U << 30) + 1;
  std::array<std::uint16_t, Rule::kMaxRegions> gone{};
  std::ranges::copy(group, gone.begin());
  std::ranges::sort(gone, std::greater());
  for (std::size_t i = 0; i < group.size(); ++i) graph.remove(gone[i]);

  const Edge inner = graph.new_edges(rule.right_edges - rule.connectors);
  for (const Node& node : rule.right) {
    Edge* edges = graph.make_edges(node.shape->ports);
    for (Port port = 0; port < node.shape->ports; ++port) {
      const Edge edge = node.edges[port];
      edges[port] = edge < rule.connectors ? binding[edge] : inner + edge - rule.connectors;
    }
    graph.add(*node.shape, edges, node.zeros);
  }
  graph.add_heap(rule.heap);
  graph.simplify();
}

bool RuleBook::try_rules(RegionGraph& graph, const Rule* rules, Group group) {
  for (const Rule* rule = rules; rule != nullptr; rule = rule->next) {
    Binding binding;
    binding.fill(kUnbound);
    if (rule->left.size() != group.size() || !match(rule->left, graph.nodes(), group, 0, binding)) {
      continue;
    }
    // Connectors must lead out of the group, so no two may be the ends of one edge.
    bool distinct = true;
    for (Edge i = 1; i < rule->connectors; ++i) {
      distinct &= std::find(&binding[0], &binding[i], binding[i]) == &binding[i];
    }
    if (!distinct) continue;
    replace(graph, *rule, group, binding);
    return true;
  }
  return false;
}

bool RuleBook::apply_to_region(RegionGraph& graph) {
  for (std::uint16_t index = 0; index < graph.nodes().size(); ++index) {
    const Node& node = graph.nodes()[index];
    if (const Rule* rule = node.shape->rules[std::min<std::size_t>(node.zeros, kRuleZeros)]) {
      return try_rules(graph, rule, {&index, 1});
    }
  }
  return false;
}

bool RuleBook::try_pair(RegionGraph& graph, std::uint16_t first, std::uint16_t second,
                        std::uint64_t signature) {
  const Entry& entry = entry_of(signature);
  const std::array pair{first, second};
  if (entry.rules != nullptr && try_rules(graph, entry.rules, pair)) return true;
  if (!entry.extends) return false;
  const std::span<const Node> nodes = graph.nodes();
  for (const std::uint16_t member : pair) {
    const std::uint16_t partner = member ^ first ^ second;
    for (const Edge edge : nodes[member].edge_span()) {
      const auto third = static_cast<std::uint16_t>(graph.links()[edge].ends ^ member);
      if (third == partner || !in_group_rule(nodes[third])) continue;
      std::uint64_t whole = signature + signature_of(nodes[third]);
      for_padded_ports(nodes[third].shape->ports, [&](int port) {
        const Link link = graph.links()[nodes[third].edges[port]];
        const std::uint32_t end = link.ends ^ third;
        whole += signature_of(link.colour) & -std::uint64_t((end == first) | (end == second));
      });
      if (may_hold(whole) &&
          try_rules(graph, entry_of(whole).rules, std::array{first, second, third}))
        return true;
    }
  }
  return false;
}

bool RuleBook::apply_to_group(RegionGraph& graph) {
  const std::span<const Node> nodes = graph.nodes();
  const Link* links = graph.links();
  for (std::uint16_t index = 0; index < nodes.size(); ++index) {
    const Node& node = nodes[index];
    if ((node.marks & Node::kChanged) == 0 || !in_group_rule(node)) continue;
    std::uint32_t tried = 0;
    for (const Edge edge : node.edge_span()) {
      const std::uint32_t ends = links[edge].ends;
      if (std::exchange(tried, ends) == ends) continue;
      const auto other = static_cast<std::uint16_t>(ends ^ index);
      if (!in_group_rule(nodes[other])) continue;
      std::uint64_t pair = signature_of(node) + signature_of(nodes[other]);
      for_padded_ports(node.shape->ports, [&](int port) {
        const Link link = links[node.edges[port]];
        pair += signature_of(link.colour) & -std::uint64_t{link.ends == ends};
      });
      if (may_hold(pair) && try_pair(graph, index, other, pair)) return true;
    }
  }
  return false;
}

void RuleBook::apply(RegionGraph& graph) {
  do {
    while (apply_to_region(graph)) {
    }
    graph.link();
  } while (apply_to_group(graph));
}

}  // namespace sprouts::plane
