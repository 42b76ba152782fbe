#include "master/training/learner.h"

#include <cmath>

#include "common/base/quick_math.h"
#include "common/proof/local_prover.h"
#include "master/training/bare_search.h"

namespace sprouts {
namespace {

// A longer episode would teach the costs of a table that knows more than most searches' do.
constexpr std::uint64_t kMostEpisodeExpansions = 300'000;
constexpr std::uint64_t kLeastEpisodes = 8;
constexpr std::uint64_t kBytesPerExpansion = 512;
// The exercises from a small start are soon all done.
constexpr int kMostIdleDraws = 50;

constexpr std::uint64_t kTrialProblems = 200;
constexpr std::uint64_t kLeastTrialExpansions = 5000;
constexpr float kLeastTrialCost = 20;
constexpr double kErrorsBeyondDoubt = 3;

constexpr std::size_t kLeastMemorySlots = 1024;
constexpr std::size_t kMostMemorySlots = 1 << 17;
constexpr std::uint64_t kDrawsPerMemorySlot = 128;
// With its part of the files of three models.
constexpr std::size_t kBytesPerMemorySlot = 256;

// A first misère network begins with what the normal one knows of regions.
std::unique_ptr<NetworkDraft> draft_of(const Model& model, Play play) {
  if (model.of(play)) return model.of(play)->draft();
  auto network = std::make_unique<NetworkDraft>();
  network->weights = model.normal->draft()->weights;
  network->weights.layers.output = {};
  return network;
}

}  // namespace

Learner::Learner(SharedModel model, Play play, std::size_t memory_bytes, std::uint64_t seed,
                 Trials trials, std::span<const Key> withheld)
    : play_(play),
      trials_(trials),
      work_bytes_(std::min(memory_bytes / 2, std::size_t{1} << 30)),
      model_(model),
      anchor_(std::move(model)),
      student_(draft_of(*model_, play)),
      dice_(seed),
      trainer_(memory_bytes - work_bytes_ / 4 * 7, dice_.any(),
               play == Play::kMisere ? model_ : nullptr),
      lessons_(trainer_, dice_.any(), withheld),
      bank_(play, dice_.any()),
      trial_(std::in_place, work_bytes_ / 2) {}

void Learner::study(const Sample& sample) {
  lessons_.study(sample);
  if (trials_ == Trials::kWithSamples)
    trial_->tell(
        {sample.land, sample.knowledge, effort_of(static_cast<std::uint64_t>(sample.expansions))});
  if (!lessons_.withholds(sample.land)) bank_.note(sample);
}

void Learner::study(const Fact& fact, float warmth) {
  const float expansions = std::ldexp(0.7F, fact.effort);
  if (fact.knowledge.exact() && expansions > 1)
    study(Sample{fact.land, fact.knowledge.least(), fact.knowledge, expansions, warmth});
}

SearchOptions Learner::options_with(const SharedModel& model) {
  return {.seed = dice_.any(),
          .cache_bytes = work_bytes_ / 8,
          .model = model,
          .games = std::make_shared<ModelledGames>(work_bytes_ / 4, model)};
}

// Exercises in one table, which begins empty. Returns their expansions.
std::uint64_t Learner::do_episode(const SearchOptions& options, int largest_start,
                                  std::uint64_t budget) {
  BareSearch search(options, work_bytes_ / 8, play_);
  Searcher& searcher = search.searcher();
  searcher.set_sample_spacing(1);
  ProofSubject subject{.play = play_, .model = options.model};
  std::vector<Sample> samples;
  for (int idle = 0; searcher.expansions() < budget / 2 && idle < kMostIdleDraws; ++idle) {
    const std::uint64_t began_at = searcher.expansions();
    const float cost = static_cast<float>(budget) / static_cast<float>(2 << dice_.below(5));
    const std::optional<Couple> exercise = bank_.draw(
        searcher.games(), {largest_start, exercise_aim_.guess_for(cost),
                           warmth_of(static_cast<float>(search.tables().facts().size()))});
    if (!exercise || lessons_.withholds(exercise->land)) continue;
    const bool solved = solve_within(searcher, *exercise, budget);
    exercise_aim_.note(cost, static_cast<float>(searcher.expansions() - began_at));
    if (solved) subject.couples.push_back(*exercise);
    for (Sample& sample : searcher.take_samples()) {
      // What is left open still has dear parts with a proof.
      if (!solved && sample.expansions * 16 > cost && sample.knowledge.is_not(sample.heap))
        subject.couples.push_back({sample.land, sample.heap});
      samples.push_back(std::move(sample));
    }
    if (searcher.expansions() > began_at) idle = 0;
  }
  for (const Sample& sample : samples) study(sample);
  samples = {};
  LocalProver prover(search.tables(), options);
  lessons_.study(ProofSketch(prover, subject, work_bytes_ / 2));
  return searcher.expansions();
}

std::uint64_t Learner::practise(const Round& round) {
  SearchOptions options = options_with(model_);
  const std::uint64_t budget = std::min({kMostEpisodeExpansions, work_bytes_ / kBytesPerExpansion,
                                         round.expansions / kLeastEpisodes});
  std::uint64_t spent = 0;
  for (std::uint64_t booked = 0; booked < round.expansions && budget > 1;) {
    options.seed = dice_.any();
    const std::uint64_t expansions = do_episode(options, round.largest_start, budget);
    spent += expansions;
    booked += std::max(expansions, budget / 2);
  }
  return spent;
}

Learner::Verdict Learner::try_against(const SharedModel& rival, const SharedModel& student,
                                      const Round& round) {
  std::array sides{options_with(rival), options_with(student)};
  const std::uint64_t budget = std::max(round.trial_expansions, kLeastTrialExpansions);
  const float cost = std::max(static_cast<float>(budget) / kTrialProblems / 4, kLeastTrialCost);
  double count = 0;
  double left_open = 0;
  double sum = 0;
  // As if one more problem were a doubling apart, so that a few alike ones do not look certain.
  double squares = 1;
  std::uint64_t spent = 0;
  int largest_start = round.largest_start;
  for (std::uint64_t drawn = 0; spent < budget && drawn < 8 * kTrialProblems; ++drawn) {
    if (trials_ == Trials::kFromNothing) trial_.emplace(work_bytes_ / 2);
    // A side is favoured by the problems that it thinks cheap, so they take turns to choose.
    const std::optional<Couple> problem = bank_.draw(
        *sides[drawn % 2].games, {largest_start, trial_aim_.guess_for(cost), trial_->warmth()});
    if (!problem) continue;
    const auto [bits, expansions] = trial_->compare(*problem, sides, std::llround(8 * cost));
    spent += expansions;
    trial_aim_.note(cost, static_cast<float>(expansions) / 2);
    // A young model cannot yet tell which lands are cheap.
    if (!bits && static_cast<float>(expansions) >= 16 * cost && ++left_open > count)
      largest_start -= largest_start / 3;
    if (!bits) continue;
    count += 1;
    sum += *bits;
    squares += *bits * *bits;
  }
  if (count == 0) return {0, 1};
  return {sum / count, std::sqrt(squares - sum * sum / count) / count};
}

void Learner::widen_memory(std::uint64_t draws) {
  plane::BranchMemory& memory = student_->memory;
  const std::size_t wanted = std::min({kMostMemorySlots, work_bytes_ / 4 / kBytesPerMemorySlot,
                                       static_cast<std::size_t>(draws / kDrawsPerMemorySlot)});
  if (memory.tags.empty() && wanted >= kLeastMemorySlots) {
    memory.tags.resize(kLeastMemorySlots);
    memory.rows.resize(kLeastMemorySlots);
  }
  while (!memory.tags.empty() && 2 * memory.tags.size() <= wanted) memory.double_slots();
}

FitOutcome Learner::improve(const Round& round) {
  widen_memory(student_->draws + round.draws);
  FitOutcome outcome{trainer_.fit(*student_, round.draws, round.pace)};
  student_->largest_start = std::max(student_->largest_start, round.largest_start);
  const SharedModel student = with_network(*model_, play_, *student_);
  Verdict verdict = try_against(model_, student, round);
  outcome.cost = std::exp2(verdict.bits);
  if (verdict.bits < 0 && anchor_ != model_) verdict = try_against(anchor_, student, round);
  outcome.replaced = verdict.bits < 0;
  if (outcome.replaced) model_ = student;
  if (verdict.bits < -kErrorsBeyondDoubt * verdict.error) anchor_ = student;
  return outcome;
}

}  // namespace sprouts
