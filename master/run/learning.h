// Learning beside a search: when to fit the model to the workers' samples, and for how long.
//
// Both are counted in expansions, so the share of the time is bounded and one thread repeats
// exactly. All methods are for the master's thread.
#pragma once

#include <atomic>
#include <future>

#include "common/host/memory_plan.h"
#include "master/training/store_lessons.h"

namespace sprouts {

class Learning {
 public:
  // `in_step` fits in the caller's thread. Otherwise a thread of its own does, beside the search.
  // Each fit may read the teacher's store, if it has one, until `end`.
  Learning(SharedModel model, const Teacher& teacher, const MemoryPlan& memory, std::uint64_t seed,
           bool in_step);
  Learning(const Learning&) = delete;
  Learning& operator=(const Learning&) = delete;
  ~Learning() { ending_ = true; }

  // Gives up a fit that is running.
  void end();

  // The search now works on these lands.
  void note_goal(std::span<const Key> lands);
  void add(std::vector<Sample> samples);
  // Returns a better model, when there is one. A fit in step is given up once `interruption` gives
  // a reason.
  SharedModel advance(std::uint64_t expansions, const std::function<std::string()>& interruption);

  // Whether the next `advance` begins a fit.
  bool due(std::uint64_t expansions) const;

  // Of all fits, and of one that is running.
  double seconds() const;

 private:
  void turn_to(Play play);
  void begin_learner();
  std::uint64_t interval() const;
  // Null if the new model is no better.
  SharedModel fit(const std::vector<Sample>& samples, const Learner::Round& plan,
                  const std::function<std::string()>& interruption);
  SharedModel take(SharedModel better);

  SharedModel model_;
  const std::size_t memory_bytes_;
  const std::uint64_t seed_;
  const bool in_step_;
  Teacher teacher_;
  const std::size_t lesson_bytes_;
  Play play_ = Play::kNormal;  // It learns one at a time.
  std::vector<Sample> samples_;
  std::size_t sample_bytes_ = 0;
  int largest_start_ = 0;
  std::uint64_t fitted_at_ = 0;
  int failures_ = 0;  // In a row.
  double seconds_ = 0;
  double fit_began_at_ = 0;

  // Only a fit uses these.
  std::unique_ptr<Learner> learner_;
  std::unique_ptr<StoreLessons> lessons_;

  std::atomic<bool> ending_ = false;
  std::future<SharedModel> running_;  // Last, since it waits for the fit.
};

}  // namespace sprouts
