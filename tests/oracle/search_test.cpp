// Both searches, with every reduction on, against independent values.
#include <doctest/doctest.h>

#include "common/io/line_reader.h"
#include "common/study/matching.h"
#include "tests/oracle/naive_game.h"
#include "tests/oracle/samples.h"
#include "tests/oracle/solver.h"
#include "tests/support/sanitized.h"
#include "tests/support/test_paths.h"

namespace sprouts::oracle {
namespace {

template <typename Expected>
void compare_searches(const std::vector<Position>& samples, Expected expected) {
  Solver alpha_beta(SearchKind::kAlphaBeta);
  Solver dfpn(SearchKind::kDfpn);
  for (const Position& position : samples) {
    INFO(to_text(position));
    const int nimber = expected(position);
    CHECK(alpha_beta.nimber(position) == nimber);
    CHECK(dfpn.nimber(position) == nimber);
  }
}

void compare_table(const std::string& name, SearchKind kind, int rows) {
  Solver solver(kind);
  LineReader reader(test::shared_data(name));
  int seen = 0;
  for (; reader.next(); ++seen) {
    const std::string line(reader.text());
    const std::size_t tab = line.find('\t');
    INFO(line);
    CHECK(solver.nimber(read_position(line.substr(0, tab))) == std::stoi(line.substr(tab + 1)));
  }
  CHECK(seen == rows);
}

TEST_CASE("both searches agree with the naive game") {
  TreeTable table;
  const auto naive = [&](const Position& p) {
    return table.nimber(table.number(NaivePosition(p)));
  };
  compare_searches(plane_samples(sample_size(100), 8, 11), naive);
  compare_searches(surface_samples(sample_size(40), 6, 12), naive);
}

// The complete trees come from the surface move maker, which has none of the plane's rules.
TEST_CASE("both searches agree with complete game trees on larger positions") {
  Matcher matcher;
  const auto complete = [&](const Position& position) {
    return int{matcher.bare_nimber(matcher.trees().tree_of(position).value())};
  };
  compare_searches(plane_samples(sample_size(300), 11, 13), complete);
  compare_searches(surface_samples(sample_size(40), 8, 14), complete);
}

TEST_CASE("renaming, rotating, reordering and mirroring change no nimber") {
  Solver first(SearchKind::kDfpn);
  Solver second(SearchKind::kAlphaBeta);
  Dice dice(15);
  for (const auto& samples :
       {plane_samples(sample_size(100), 14, 16), surface_samples(sample_size(30), 9, 17)}) {
    for (const Position& position : samples) {
      const Position other = disguised(position, dice);
      INFO(to_text(position), " and ", to_text(other));
      CHECK(second.nimber(other) == first.nimber(position));
    }
  }
}

REFERENCE_CASE("every nimber of the five-spot game is right", "five-spot-lands.tsv") {
  compare_table("five-spot-lands.tsv", SearchKind::kDfpn, 17252);
  compare_table("five-spot-lands.tsv", SearchKind::kAlphaBeta, 17252);
}

REFERENCE_CASE("every nimber of the larger reference lands is right", "larger-lands.tsv") {
  compare_table("larger-lands.tsv", SearchKind::kDfpn, 3000);
}

// Lemoine and Viennot, arXiv:0812.0081, found the same.
TEST_CASE("handles keep the plane's winner, and crosscaps need not") {
  Solver solver;
  for (int spots = 1; spots <= 6; ++spots) {
    const bool plane = solver.nimber(starting_position(spots)) != 0;
    for (int handles = 1; handles <= 3; ++handles) {
      INFO(spots, " spots, ", handles, " handles");
      CHECK((solver.nimber(starting_position(spots, handles)) != 0) == plane);
    }
  }
  CHECK(solver.nimber(starting_position(2)) == 0);
  CHECK(solver.nimber(starting_position(2, -1)) != 0);
  CHECK(solver.nimber(starting_position(2, -2)) != 0);
}

}  // namespace
}  // namespace sprouts::oracle
