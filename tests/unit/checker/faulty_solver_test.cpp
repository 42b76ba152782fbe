// The solver's own move generator, made to overlook one kind of move, cannot get a proof accepted.
#include <doctest/doctest.h>

#include <regex>

#include "common/game/notation.h"
#include "common/game/plane/plane_game.h"
#include "tests/unit/checker/checker_run.h"

namespace sprouts {
namespace {

// Finds the nimber of every land of a game, and writes each down.
class FaultySolver {
 public:
  // It skips the moves whose text in a certificate matches the pattern.
  explicit FaultySolver(const char* skipped) : skipped_(skipped) {}

  checker::test::Lines certify(const Position& position) {
    const int value = nimber(game_->encode(position));
    lines_[1] = "claim " + to_text(position) + " nimber " + std::to_string(value);
    for (const std::string_view rule : plane::standard_rules()) {
      lines_.push_back("lemma " + std::string(rule));
    }
    return lines_;
  }

 private:
  int nimber(const Sum& sum) {
    int value = sum.heap;
    for (const Key& land : sum.lands) value ^= nimber(land);
    return value;
  }

  int nimber(const Key& land) {
    if (nimbers_.contains(land)) return nimbers_[land];
    ChildList list;
    game_->list_moves(land, list);
    std::vector<Sum> children;
    for (std::size_t child = 0; child < list.children().size(); ++child) {
      if (std::regex_match(game_->describe_move(child), skipped_)) continue;
      children.push_back(list.sum(list.children()[child]));
    }
    std::uint64_t values = 0;
    for (const Sum& child : children) values |= 1ULL << nimber(child);
    const int value = nimbers_[land] = std::countr_one(values);
    lines_.push_back(to_text(game_->decode(land)) + " " + std::to_string(value));
    return value;
  }

  std::regex skipped_;
  std::unique_ptr<plane::PlaneGame> game_ =
      std::make_unique<plane::PlaneGame>(std::size_t{16} << 20, plane::standard_rules());
  std::map<Key, int> nimbers_;
  checker::test::Lines lines_{"sprouts-certificate 1", ""};
};

TEST_CASE("a solver that skips one kind of move is found out") {
  const auto verdict = [](const char* skipped) {
    return checker::test::check_lines(FaultySolver(skipped).certify(starting_position(4)));
  };
  CHECK(verdict("nothing").says("proved: 0*4 nimber 1"));
  // Loops; curves that enclose a boundary; that enclose several; moves in a land's third region.
  for (const std::string skipped : {R"(\d+:(\d+)-\1(/.*)?)", ".*/.*", ".*/.*[-,].*", "2:.*"}) {
    CAPTURE(skipped);
    CHECK(verdict(skipped.c_str()).code == 1);
  }
}

}  // namespace
}  // namespace sprouts
