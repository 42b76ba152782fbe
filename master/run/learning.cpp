#include "master/run/learning.h"

#include <cmath>
#include <utility>

#include "common/base/clock.h"
#include "common/host/work_guard.h"
#include "master/run/stepping_stones.h"

namespace sprouts {
namespace {

// A round's work is counted in draws, which take about as long as expansions. A model that has
// learned much needs more that is new to improve, and a longer trial to show it.
constexpr std::uint64_t kLeastRound = 20'000;
constexpr std::uint64_t kMostRound = 4'000'000;
constexpr std::uint64_t kDrawsPerRound = 3;
// Learning takes these multiples of the search's own work: a blank model, and a settled one.
constexpr double kFirstShare = 8;
constexpr double kLastShare = 0.25;
// The share falls, and steps get shorter, once the model has learned from this many draws.
constexpr double kSettledDraws = 2e6;
constexpr double kLeastPace = 0.12;
// Each round in a row that fails doubles the wait for the next, up to this many times.
constexpr int kMostDoublings = 2;

std::uint64_t work_of_round(std::uint64_t draws) {
  return std::clamp(draws / kDrawsPerRound, kLeastRound, kMostRound);
}

double youth_of(std::uint64_t draws) {
  return 1 / (1 + static_cast<double>(draws) / kSettledDraws);
}

int spots_of(KeyView land) { return (lives_of(land) + 2) / 3; }

// In normal play only a start that is a multiple of three needs all smaller ones. Others are
// halved, so a search of 92 spots teaches nothing about 57.
int start_taught_by(const Key& land) {
  const int spots = spots_of(land);
  if (play_of(land) == Play::kMisere) return spots;
  const bool whole =
      spots % 3 == 0 && spots <= kMaxSpots &&
      Games(std::size_t{1} << 20).encode(starting_position(spots)).lands == std::vector{land};
  return whole ? spots : halved_start(spots);
}

}  // namespace

Learning::Learning(SharedModel model, const Teacher& teacher, const MemoryPlan& memory,
                   std::uint64_t seed, bool in_step)
    : model_(std::move(model)),
      memory_bytes_(memory.learning - MemoryPlan::kLeastLearningBytes / 2),
      seed_(seed),
      in_step_(in_step),
      teacher_(teacher),
      lesson_bytes_(memory.lessons) {
  assert(memory.learning >= MemoryPlan::kLeastLearningBytes);
}

void Learning::note_goal(std::span<const Key> lands) {
  for (const Key& land : lands) {
    turn_to(play_of(land));
    if (variant_of(land) != Variant::kSurface && spots_of(land) > largest_start_)
      largest_start_ = std::max(largest_start_, start_taught_by(land));
  }
}

void Learning::turn_to(Play play) {
  if (play == play_) return;
  ending_ = true;
  seconds_ = seconds();
  running_ = {};
  ending_ = false;
  play_ = play;
  learner_.reset();
  samples_.clear();
  sample_bytes_ = 0;
  largest_start_ = failures_ = 0;
}

void Learning::add(std::vector<Sample> samples) {
  for (Sample& sample : samples) {
    if (sample_bytes_ >= memory_bytes_ / 8) return;
    if (play_of(sample.land) != play_) continue;
    sample_bytes_ += 2 * sizeof(Sample) + sample.land.size();
    samples_.push_back(std::move(sample));
  }
}

std::uint64_t Learning::interval() const {
  const std::uint64_t draws = model_->draws(play_);
  return static_cast<std::uint64_t>(static_cast<double>(work_of_round(draws)) /
                                    std::lerp(kLastShare, kFirstShare, youth_of(draws)));
}

bool Learning::due(std::uint64_t expansions) const {
  return !running_.valid() && !samples_.empty() &&
         expansions - fitted_at_ >= interval() << failures_;
}

void Learning::end() {
  ending_ = true;
  if (running_.valid()) running_.wait();
  lessons_.reset();
  teacher_ = {};
}

SharedModel Learning::advance(std::uint64_t expansions,
                              const std::function<std::string()>& interruption) {
  if (running_.valid()) {
    const bool ready = running_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    return ready ? take(running_.get()) : nullptr;
  }
  if (!due(expansions)) return nullptr;
  fitted_at_ = expansions;
  fit_began_at_ = seconds_since_start();
  sample_bytes_ = 0;
  const std::uint64_t draws = model_->draws(play_);
  const std::uint64_t work = work_of_round(draws);
  const auto pace = static_cast<float>(std::max(kLeastPace, std::sqrt(youth_of(draws))));
  // An exercise is walked twice for its proof, and a trial may be made twice.
  const Learner::Round plan{largest_start_, work / 8, work / 8 * 5, work / 12, pace};
  if (in_step_) return take(fit(std::exchange(samples_, {}), plan, interruption));
  running_ = std::async(std::launch::async, [this, plan, samples = std::exchange(samples_, {})] {
    return fit(samples, plan, [this] { return ending_ ? "the run has ended" : ""; });
  });
  return nullptr;
}

void Learning::begin_learner() {
  learner_ = std::make_unique<Learner>(model_, play_, memory_bytes_ / 4 * 3, seed_,
                                       Learner::Trials::kWithSamples);
  if (teacher_.store != nullptr)
    lessons_ = std::make_unique<StoreLessons>(teacher_, *model_, play_, lesson_bytes_);
}

SharedModel Learning::fit(const std::vector<Sample>& samples, const Learner::Round& plan,
                          const std::function<std::string()>& interruption) {
  if (!learner_) begin_learner();
  bool improved = false;
  try {
    const WorkGuard guard([&](std::size_t) { return interruption(); });
    if (lessons_) lessons_->teach(*learner_, fitted_at_);
    for (const Sample& sample : samples) {
      learner_->study(sample);
      WorkGuard::note_work(200, 0);
    }
    learner_->practise(plan);
    improved = learner_->improve(plan).replaced;
  } catch (const Interrupted&) {
    // The search is stopping for the same reason.
  }
  return improved ? learner_->model() : nullptr;
}

SharedModel Learning::take(SharedModel better) {
  seconds_ += seconds_since_start() - fit_began_at_;
  failures_ = better ? 0 : std::min(failures_ + 1, kMostDoublings);
  if (better) model_ = better;
  return better;
}

double Learning::seconds() const {
  return seconds_ + (running_.valid() ? seconds_since_start() - fit_began_at_ : 0);
}

}  // namespace sprouts
