#include "common/picture/growth_plan.h"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>

namespace sprouts::picture {
namespace {

using paper::kNoDart;

// For each vertex, the one that stands for its block.
std::vector<int> blocks_of(const GrowthPlan& plan, int vertices) {
  boost::disjoint_sets_with_storage<> sets(vertices);
  for (int dart = 0; dart < std::ssize(plan.tails); dart += 2) {
    if (!plan.is_bridge(dart)) sets.union_set(plan.tails[dart], plan.tails[dart + 1]);
  }
  std::vector<int> blocks(vertices);
  for (int vertex = 0; vertex < vertices; ++vertex)
    blocks[vertex] = static_cast<int>(sets.find_set(vertex));
  return blocks;
}

}  // namespace

GrowthPlan::GrowthPlan(const paper::PlaneMap& map)
    : face_of(paper::faces_of_darts(map)),
      tails(paper::tails_of_darts(map)),
      bud_of(map.vertices, -1) {
  const std::vector<int> blocks = blocks_of(*this, map.vertices);
  std::vector<std::vector<int>> members(map.vertices);
  for (int vertex = 0; vertex < map.vertices; ++vertex) members[blocks[vertex]].push_back(vertex);

  const auto add = [&](int vertex, int face, int bridge, int parent) {
    const std::vector<int>& block = members[blocks[vertex]];
    const int size = static_cast<int>(block.size());
    for (const int member : block) bud_of[member] = static_cast<int>(buds.size());
    buds.push_back(
        {vertex, face, bridge, parent, parent < 0 ? 0 : buds[parent].depth + 1, size, size});
  };
  const auto fill = [&](int face, int parent) {
    const auto is_planned = [&](const paper::Corner& at) { return bud_of[at.vertex] >= 0; };
    const auto size = [&](const paper::Corner& at) { return members[blocks[at.vertex]].size(); };
    for (const paper::Walk& walk : map.faces[face]) {
      if (std::ranges::none_of(walk, is_planned))
        add(std::ranges::max(walk, {}, size).vertex, face, kNoDart, parent);
    }
  };
  fill(0, -1);
  for (int bud = 0; bud < std::ssize(buds); ++bud) {
    for (int dart = 0; dart < 2 * map.edges; ++dart) {
      if (bud_of[tails[dart]] != bud) continue;
      const int head = tails[paper::reverse_of(dart)];
      if (bud_of[head] < 0) add(head, face_of[dart], dart, bud);
      if (face_of[dart] != buds[bud].face) fill(face_of[dart], bud);
    }
  }
  for (auto bud = buds.rbegin(); bud != buds.rend(); ++bud) {
    if (bud->parent >= 0) buds[bud->parent].size += bud->size;
  }
}

}  // namespace sprouts::picture
