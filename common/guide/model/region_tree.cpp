#include "common/guide/model/region_tree.h"

#include <algorithm>
#include <bit>

namespace sprouts::plane {

void RegionTree::attach(const RegionGraph& land) {
  constexpr std::uint16_t kUnseen = 0xffff;
  const std::span<const Node> nodes = land.nodes();
  std::fill_n(branch_of_.begin(), nodes.size(), kUnseen);
  const auto add = [&](std::size_t node, std::size_t parent) {
    branch_of_[node] = static_cast<std::uint16_t>(branches_.size());
    branches_.push_back({nodes[node].shape, nodes[node].zeros,
                         static_cast<std::uint32_t>(nodes[node].lives()),
                         static_cast<std::uint32_t>(parent), static_cast<std::uint32_t>(node)});
  };
  const auto size_of = [](const Node& node) { return node.zeros << 16 | node.shape->lives; };
  add(std::ranges::max_element(nodes, {}, size_of) - nodes.begin(), 0);

  for (std::size_t index = 0; index < branches_.size(); ++index) {
    const std::size_t node = branches_[index].node;
    PortSet port = 1;
    for (const Edge edge : nodes[node].edge_span()) {
      const std::size_t neighbour = land.links()[edge].ends ^ node;
      if (branch_of_[neighbour] == kUnseen) add(neighbour, index);
      const std::size_t other = branch_of_[neighbour];
      Branch& branch = branches_[index];
      if (other == branch.parent) {
        branch.to_parent |= port;
      } else if (branches_[other].parent == index) {
        branches_[other].from_parent |= port;
        --branch.lives;
      } else {
        branch.in_cycles |= port;
        branch.lives -= other < index ? 1 : 0;
      }
      port = std::rotl(port, 1);
    }
  }
}

void RegionTree::graft(std::span<const Branch> land) {
  const auto top = static_cast<std::uint32_t>(branches_.size());
  branches_.insert(branches_.end(), land.begin(), land.end());
  if (top == 0) return;
  for (Branch& branch : std::span(branches_).subspan(top + 1)) branch.parent += top;
  branches_[0].lives += land[0].lives;
  branches_[0].all_zeros += land[0].all_zeros;
}

void RegionTree::finish() {
  for (std::size_t index = branches_.size(); index-- > 0;) {
    Branch& branch = branches_[index];
    branch.hash = scramble(branch.hash + branch.shape->hash + 2 * branch.zeros + branch.lives % 2);
    branch.hash = scramble(scramble(branch.hash + branch.to_parent) + branch.in_cycles);
    branch.family =
        scramble(branch.family + region_family(branch) + branch.to_parent) + branch.in_cycles;
    branch.all_zeros += branch.zeros;
    if (index == 0) break;
    Branch& parent = branches_[branch.parent];
    parent.hash = scramble(scramble(parent.hash + branch.hash) + branch.from_parent);
    parent.family = scramble(scramble(parent.family + branch.family) + branch.from_parent);
    parent.lives += branch.lives;
    parent.all_zeros += branch.all_zeros;
  }
}

}  // namespace sprouts::plane
