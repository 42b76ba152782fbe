#include "tests/unit/checker/proof_writer.h"

#include <bit>

#include "common/checker/format_1/strict_line.h"
#include "common/checker/hint_finder/matcher.h"
#include "common/checker/kernel/placement.h"
#include "common/checker/kernel/simplifier.h"

namespace sprouts::checker::test {
namespace {

Regions all_regions(const Position& position) {
  Regions regions(position.regions());
  std::iota(regions.begin(), regions.end(), 0);
  return regions;
}

Colouring colours_of(const Position& position) {
  Colouring colours;
  colours.colour(position);
  colours.order_regions(position);
  return colours;
}

Position simplified(const Position& position) {
  static Simplifier simplifier;
  Position result;
  simplifier.simplify(position, result);
  return result;
}

std::string witness_of(const Position& position, const Move& move) {
  const int first = position.first_boundary(move.region);
  const int base = position.first_corner(first);
  std::string text = std::to_string(move.region) + ":" + std::to_string(move.from - base) + "-" +
                     std::to_string(move.to - base);
  if (boundary_of(position, move.region, move.from) !=
      boundary_of(position, move.region, move.to)) {
    return text;
  }
  char separator = '/';
  for (int b = first; b < position.first_boundary(move.region + 1); ++b) {
    if (move.inside[b] != 0) text += std::exchange(separator, ',') + std::to_string(b - first);
  }
  return text;
}

std::vector<std::pair<Position, std::string>> children_of(const Position& position) {
  std::vector<std::pair<Position, std::string>> children;
  for_each_move(position, [&](const Move& move) {
    play(position, move, children.emplace_back(Position(), witness_of(position, move)).first);
    return true;
  });
  return children;
}

// Applies the lemma to the last regions that it fits. Returns its heap, or -1.
int apply_lemma(const std::string& lemma, Position& position) {
  const Line line(lemma, false);
  std::array<Position, 2> sides;
  read_position(line.left, true, sides[0]);
  read_position(line.right, true, sides[1]);
  for (Position& side : sides) side = simplified(side);
  for (unsigned members = 1U << position.regions(); members-- > 1;) {
    if (std::popcount(members) != sides[0].regions()) continue;
    Regions group = all_regions(position);
    std::erase_if(group, [&](int r) { return (members >> r & 1) == 0; });
    Matcher matcher;
    const Colouring pattern = colours_of(sides[0]);
    const Colouring target = colours_of(position);
    if (!matcher.match_part({sides[0], pattern}, {position, target}, group, [] { return true; }))
      continue;
    Hints hints;
    matcher.add_hints(hints.numbers);
    Placement placement;
    placement.begin(position);
    placement.lay(sides[0], hints);
    Position result;
    placement.replace(sides[1], result);
    position = simplified(result);
    return line.value.nimber;
  }
  return -1;
}

}  // namespace

Position parse(const std::string& text) {
  std::string strict;
  make_strict(text + " 0", false, strict);
  Position position;
  read_position(Line(strict, false).left, false, position);
  return position;
}

std::string name_of(const Position& position) {
  static std::map<Hash, std::vector<Position>> known;
  const Position simple = simplified(position);
  const Colouring colours = colours_of(simple);
  std::vector<Position>& alike = known[colours.hash()];
  for (const Position& other : alike) {
    if (Matcher().match_whole({other, colours_of(other)}, {simple, colours}, all_regions(simple)))
      return write_position(other);
  }
  return write_position(alike.emplace_back(simple));
}

ProofWriter::ProofWriter(Lines lemmas) : lemmas_(std::move(lemmas)) {}

bool ProofWriter::is_true(const std::string& claim) {
  const std::string text = "claim " + claim;
  const bool misere = text.find(" misere ") != std::string::npos;
  const Line line(text, misere);
  const Position position = parse(std::string(line.left));
  return Value{true, misere ? wins_misere(position) : nimber(position)}.implies(line.value);
}

ProofWriter::Sum ProofWriter::sum_of(Position position) {
  Sum sum;
  position = simplified(position);
  for (std::size_t left = lemmas_.size(); left > 0;) {
    const int heap = apply_lemma(lemmas_[--left], position);
    if (heap < 0) continue;
    sum.heap ^= heap;
    left = lemmas_.size();
  }
  LandSplitter splitter;
  for (const Regions& regions : splitter.lands(position)) {
    Position land;
    for (const int r : regions) land.add_region(position, r, std::identity());
    sum.lands.push_back(name_of(land));
  }
  return sum;
}

int ProofWriter::nimber(const Position& position) { return nimber(sum_of(position)); }

int ProofWriter::nimber(const Sum& sum) {
  int value = sum.heap;
  for (const std::string& land : sum.lands) value ^= land_nimber(land);
  return value;
}

int ProofWriter::land_nimber(const std::string& land) {
  if (nimbers_.contains(land)) return nimbers_[land];
  std::uint64_t values = 0;
  for (const auto& child : children_of(parse(land))) values |= 1ULL << nimber(child.first);
  return nimbers_[land] = std::countr_one(values);
}

void ProofWriter::show_exact(const std::string& land) {
  if (!shown_.insert(land).second) return;
  const int value = land_nimber(land);
  std::set<int> smaller;
  for (const auto& child : children_of(parse(land))) {
    Sum sum = sum_of(child.first);
    if (!sum.lands.empty() && (nimber(sum) > value || !smaller.insert(nimber(sum)).second)) {
      const std::string last = sum.lands.back();
      sum.lands.pop_back();
      show_not(last, value ^ nimber(sum));
    }
    for (const std::string& other : sum.lands) show_exact(other);
  }
  lines_.push_back(land + " " + std::to_string(value));
}

void ProofWriter::show_not(const std::string& land, int value) {
  if (land_nimber(land) < value) show_exact(land);
  const std::string fact = land + " !" + std::to_string(value);
  if (shown_.contains(land) || !shown_.insert(fact).second) return;
  for (const auto& [child, witness] : children_of(parse(land))) {
    if (nimber(child) != value) continue;
    for (const std::string& other : sum_of(child).lands) show_exact(other);
    lines_.push_back(fact + " " + witness);
    return;
  }
}

Lines ProofWriter::prove_nimber(const std::string& position) {
  shown_.clear();
  lines_ = {"sprouts-certificate 1",
            "claim " + position + " nimber " + std::to_string(nimber(parse(position)))};
  for (const std::string& land : sum_of(parse(position)).lands) show_exact(land);
  lines_.insert(lines_.end(), lemmas_.begin(), lemmas_.end());
  return lines_;
}

bool ProofWriter::wins_misere(const Position& position) {
  const std::string name = name_of(position);
  if (misere_wins_.contains(name)) return misere_wins_[name];
  const auto children = children_of(parse(name));
  const auto loses = [&](const auto& child) { return !wins_misere(child.first); };
  return misere_wins_[name] = children.empty() || std::ranges::any_of(children, loses);
}

void ProofWriter::show_misere(const Position& position) {
  const std::string name = name_of(position);
  if (name == "!" || !shown_.insert(name).second) return;
  const bool wins = wins_misere(position);
  for (const auto& child : children_of(parse(name))) {
    if (wins && wins_misere(child.first)) continue;
    show_misere(child.first);
    if (wins) break;
  }
  lines_.push_back(name + (wins ? " W" : " L"));
}

Lines ProofWriter::prove_misere(const std::string& position) {
  shown_.clear();
  lines_ = {"sprouts-certificate 1",
            "claim " + position + (wins_misere(parse(position)) ? " misere win" : " misere loss")};
  show_misere(parse(position));
  return lines_;
}

}  // namespace sprouts::checker::test
