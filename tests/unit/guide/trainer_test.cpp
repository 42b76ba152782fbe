#include "common/guide/model/trainer.h"

#include <doctest/doctest.h>

#include <cmath>
#include <set>
#include <utility>

#include "common/game/games.h"
#include "common/guide/model/accumulator.h"
#include "common/guide/model/guess_cache.h"
#include "common/guide/model/model.h"
#include "common/guide/model/outputs.h"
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
    const plane::Outputs exact = evaluate(tree, draft->weights, draft->memory.view(), trace);
    const plane::Outputs fixed =
        evaluate(tree, network.fixed_weights(), network.memory(), fixed_trace, cache);
    for (std::size_t output = 0; output < plane::kOutputs; ++output)
      REQUIRE(std::abs(fixed[output] - exact[output]) < 0.4F);
    for (std::size_t lanes = 4; lanes <= plane::processor_lanes(); lanes *= 2) {
      plane::lanes_in_use = lanes;
      plane::RowCache empty(1 << 10);
      REQUIRE(evaluate(tree, draft->weights, draft->memory.view(), trace) == exact);
      REQUIRE(evaluate(tree, network.fixed_weights(), network.memory(), fixed_trace, empty) ==
              fixed);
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
       {Example{land, 2, Example::Kind::kLost, 3, 1U << 2, 0.5F},
        Example{land, 9, Example::Kind::kWon, 20, 0b1100, 1},
        Example{land, 0, Example::Kind::kOpen, 22}, Example{land, 1, Example::Kind::kReply, 1}}) {
    // An open couple's loss takes its chance as given.
    const auto weights = std::make_unique<plane::Weights>(
        (example.kind == Example::Kind::kOpen ? test::model_without(test::Guesses::kOfNimbers)
                                              : shipped_model())
            ->normal->draft()
            ->weights);
    const auto gradient = std::make_unique<plane::Gradient>();
    plane::Trace trace;
    const auto loss = [&] { return loss_of(example, evaluate(tree, *weights, {}, trace)); };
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
  for (const Example& example : {Example{position, 0, Example::Kind::kLost, 3, 1, 0.5F},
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

TEST_CASE("a fit carries over to lands that it has not seen, and keeps its layers within 16 bits") {
  Games games;
  Trainer trainer(std::size_t{64} << 20, 1);
  std::vector<Example> unseen;
  for (const Key& land : some_lands(games, 1500)) {
    const Example example{land, kAnyHeap, Example::Kind::kReply, lives_of(land) > 14 ? 1.F : 0.F};
    fingerprint_of(land).low % 16 == 0 ? unseen.push_back(example) : trainer.add(example);
  }
  const auto network = blank_model()->normal->draft();
  const auto loss = [&] {
    float total = 0;
    for (const Example& example : unseen) total += trainer.loss_on(example, *network).value;
    return total;
  };
  const float blank_loss = loss();
  network->weights.layers.state[0][0] = 5;
  trainer.fit(*network, 12'000);
  CHECK(loss() < 0.8 * blank_loss);
  CHECK(network->weights.layers.state[0][0] < 1);
  CHECK(network->draws > 0);
}

TEST_CASE("costs that differ only by the table's warmth are both learned") {
  Games games;
  Trainer trainer(std::size_t{64} << 20, 1);
  const std::vector<Key> lands = some_lands(games, 300);
  for (const Key& land : lands) {
    trainer.add({land, 0, Example::Kind::kLost, 8, 0, 0});
    trainer.add({land, 0, Example::Kind::kLost, 2, 0, 1});
  }
  const auto network = blank_model()->normal->draft();
  for (int fit = 0; fit < 4; ++fit) trainer.fit(*network, 30'000);
  ModelledGames guesses(1 << 20, with_network(*blank_model(), Play::kNormal, *network));
  CHECK(guesses.difficulty(lands[9], 0, 0).lose > 8 * guesses.difficulty(lands[9], 0, 1).lose);
}

TEST_CASE("a slot of the memory goes to the name that recurs, and keeps it when the slots double") {
  constexpr std::uint64_t kCommon = 0x9000'0000'0000'0001;
  plane::BranchMemory memory{{{}}, {{}}};
  plane::Trace trace;
  trace.steps.emplace_back().input_slope.fill(-1);
  const auto optimizer = std::make_unique<Optimizer>();
  for (std::uint64_t rare = 2; rare < 401; ++rare) {
    trace.recalls = {{rare % 3 == 0 ? kCommon : rare, 0}};
    optimizer->step_memory(memory, trace, 1);
  }
  REQUIRE(memory.view().find(kCommon) != nullptr);
  const plane::MemoryRow<float> row = *memory.view().find(kCommon);
  CHECK(row[0] > 0.2);
  CHECK(memory.view().find(400) == nullptr);
  memory.double_slots();
  memory.double_slots();
  REQUIRE(memory.view().find(kCommon) != nullptr);
  CHECK(*memory.view().find(kCommon) == row);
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
