// Each boundary becomes a wheel, which the plane takes in two ways only, and each name a path
// between two rims. A planar embedding of that graph then orients the boundaries of each connected
// part. Regions must join those parts in a tree, so each part can be turned over to suit.
#include "common/paper/mirroring.h"

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/boyer_myrvold_planar_test.hpp>
#include <boost/graph/connected_components.hpp>
#include <map>
#include <numeric>

namespace sprouts::paper {
namespace {

using Graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS>;

struct Wheel {
  int region;
  int part;
  bool reversed;
};

std::optional<std::vector<Wheel>> embed_wheels(const Position& position) {
  Graph graph;
  std::vector<std::size_t> hubs;
  std::vector<Wheel> wheels;
  std::map<Spot, std::size_t> middles;
  for (int region = 0; region < std::ssize(position.regions); ++region) {
    for (const Boundary& boundary : position.regions[region].boundaries) {
      const std::size_t hub = hubs.emplace_back(boost::num_vertices(graph));
      const std::size_t rim = 3 * boundary.size();
      for (std::size_t at = 0; at < rim; ++at) {
        boost::add_edge(hub, hub + 1 + at, graph);
        boost::add_edge(hub + 1 + at, hub + 1 + (at + 1) % rim, graph);
      }
      for (std::size_t at = 0; at < boundary.size(); ++at) {
        if (boundary[at] < kFirstName) continue;
        const auto middle = middles.try_emplace(boundary[at], boost::num_vertices(graph)).first;
        boost::add_edge(hub + 1 + 3 * at, middle->second, graph);
      }
      wheels.push_back({region, 0, false});
    }
  }
  if (wheels.empty()) return wheels;

  std::vector<std::vector<Graph::edge_descriptor>> rotations(boost::num_vertices(graph));
  if (!boost::boyer_myrvold_planarity_test(
          boost::boyer_myrvold_params::graph = graph,
          boost::boyer_myrvold_params::embedding = rotations.data()))
    return std::nullopt;
  std::vector<int> parts(boost::num_vertices(graph));
  boost::connected_components(graph, parts.data());
  for (std::size_t wheel = 0; wheel < wheels.size(); ++wheel) {
    const std::size_t hub = hubs[wheel];
    const std::vector<Graph::edge_descriptor>& spokes = rotations[hub];
    const auto end_of = [&](std::size_t spoke) {
      return boost::source(spokes[spoke], graph) + boost::target(spokes[spoke], graph) - hub;
    };
    wheels[wheel].part = parts[hub];
    wheels[wheel].reversed = (end_of(1) + spokes.size() - end_of(0)) % spokes.size() != 1;
  }
  return wheels;
}

}  // namespace

std::optional<Mirroring> mirroring_of(const Position& position) {
  const std::optional<std::vector<Wheel>> wheels = embed_wheels(position);
  if (!wheels) return std::nullopt;
  std::vector<int> regions(position.regions.size());
  std::iota(regions.begin(), regions.end(), 0);
  std::ranges::stable_sort(regions, std::greater(), [&](int region) {
    const std::vector<Boundary>& boundaries = position.regions[region].boundaries;
    return std::pair(boundaries.size(), std::ranges::max(boundaries, {}, &Boundary::size).size());
  });

  Mirroring found{std::vector<bool>(regions.size()), {}};
  std::vector<bool> reached(regions.size());
  std::vector<bool> oriented(wheels->size());
  for (const int root : regions) {
    if (reached[root]) continue;
    found.outermost.push_back(root);
    reached[root] = true;
    for (std::vector<int> waiting{root}; !waiting.empty();) {
      const int region = waiting.back();
      waiting.pop_back();
      for (std::size_t entry = 0; entry < wheels->size(); ++entry) {
        if ((*wheels)[entry].region != region || oriented[entry]) continue;
        const bool turn_over = (*wheels)[entry].reversed != found.mirrored[region];
        for (std::size_t other = 0; other < wheels->size(); ++other) {
          const Wheel& wheel = (*wheels)[other];
          if (wheel.part != (*wheels)[entry].part) continue;
          oriented[other] = true;
          if (other == entry) continue;
          if (reached[wheel.region]) return std::nullopt;
          reached[wheel.region] = true;
          found.mirrored[wheel.region] = wheel.reversed != turn_over;
          waiting.push_back(wheel.region);
        }
      }
    }
  }
  return found;
}

}  // namespace sprouts::paper
