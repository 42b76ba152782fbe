#include "common/model/trainer.h"

#include <doctest/doctest.h>

#include <cmath>
#include <set>
#include <utility>

#include "common/game/games.h"
#include "common/model/accumulator.h"
#include "common/model/guess_cache.h"
#include "common/model/model.h"
#include "common/model/outputs.h"
#include "tests/support/partial_model.h"

namespace sprouts {
namespace {

std::vector<Key> some_lands(Games& games, std::size_t count) {
  std::vector<Key> lands = games.encode(starting_position(7)).lands;
  std::set<Key> seen;
  for (std::size_t next = 0; lands.size() < count; ++next) {
    ChildList children;
    games.plane().list_moves(lands[next], children);
    for (const ChildList::Land& land : children.lands()) {
      if (seen.emplace(children.key(land)).second) lands.emplace_back(children.key(land));
    }
  }
  return lands;
}

TEST_CASE("fixed point changes a guess little, and the cache and the registers change no bit") {
  Games games;
  plane::RegionTree tree;
  plane::Trace trace;
  plane::FixedTrace fixed_trace;
  plane::RowCache cache(16 << 10);
  const SharedModel model = shipped_model();
  const Network& network = *model->normal;
  const auto draft = network.draft();
  for (const Key& land : some_lands(games, 1500)) {
    tree.span(games.plane().graph_of(land));
    REQUIRE(tree.branches().front().lives == lives_of(land));
    const plane::Outputs exact = evaluate(tree, draft->weights, trace);
    const plane::Outputs fixed = evaluate(tree, network.fixed_weights(), fixed_trace, cache);
    for (std::size_t output = 0; output < plane::kOutputs; ++output)
      REQUIRE(std::abs(fixed[output] - exact[output]) < 0.25F);
    for (std::size_t lanes = 4; lanes <= plane::processor_lanes(); lanes *= 2) {
      plane::lanes_in_use = lanes;
      plane::RowCache empty(1 << 10);
      REQUIRE(evaluate(tree, draft->weights, trace) == exact);
      REQUIRE(evaluate(tree, network.fixed_weights(), fixed_trace, empty) == fixed);
    }
  }
}

TEST_CASE("the gradient is the slope of the loss, in every layer") {
  Games games;
  const Key land =
      games.encode(read_position("0*7.AB.1a1a.D|0*4.AB.C|0*3.C.D.E|0*5.1E")).lands.at(0);
  plane::RegionTree tree;
  tree.span(games.plane().graph_of(land));
  REQUIRE(tree.branches().back().parent > 0);
  REQUIRE(tree.branches()[1].in_cycles != 0);
  for (const Example& example :
       {Example{land, 2, Example::Kind::kLost, 3, 1U << 2},
        Example{land, 1, Example::Kind::kWon, 20, 0b1100},
        Example{land, 0, Example::Kind::kOpen, 22}, Example{land, 1, Example::Kind::kReply, 1}}) {
    // An open couple's loss takes its chance as given.
    const auto weights = std::make_unique<plane::Weights>(
        (example.kind == Example::Kind::kOpen ? test::model_without(test::Guesses::kOfNimbers)
                                              : shipped_model())
            ->normal->draft()
            ->weights);
    const auto gradient = std::make_unique<plane::Gradient>();
    plane::Trace trace;
    const auto loss = [&] { return loss_of(example, evaluate(tree, *weights, trace)); };
    const plane::Outputs slopes = loss().slopes;
    add_gradient(tree, plane::TransposedLayers(weights->layers), trace, slopes, *gradient);

    constexpr float kStep = 0.002F;
    double slope_squares = 0;
    double error_squares = 0;
    for (std::size_t row = 0; row < plane::Weights::kRows; ++row) {
      if (row < plane::kFeatures && !gradient->listed[row]) continue;
      for (std::size_t column = row % 16; column < plane::kWidth; column += 16) {
        float& weight = weights->rows()[row][column];
        if (example.kind == Example::Kind::kOpen && weight == 0) continue;
        const float kept = std::exchange(weight, weight + kStep);
        const float above = loss().value;
        weight = kept - kStep;
        const float slope = (above - loss().value) / (2 * kStep);
        weight = kept;
        slope_squares += std::pow(slope, 2);
        error_squares += std::pow(slope - gradient->slopes.rows()[row][column], 2);
      }
    }
    INFO(static_cast<int>(example.kind));
    CHECK(slope_squares > 0.1);
    // A step may cross the corner of a relu.
    CHECK(error_squares < slope_squares / 200);
  }
}

TEST_CASE("the slopes of a misere example are those of its loss") {
  const Key position =
      Games().encode(read_position("0*7.AB|0*4.AB+0*5+1"), Play::kMisere).lands.at(0);
  plane::RegionTree tree;
  const misere::Clues clues = misere::PositionReader(blank_model(), 1 << 20).read(position, tree);
  CHECK(tree.branches().size() == 3);
  CHECK(tree.branches().front().lives == lives_of(position) - 2);
  for (const Example& example : {Example{position, 0, Example::Kind::kLost, 3, 1},
                                 Example{position, 0, Example::Kind::kWon, 20, ~1U},
                                 Example{position, 0, Example::Kind::kReply, 1}}) {
    constexpr float kStep = 0.01F;
    const plane::Outputs slopes = loss_of(example, {}, clues).slopes;
    CHECK(slopes != plane::Outputs{});
    for (std::size_t output = 0; output < plane::kOutputs; ++output) {
      const auto loss_at = [&](float value) {
        plane::Outputs outputs{};
        outputs[output] = value;
        return loss_of(example, outputs, clues).value;
      };
      const float slope = (loss_at(kStep) - loss_at(-kStep)) / (2 * kStep);
      CHECK(slopes[output] == doctest::Approx(slope).epsilon(0.01));
    }
  }
}

TEST_CASE("a fit is kept if it carries over to lands that it has not seen, and else is not") {
  Games games;
  Trainer sensible(std::size_t{64} << 20, 1);
  Trainer misleading(std::size_t{64} << 20, 1);
  for (const Key& land : some_lands(games, 1500)) {
    const bool large = lives_of(land) > 14;
    sensible.add({land, kAnyHeap, Example::Kind::kReply, large ? 1.F : 0.F});
    const bool held_out = fingerprint_of(land).low % 16 == 0;
    misleading.add({land, kAnyHeap, Example::Kind::kReply, large != held_out ? 1.F : 0.F});
  }
  const auto weights = std::make_unique<plane::Weights>(blank_model()->normal->draft()->weights);
  const double blank_loss = sensible.held_out_loss(*weights);
  CHECK(sensible.improve(*weights, 4000));
  CHECK(sensible.held_out_loss(*weights) < 0.8 * blank_loss);
  CHECK_FALSE(misleading.improve(
      *std::make_unique<plane::Weights>(blank_model()->normal->draft()->weights), 4000));
  sensible.forget(Example::Kind::kReply);
  CHECK_FALSE(sensible.improve(*weights, 4000));
}

TEST_CASE("a pool keeps the latest word on each open couple, and the newest couples that fit") {
  ExamplePool pool(1000);
  const auto targets = [&] {
    std::vector<float> all;
    pool.for_each([&](const Example& example) { all.push_back(example.target); });
    return all;
  };
  pool.replace({"a", 0, Example::Kind::kOpen, 1});
  pool.replace({"a", 1, Example::Kind::kOpen, 2});
  pool.replace({"a", 0, Example::Kind::kOpen, 3});
  CHECK(targets() == std::vector<float>{3, 2});
  pool.withdraw({"a", 1, Example::Kind::kWon, 4});
  CHECK(targets() == std::vector<float>{3});
  for (Nimber heap = 0; heap < 20; ++heap) pool.replace({"b", heap, Example::Kind::kOpen, 5});
  pool.replace({"b", 19, Example::Kind::kOpen, 6});
  pool.replace({"a", 0, Example::Kind::kOpen, 7});
  CHECK(targets() == std::vector<float>{5, 5, 5, 5, 5, 6, 7});
}

}  // namespace
}  // namespace sprouts
