// Tunes the constants of common/guide/search_constants.h, and prints them.
//
//   tune_constants [ROUNDS [MODEL]]
//
// Each round draws a new exercise, moves every constant up or down at random, and solves it
// with those and with the opposite moves. The constants then step towards the cheaper side: Spall's
// simultaneous perturbation, on logarithms. No exercise serves twice, so none is fitted to.

#include <cmath>
#include <iostream>

#include "master/training/bare_search.h"
#include "master/training/cost_aim.h"
#include "master/training/exercise_bank.h"
#include "master/training/paired_trial.h"

namespace sprouts {
namespace {

// For half of the exercises the tables hold the starts up to this, as in a campaign. For the others
// they are empty.
constexpr int kKnownStart = 32;
constexpr int kLastStart = 44;
constexpr std::uint64_t kMostExpansions = 24'000;
constexpr float kUsualExpansions = 4000;
constexpr std::size_t kTableBytes = std::size_t{4} << 30;
// A table that has seen many exercises leaves only trivial and hopeless ones.
constexpr int kDrawsPerWarmTable = 100;
constexpr int kRoundsPerReport = 200;
constexpr double kProbeStep = 0.3;
constexpr double kRate = 0.006;
// Towards the present values, or a constant that hardly matters would wander off.
constexpr double kPull = 0.0005;

using Logarithms = std::array<double, kConstantFields.size()>;

SearchConstants constants_at(const Logarithms& point, const Logarithms& offset, double scale) {
  SearchConstants constants;
  for (std::size_t field = 0; field < point.size(); ++field) {
    constants.*kConstantFields[field].second *=
        static_cast<float>(std::exp(point[field] + scale * offset[field]));
  }
  return constants;
}

void print(const SearchConstants& constants, std::ostream& out) {
  out.precision(2);
  for (const auto& [name, field] : kConstantFields) out << name << '=' << constants.*field << ' ';
  out << '\n';
}

void tune(int rounds, const SharedModel& model) {
  SearchOptions options{.games = std::make_shared<ModelledGames>(std::size_t{512} << 20, model)};
  ExerciseBank bank(Play::kNormal, 1);
  std::vector<Fact> known;
  BareSearch campaign(options);
  campaign.searcher().set_sample_spacing(1);
  campaign.solve_up_to(kKnownStart, UINT64_MAX, [&] {
    for (const Sample& sample : campaign.searcher().take_samples()) {
      known.push_back({sample.land, sample.knowledge});
      bank.note(sample);
    }
  });

  Dice dice(1);
  std::array<CostAim, 2> aims;
  Logarithms point{};
  Logarithms mean{};  // Of the second half's points, which evens out the noise.
  std::optional<PairedTrial> warm;
  for (int round = 0, drawn = 0; round < rounds; ++drawn) {
    if (drawn % kDrawsPerWarmTable == 0) {
      warm.emplace(kTableBytes);
      for (const Fact& fact : known) warm->tell(fact);
    }
    PairedTrial cold(kTableBytes);
    PairedTrial& trial = drawn % 2 == 0 ? *warm : cold;
    CostAim& aim = aims[drawn % 2];
    const auto exercise =
        bank.draw(*options.games, {kLastStart, aim.guess_for(kUsualExpansions), trial.warmth()});
    if (!exercise) continue;
    Logarithms offset;
    for (double& step : offset) step = dice.coin() ? kProbeStep : -kProbeStep;
    options.seed = dice.any();
    std::array sides{options, options};
    sides[0].constants = constants_at(point, offset, 1);
    sides[1].constants = constants_at(point, offset, -1);
    const auto [gain, expansions] = trial.compare(*exercise, sides, kMostExpansions);
    aim.note(kUsualExpansions, static_cast<float>(expansions) / 2);
    if (!gain) continue;
    ++round;
    for (std::size_t field = 0; field < point.size(); ++field) {
      point[field] += kRate * *gain * offset[field] / kProbeStep - kPull * point[field];
      if (2 * round > rounds) mean[field] += point[field] / std::ceil(rounds / 2.0);
    }
    if (round % kRoundsPerReport == 0) print(constants_at(point, {}, 0), std::cerr);
  }
  print(constants_at(mean, {}, 0), std::cout);
}

}  // namespace
}  // namespace sprouts

int main(int argc, char** argv) {
  try {
    sprouts::tune(argc > 1 ? std::stoi(argv[1]) : 3000,
                  sprouts::model_named(argc > 2 ? argv[2] : "shipped"));
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "tune_constants: " << error.what() << '\n';
    return 2;
  }
}
