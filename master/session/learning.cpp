#include "master/session/learning.h"

#include <utility>

#include "common/base/clock.h"
#include "common/base/memory_plan.h"
#include "common/base/work_guard.h"
#include "master/session/stepping_stones.h"

namespace sprouts {
namespace {

// Expansions between two fits. A model that has learned much needs more that is new to improve.
constexpr std::uint64_t kLeastInterval = 2000;
constexpr std::uint64_t kMostInterval = 1'000'000;
constexpr std::uint64_t kDrawsPerInterval = 24;
// A draw takes about two thirds as long as an expansion.
constexpr std::uint64_t kExpansionsPerDraw = 6;
constexpr std::uint64_t kLeastDraws = 20'000;
// Each fit in a row that fails doubles the interval, up to this many times.
constexpr int kMostDoublings = 3;
// Full steps would shake a model that has learned from this many draws more than they teach it.
constexpr float kSettledDraws = 4e6F;
constexpr float kLeastPace = 0.07F;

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

Learning::Learning(SharedModel model, std::size_t memory_bytes, std::uint64_t seed, bool in_step)
    : model_(std::move(model)),
      memory_bytes_(memory_bytes - MemoryPlan::kLeastLearningBytes / 2),
      seed_(seed),
      in_step_(in_step) {
  assert(memory_bytes >= MemoryPlan::kLeastLearningBytes);
}

void Learning::draw_on(const Teacher& teacher, std::size_t memory_bytes) {
  teacher_ = teacher;
  lesson_bytes_ = memory_bytes;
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
  running_ = {};
  ending_ = false;
  play_ = play;
  learner_.reset();
  samples_.clear();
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
  return std::clamp(model_->draws(play_) / kDrawsPerInterval, kLeastInterval, kMostInterval);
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
  const std::uint64_t span = interval() << failures_;
  fitted_at_ = expansions;
  sample_bytes_ = 0;
  const std::uint64_t draws = kLeastDraws + span / kExpansionsPerDraw;
  const float pace =
      std::max(kLeastPace, 1 / (1 + static_cast<float>(model_->draws(play_)) / kSettledDraws));
  const Learner::Fit plan{draws, pace, largest_start_};
  if (in_step_) return take(fit(std::exchange(samples_, {}), plan, interruption));
  running_ = std::async(std::launch::async, [this, plan, samples = std::exchange(samples_, {})] {
    return fit(samples, plan, [this] { return ending_ ? "the run has ended" : ""; });
  });
  return nullptr;
}

void Learning::begin_learner() {
  learner_ = std::make_unique<Learner>(model_, play_, memory_bytes_ / 4 * 3, seed_);
  if (teacher_.store != nullptr)
    lessons_ = std::make_unique<StoreLessons>(teacher_, *model_, play_, lesson_bytes_);
}

Learning::Result Learning::fit(const std::vector<Sample>& samples, const Learner::Fit& plan,
                               const std::function<std::string()>& interruption) {
  const double began_at = seconds_since_start();
  if (!learner_) begin_learner();
  bool improved = false;
  try {
    const WorkGuard guard([&](std::size_t) { return interruption(); });
    if (lessons_) lessons_->teach(*learner_, fitted_at_);
    for (const Sample& sample : samples) {
      learner_->study(sample);
      learner_->rehearse_replies(sample);
      WorkGuard::note_work(200, 0);
    }
    improved = learner_->improve(plan);
  } catch (const Interrupted&) {
    // The search is stopping for the same reason.
  }
  return {improved ? learner_->model() : nullptr, seconds_since_start() - began_at};
}

SharedModel Learning::take(const Result& result) {
  seconds_ += result.seconds;
  failures_ = result.model ? 0 : std::min(failures_ + 1, kMostDoublings);
  if (result.model) model_ = result.model;
  return result.model;
}

}  // namespace sprouts
