#include "master/play/proof/lemma_book.h"

#include <algorithm>
#include <map>
#include <set>

#include "common/game/notation.h"
#include "common/game/plane/scramble.h"
#include "master/play/proof/parts.h"

namespace sprouts::proof {
namespace {

// The same for every spelling of each region.
std::vector<std::uint64_t> shapes_of(const Position& position) {
  std::vector<std::uint64_t> shapes;
  for (const Region& region : position.regions) {
    std::uint64_t& shape = shapes.emplace_back();
    for (const Boundary& boundary : region.boundaries) {
      std::uint64_t counts = 0;
      for (const Spot spot : boundary)
        counts += std::uint64_t{1} << 12 * std::min(spot, kFirstName);
      shape += plane::scramble(plane::scramble(counts) + 1);
    }
  }
  return shapes;
}

// Lays a left side on a land in every way: region by region, and boundary by boundary.
class GroupFinder {
 public:
  GroupFinder(const Position& pattern, const Position& land,
              const std::vector<std::uint64_t>& land_shapes)
      : pattern_(pattern), land_(land), shapes_(shapes_of(pattern)), land_shapes_(land_shapes) {
    place_region({});
  }

  // The land without the group, for each way that differs.
  std::vector<Position> surroundings;

 private:
  using Names = std::map<Spot, Spot>;  // From the land's to the pattern's.

  void place_region(const Names& names) {
    if (regions_.size() == pattern_.regions.size()) {
      keep(names);
      return;
    }
    const std::size_t boundaries = pattern_.regions[regions_.size()].boundaries.size();
    for (std::size_t region = 0; region < land_.regions.size(); ++region) {
      if (land_shapes_[region] != shapes_[regions_.size()] ||
          land_.regions[region].boundaries.size() != boundaries ||
          std::ranges::count(regions_, region) > 0)
        continue;
      regions_.push_back(region);
      for (const bool mirrored : {false, true}) place_boundary(0, 0, mirrored, names);
      regions_.pop_back();
    }
  }

  void place_boundary(std::size_t index, std::uint64_t taken, bool mirrored, const Names& names) {
    const std::vector<Boundary>& wanted = pattern_.regions[regions_.size() - 1].boundaries;
    if (index == wanted.size()) {
      place_region(names);
      return;
    }
    const std::vector<Boundary>& offered = land_.regions[regions_.back()].boundaries;
    std::set<Boundary> tried;
    for (std::size_t other = 0; other < offered.size(); ++other) {
      if ((taken >> other & 1) != 0 || offered[other].size() != wanted[index].size()) continue;
      Boundary turned = offered[other];
      if (mirrored) std::ranges::reverse(turned);
      for (std::size_t turn = 0; turn < turned.size(); ++turn) {
        std::rotate(turned.begin(), turned.begin() + 1, turned.end());
        Names more = names;
        if (bind(turned, wanted[index], more) && tried.insert(turned).second)
          place_boundary(index + 1, taken | std::uint64_t{1} << other, mirrored, more);
      }
    }
  }

  static bool bind(const Boundary& offered, const Boundary& wanted, Names& names) {
    return std::ranges::equal(offered, wanted, [&](Spot spot, Spot name) {
      if (spot < kFirstName || name < kFirstName) return spot == name;
      if (const auto bound = names.find(spot); bound != names.end()) return bound->second == name;
      return std::ranges::count(names, name, &Names::value_type::second) == 0 &&
             names.emplace(spot, name).second;
    });
  }

  void keep(const Names& names) {
    Position rest;
    for (std::size_t region = 0; region < land_.regions.size(); ++region) {
      if (std::ranges::count(regions_, region) == 0) rest.regions.push_back(land_.regions[region]);
    }
    for_each_name(rest, [&](Spot& spot) {
      spot = names.contains(spot) ? names.at(spot) : spot + kMaxConnectors;
    });
    if (std::ranges::count(surroundings, rest) == 0) surroundings.push_back(std::move(rest));
  }

  const Position& pattern_;
  const Position& land_;
  std::vector<std::uint64_t> shapes_;
  const std::vector<std::uint64_t>& land_shapes_;
  std::vector<std::size_t> regions_;  // Of the land, for those of the pattern so far.
};

}  // namespace

LemmaBook::LemmaBook(const std::vector<Lemma>& lemmas) {
  for (const Lemma& lemma : lemmas) {
    Entry entry{{simplified_part(lemma.left), lemma.right, lemma.heap}, {}, false};
    entry.shapes = shapes_of(entry.lemma.left);
    if (entry.shapes.empty()) continue;
    std::ranges::sort(entry.shapes);
    entry.connected = connectors_of(entry.lemma.left) != 0;
    entries_.emplace(entry.shapes.back(), entry);
  }
}

std::vector<Rewrite> LemmaBook::rewrites_of(const Position& land) const {
  const std::vector<std::uint64_t> shapes = shapes_of(land);
  std::vector<std::uint64_t> sorted = shapes;
  std::ranges::sort(sorted);
  std::vector<const Entry*> fitting;
  for (const std::uint64_t shape : std::set(shapes.begin(), shapes.end())) {
    for (auto [at, end] = entries_.equal_range(shape); at != end; ++at) {
      if (std::ranges::includes(sorted, at->second.shapes)) fitting.push_back(&at->second);
    }
  }
  std::ranges::stable_sort(fitting, {}, [](const Entry* entry) {
    return std::pair(!entry->connected, entry->shapes.size());
  });
  std::vector<Rewrite> rewrites;
  for (const Entry* entry : fitting) {
    const Lemma& lemma = entry->lemma;
    for (Position& rest : GroupFinder(lemma.left, land, shapes).surroundings)
      rewrites.push_back({std::move(rest), lemma.left, lemma.right, lemma.heap});
  }
  return rewrites;
}

}  // namespace sprouts::proof
