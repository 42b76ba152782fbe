// The checker's moves, simplifications and matching, against values that other programs computed.
#include <doctest/doctest.h>

#include <numeric>
#include <random>

#include "common/checker/kernel/segment.h"
#include "tests/support/sanitized.h"
#include "tests/unit/checker/checker_run.h"

namespace sprouts::checker::test {
namespace {

struct Row {
  std::string position;
  int nimber;
  std::string misere;
};

std::vector<Row> five_spot_lands() {
  std::vector<Row> rows;
  std::ifstream file(sprouts::test::shared_data("five-spot-lands.tsv"));
  file.ignore(1000, '\n');
  for (Row row; file >> row.position >> row.nimber >> row.misere;) rows.push_back(row);
  REQUIRE(rows.size() == 17252);
  return rows;
}

int weight_of_text(const std::string& text) {
  Position simple;
  Simplifier().simplify(parse(text), simple);
  return weight_of(simple);
}

Position respelled(const Position& position, std::mt19937& random) {
  const auto shuffled = [&](int from, int to) {
    std::vector<int> numbers(to - from);
    std::iota(numbers.begin(), numbers.end(), from);
    std::ranges::shuffle(numbers, random);
    return numbers;
  };
  const auto names = shuffled(kFirstName, position.unused_name());
  Position result;
  for (const int r : shuffled(0, position.regions())) {
    const bool mirrored = random() % 2 == 0;
    for (const int b : shuffled(position.first_boundary(r), position.first_boundary(r + 1))) {
      std::vector spots(position.boundary(b).begin(), position.boundary(b).end());
      std::rotate(spots.begin(), spots.begin() + random() % spots.size(), spots.end());
      if (mirrored) std::ranges::reverse(spots);
      for (const Spot spot : spots) result.add(is_name(spot) ? names[spot - kFirstName] : spot);
      result.end_boundary();
    }
    result.end_region();
  }
  return result;
}

class TreeCounter {
 public:
  int tree_of(const Position& position) {
    const std::string key = name_of(position);
    if (known_.contains(key)) return known_[key];
    std::set<int> children;
    Position simple;
    Position child;
    Simplifier().simplify(position, simple);
    for_each_move(simple, [&](const Move& move) {
      play(simple, move, child);
      children.insert(tree_of(child));
      return true;
    });
    return known_[key] = trees_.emplace(children, trees_.size()).first->second;
  }
  std::size_t count() const { return trees_.size(); }

 private:
  std::map<std::string, int> known_;
  std::map<std::set<int>, int> trees_;
};

TEST_CASE("the complete games have the published numbers of game trees") {
  for (const auto& [start, count] :
       {std::pair{"0*2", 10}, {"0*3", 55}, {"0*4", 713}, {"0*5", 10461}}) {
    if (kSanitized && count > 1000) continue;
    TreeCounter counter;
    counter.tree_of(parse(start));
    CHECK(counter.count() == count);
  }
}

REFERENCE_CASE("the table of the five-spot game is a valid certificate, on two threads",
               "five-spot-lands.tsv") {
  std::multimap<int, std::string> by_weight;
  for (const Row& row : five_spot_lands()) {
    by_weight.emplace(weight_of_text(row.position),
                      row.position + " " + std::to_string(row.nimber));
  }
  if (by_weight.empty()) return;
  Lines lines{"sprouts-certificate 1", "claim 0*5 nimber 1"};
  for (const auto& [lives, line] : by_weight) lines.push_back(line);
  const Verdict verdict = check_lines(lines, {"--threads", "2"});
  CHECK(verdict.err == "");
  CHECK(verdict.says("17252 nimbers"));
}

REFERENCE_CASE("misere outcomes agree with the table of the five-spot game",
               "five-spot-lands.tsv") {
  ProofWriter writer;
  for (const Row& row : five_spot_lands()) {
    if (weight_of_text(row.position) > 18) continue;
    CAPTURE(row.position);
    CHECK(writer.wins_misere(parse(row.position)) == (row.misere == "W"));
  }
}

TEST_CASE("all spellings of a position match") {
  std::mt19937 random(1);
  for (int game = 0; game < 150; ++game) {
    Position position = parse("0*7");
    while (position.regions() > 0) {
      CAPTURE(write_position(position));
      REQUIRE(name_of(respelled(position, random)) == name_of(position));
      Position child;
      int seen = 0;
      for_each_move(position, [&](const Move& move) {
        if (random() % ++seen == 0) play(position, move, child);
        return true;
      });
      Simplifier().simplify(child, position);
    }
  }
}

TEST_CASE("matching tells apart what only looks alike") {
  CHECK(name_of(parse("1222A.12B|2A|2B")) != name_of(parse("1222A.B21|2A|2B")));
  CHECK(name_of(parse("0*2.1A|ABC|BC")) != name_of(parse("0*2.22A|ABC|BC")));
  CHECK(name_of(parse("1.1a2a")) != name_of(parse("1.1222")));
  CHECK(name_of(parse("0*255")) != name_of(parse("0*254")));
}

TEST_CASE("each basic simplification applies") {
  const auto same = [](const char* a, const char* b) {
    return name_of(parse(a)) == name_of(parse(b));
  };
  CHECK(same("0.13.3|3", "0.1"));
  CHECK(same("0.1aa", "0.12"));
  CHECK(same("0.a11a", "0.112"));
  CHECK(same("0.1A|A|2", "0.12"));
  CHECK(same("0.22", "0.1"));
  CHECK(same("0.a2a", "0.1"));
  CHECK(same("2.2.A|0.A", "1A|0.A"));
  CHECK(same("0", "2.2.2"));
  CHECK(same("12.AB.}AB.}]0*2.}]!", "0.0+AB|12.AB"));
  CHECK(same("1m(13)1m(13).Z(26)|0.n(26)", "1a1a.A|0.A"));
}

}  // namespace
}  // namespace sprouts::checker::test
