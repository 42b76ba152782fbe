#include "master/training/training.h"

#include <numeric>

#include "common/proof/local_prover.h"
#include "common/proof/staged_prover.h"
#include "master/store/store_reading.h"
#include "master/training/bare_search.h"
#include "master/training/learner.h"

namespace sprouts {
namespace {

struct Plan {
  int last;
  std::uint64_t limit;  // Of the expansions for the starts up to `last`.
  int last_exercise;    // The largest start that an exercise comes from.
  std::uint64_t exercise_expansions;
  std::uint64_t draws;
};

// Nimbers are like parities: a network finds their pattern in small lands, or not at all.
constexpr auto kRounds =
    std::to_array<Plan>({{5, 10'000, 6, 10'000, 10'000},
                         {7, 20'000, 8, 30'000, 40'000},
                         {9, 20'000, 10, 60'000, 400'000},
                         {13, 40'000, 13, 100'000, 600'000},
                         {17, 80'000, 18, 200'000, 1'000'000},
                         {21, 150'000, 24, 400'000, 1'500'000},
                         {26, 250'000, 30, 800'000, 2'500'000},
                         {32, 900'000, 36, 1'500'000, 4'000'000},
                         {38, 2'000'000, 40, 3'000'000, 7'000'000},
                         {39, 4'000'000, 44, 6'000'000, 12'000'000},
                         {44, 8'000'000, 44, 12'000'000, 24'000'000},
                         {44, 8'000'000, 44, 18'000'000, 36'000'000},
                         {kMaxSpots, UINT64_MAX, kMaxSpots, 24'000'000, 60'000'000}});
constexpr auto kMisereRounds =
    std::to_array<Plan>({{7, 20'000, 8, 30'000, 60'000},
                         {11, 40'000, 11, 100'000, 400'000},
                         {14, 150'000, 14, 300'000, 1'000'000},
                         {17, 600'000, 17, 800'000, 2'500'000},
                         {19, 3'000'000, 19, 1'200'000, 4'000'000},
                         {kMaxSpots, UINT64_MAX, kMaxSpots, 2'000'000, 8'000'000}});
// Smaller proofs are mostly chance.
int least_proof_start(Play play) { return play == Play::kNormal ? 21 : 12; }
constexpr std::uint64_t kPracticePerTrial = 6;
constexpr std::size_t kMostCacheBytes = std::size_t{512} << 20;

SearchOptions search_options(const TrainingOptions& options, std::uint64_t seed,
                             SharedModel model) {
  return {.seed = seed,
          .cache_bytes = std::min(options.memory_bytes / 16, kMostCacheBytes),
          .model = std::move(model)};
}

Learner learner_for(SharedModel model, const TrainingOptions& options, std::uint64_t seed) {
  return {
      std::move(model), options.play, options.memory_bytes / 2, seed, Learner::Trials::kFromNothing,
      options.withheld};
}

TrainingRound study_starts(const Plan& plan, BareSearch& search, Learner& learner) {
  search.searcher().set_sample_spacing(1);
  TrainingRound round;
  round.solved = search.solve_up_to(plan.last, plan.limit, [&] {
    for (const Sample& sample : search.searcher().take_samples()) learner.study(sample);
  });
  round.expansions = search.expansions();
  return round;
}

TrainingRound study_starts_and_proof(const Plan& plan, const TrainingOptions& options,
                                     std::uint64_t seed, Learner& learner) {
  const Play play = options.play;
  const std::size_t bytes = options.memory_bytes;
  BareSearch search(search_options(options, seed, learner.model()), bytes / 8, play);
  TrainingRound round = study_starts(plan, search, learner);
  if (round.solved < least_proof_start(play)) return round;
  std::vector<int> starts(round.solved - 1);
  std::iota(starts.begin(), starts.end(), 2);
  LocalProver prover(search.tables(), {.cache_bytes = bytes / 32, .model = learner.model()});
  const ProofSketch proof(prover, subject_of_starts(starts, play, learner.model()), bytes / 4);
  learner.lessons().study(proof);
  round.nimbers = proof.walk().nimbers();
  return round;
}

void practise_and_improve(const Plan& plan, float pace, Learner& learner, TrainingRound& round) {
  const Learner::Round work{plan.last_exercise, plan.exercise_expansions, plan.draws,
                            plan.exercise_expansions / kPracticePerTrial, pace};
  round.expansions += learner.practise(work);
  round.outcome = learner.improve(work);
}

// The smaller starts come from a search, since the store knows replies that would be very dear for
// those by themselves.
TrainingRound study_store(const Plan& plan, const Store& store, const std::vector<int>& starts,
                          const TrainingOptions& options, std::uint64_t seed, Learner& learner) {
  const Play play = options.play;
  const std::size_t bytes = options.memory_bytes;
  const SharedModel model = learner.model();
  BareSearch search(search_options(options, seed, model), bytes / 16, play);
  TrainingRound round = study_starts(plan, search, learner);
  const float warmth = warmth_of(store);
  SearchTables stored(bytes / 8);
  load_plane(store, play, stored, kLastGeneration,
             [&](const Fact& fact) { learner.study(fact, warmth); });
  const SearchOptions proving{.cache_bytes = bytes / 64, .model = model};
  LocalProver small(search.tables(), proving);
  LocalProver large(stored, proving);
  StagedProver prover(small, std::ranges::upper_bound(starts, round.solved) - starts.begin(),
                      large);
  const ProofSketch proof(prover, subject_of_starts(starts, play, model), bytes / 4);
  learner.lessons().study(proof);
  round.nimbers = proof.walk().nimbers();
  return round;
}

// The last of the starts that follow 2 without a gap. A store may lack the very smallest.
int end_of_run(std::span<const int> starts) {
  constexpr int kAlwaysCheap = 12;
  int last = starts.front();
  for (const int spots : starts) {
    if (spots > std::max(last + 1, kAlwaysCheap)) break;
    last = spots;
  }
  return last;
}

}  // namespace

void train_model(SharedModel model, const TrainingOptions& options) {
  const int from = std::min(model->largest_start(options.play), options.largest_start);
  std::uint64_t seed = 100 + 1000 * options.seed + options.rounds_done;
  Learner learner = learner_for(std::move(model), options, seed);
  using Plans = std::span<const Plan>;
  const Plans plans = options.play == Play::kNormal ? Plans(kRounds) : Plans(kMisereRounds);
  for (std::size_t index = options.rounds_done; index < plans.size(); ++index) {
    Plan plan = plans[index];
    const bool last = plan.last >= options.largest_start &&
                      (index + 1 == plans.size() || plans[index + 1].last > plan.last);
    plan.last = std::min(plan.last, options.largest_start);
    plan.last_exercise = std::min(plan.last_exercise, options.largest_start);
    if (plan.last_exercise < from) continue;
    TrainingRound round = study_starts_and_proof(plan, options, ++seed, learner);
    practise_and_improve(plan, 1, learner, round);
    round.number = static_cast<int>(index) + 1;
    round.last = last;
    options.after_round(round, *learner.model());
    if (last) return;
  }
}

void train_on_store(SharedModel model, const Store& store, const TrainingOptions& options) {
  // With full steps a model would forget what it had learned from examples that are gone.
  constexpr float kPace = 0.15F;
  constexpr std::uint64_t kMostScale = 1'000'000;
  constexpr std::uint64_t kFactsPerRound = 200'000;
  constexpr std::uint64_t kMostRounds = 4;
  const Play play = options.play;
  const std::vector<int> starts = solved_starts(store, play);
  assert(!starts.empty());
  const int last = end_of_run(starts);
  const std::uint64_t scale =
      std::min(store.counts().facts + store.counts().partial_facts, kMostScale);
  const Plan plan = play == Play::kMisere ? Plan{last, 4 * scale, last, 3 * scale, 8 * scale}
                                          : Plan{last, 4 * scale, last, 24 * scale, 20 * scale};
  const std::uint64_t seed = 100 + 1000 * options.seed + options.rounds_done;
  Learner learner = learner_for(std::move(model), options, seed);
  TrainingRound round = study_store(plan, store, starts, options, seed, learner);
  const auto rounds = static_cast<int>(std::min(1 + scale / kFactsPerRound, kMostRounds));
  for (round.number = std::min(options.rounds_done + 1, rounds);; ++round.number) {
    practise_and_improve(plan, kPace, learner, round);
    round.last = round.number == rounds;
    options.after_round(round, *learner.model());
    if (round.last) return;
    round.expansions = 0;
  }
}

}  // namespace sprouts
