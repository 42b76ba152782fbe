// Runs searches with given weights, and writes what each couple cost for fit_difficulty.py.
//
//   sample_search WEIGHTS OUTPUT SEED LIMIT LAST
//
// It solves 2 to LAST spots on one table, and stops after LIMIT expansions. WEIGHTS holds raw
// floats. OUTPUT.regions gets a row of floats for each region, and OUTPUT.samples a Sample for each
// couple.
#include <fstream>
#include <iostream>
#include <map>
#include <unordered_map>

#include "scripts/tuning/bare_search.h"

namespace sprouts {
namespace {

constexpr std::size_t kMaxRegions = 8;

struct Sample {
  std::int32_t heap = 0;
  std::int32_t lost = 0;
  std::int32_t expansions = 0;
  std::int32_t lives = 0;
  std::array<std::int32_t, kMaxRegions> regions{};  // Row 0 pads.
  std::array<std::array<std::uint8_t, kMaxRegions>, kMaxRegions> edges{};
};

template <typename T>
void write_raw(std::ofstream& file, const T& value) {
  file.write(reinterpret_cast<const char*>(&value), sizeof value);
}

class Recorder {
 public:
  explicit Recorder(const std::string& output)
      : regions_(output + ".regions", std::ios::binary),
        samples_(output + ".samples", std::ios::binary) {
    write_raw(regions_, std::array<float, plane::kFeatures>{});
  }

  void observe(KeyView land, Nimber heap, Knowledge knowledge, std::uint64_t expansions) {
    const std::uint64_t couple = couple_id(fingerprint_of(land), heap);
    const std::uint64_t total = spent_[couple] += expansions;
    if (!knowledge.settles(heap)) return;
    spent_.erase(couple);
    plane::read_key(land, catalog_, graph_);
    const std::span<const plane::Node> nodes = graph_.nodes();
    if (nodes.size() > kMaxRegions) return;

    Sample sample{heap, knowledge.is(heap) ? 1 : 0, std::max(1, static_cast<std::int32_t>(total))};
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      sample.regions[i] = row_of(nodes[i]);
      sample.lives += nodes[i].shape->lives + std::min<int>(nodes[i].zeros, 6) * 2;
      for (std::size_t j = 0; j < nodes.size(); ++j) {
        for (const plane::Edge edge : nodes[i].edge_span()) {
          if (i != j && std::ranges::count(nodes[j].edge_span(), edge) > 0) ++sample.edges[i][j];
        }
      }
    }
    write_raw(samples_, sample);
  }

 private:
  std::int32_t row_of(const plane::Node& node) {
    const auto [place, is_new] = rows_.try_emplace({node.shape, node.zeros}, rows_.size() + 1);
    if (is_new) {
      std::vector<plane::Feature> features;
      plane::list_features(*node.shape, node.zeros, features);
      std::array<float, plane::kFeatures> row{};
      for (const plane::Feature& feature : features) row.at(feature.index) += feature.value;
      write_raw(regions_, row);
    }
    return place->second;
  }

  std::ofstream regions_, samples_;
  std::unordered_map<std::uint64_t, std::uint64_t> spent_;
  std::map<std::pair<const plane::Shape*, int>, std::int32_t> rows_;
  plane::ShapeCatalog catalog_;
  plane::Graph graph_{catalog_};
};

int run(const std::vector<std::string>& arguments) {
  const auto weights = std::make_unique<plane::Weights>();
  if (arguments.size() != 5 ||
      !std::ifstream(arguments[0], std::ios::binary)
           .read(reinterpret_cast<char*>(weights.get()), sizeof *weights)) {
    std::cerr << "usage: sample_search WEIGHTS OUTPUT SEED LIMIT LAST\n";
    return 2;
  }
  const auto recorder = std::make_unique<Recorder>(arguments[1]);
  SearchOptions options;
  // df-pn would abandon costly couples, and leave only the cheap ones to learn from.
  options.kind = SearchKind::kAlphaBeta;
  options.seed = std::stoull(arguments[2]);
  options.observer = [&](auto... seen) { recorder->observe(seen...); };
  BareSearch search(options, plane::standard_rules(), *weights);
  int spots = 2;
  while (spots <= std::stoi(arguments[4]) && search.solve(spots, std::stoull(arguments[3])))
    ++spots;
  std::cout << "solved up to " << spots - 1 << " in " << search.expansions() << " expansions\n";
  return 0;
}

}  // namespace
}  // namespace sprouts

int main(int argc, char** argv) { return sprouts::run({argv + 1, argv + argc}); }
