#include "master/training/learner.h"

#include <doctest/doctest.h>

#include <set>

#include "common/proof/local_prover.h"
#include "master/training/bare_search.h"

namespace sprouts {
namespace {

constexpr std::size_t kLearnerBytes = std::size_t{128} << 20;
constexpr auto kTrials = Learner::Trials::kFromNothing;

std::vector<Sample> samples_up_to(int spots) {
  BareSearch search({.model = blank_model()}, kLearnerBytes);
  search.searcher().set_sample_spacing(1);
  search.solve_up_to(spots, UINT64_MAX);
  return search.searcher().take_samples();
}

TEST_CASE("a student replaces the model if its searches are cheaper, whatever its loss") {
  const Learner::Round round{.largest_start = 10, .draws = 30'000, .trial_expansions = 8000};
  Learner honest(blank_model(), Play::kNormal, kLearnerBytes, 1, kTrials);
  Learner misled(shipped_model(), Play::kNormal, kLearnerBytes, 1, kTrials);
  for (Sample sample : samples_up_to(8)) {
    honest.study(sample);
    // It is easy to learn that each couple loses, and false.
    sample.knowledge = Knowledge::exactly(sample.heap = 0);
    misled.lessons().study(sample);
  }
  const FitOutcome good = honest.improve(round);
  CHECK(good.cost < 1);
  CHECK(honest.model()->draws(Play::kNormal) > 0);

  const FitOutcome bad = misled.improve(round);
  CHECK(bad.loss < good.loss);
  CHECK(bad.cost > 1);
  CHECK(!bad.replaced);
  CHECK(misled.model() == shipped_model());
}

TEST_CASE("nothing is learned from a land that is withheld") {
  const Sample sample = samples_up_to(3).back();
  for (const bool withholds : {false, true}) {
    Learner learner(blank_model(), Play::kNormal, kLearnerBytes, 1, kTrials,
                    std::span(&sample.land, withholds ? 1 : 0));
    for (int copy = 0; copy < 20; ++copy) learner.study(sample);
    CHECK((learner.improve({.largest_start = 3, .draws = 1}).loss == 0) == withholds);
  }
}

TEST_CASE("exercises differ, stay within their start's lives, and vary the lands that were dear") {
  for (const Play play : {Play::kNormal, Play::kMisere}) {
    ModelledGames games(std::size_t{8} << 20, blank_model());
    ExerciseBank bank(play, 1);
    // No walk of six moves leads to this boundary.
    bank.note({games.encode(read_position("0*3.2222222222"), play).lands.at(0), 0, {}, 1e6});
    std::set<Key> lands;
    int variations = 0;
    for (int draw = 0; draw < 200; ++draw) {
      const std::optional<Couple> exercise = bank.draw(games, {.largest_start = 12, .cost = 100});
      if (!exercise) continue;
      REQUIRE(lives_of(exercise->land) <= 36);
      REQUIRE((play == Play::kNormal || exercise->heap == 0));
      lands.insert(exercise->land);
      variations += games.text_of({{exercise->land}}).find("2222222222") != std::string::npos;
    }
    CHECK(lands.size() > 50);
    CHECK(variations > 10);
  }
}

TEST_CASE("a proof's lines are shared out among the nimbers that use them") {
  SearchTables tables(kLearnerBytes);
  LocalProver prover(tables, {});
  const Key land = Games().encode(starting_position(8)).lands.at(0);
  const ProofSketch proof(prover, {.couples = {{land, kAnyHeap}}}, kLearnerBytes);
  REQUIRE(proof.losses().back().land == land);
  const auto lines = static_cast<float>(proof.walk().lines());
  CHECK(proof.losses().back().lines > lines / 3);
  CHECK(proof.losses().back().lines < lines * 1.5F);
}

}  // namespace
}  // namespace sprouts
