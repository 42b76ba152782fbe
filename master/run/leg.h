// One invocation's work on one question: it runs the master's goals to their end or to a stop,
// keeps their checkpoints, and tells the user and `status` how it is going.
#pragma once

#include "master/run/effort_tree.h"
#include "master/run/meter.h"
#include "master/store/run_log.h"

namespace sprouts {

class Leg {
 public:
  // It shows in the store's run log, but only once it has to search.
  Leg(Engine& engine, RunTarget target);
  // Only a `recorded` one does.
  Leg(Engine& engine, std::string label, bool recorded);
  Leg(const Leg&) = delete;
  Leg& operator=(const Leg&) = delete;

  // Returns whether the goal was settled; either way the master still holds it. `lands` are those
  // that it mentions, and `name` is that of its checkpoint, or empty for none.
  bool pursue(Goal goal, std::span<const Key> lands, const std::string& name);
  // The goals between these two are about that stepping stone. The outcome is unknown after a stop.
  void begin_stone(std::string label);
  void end_stone(Outcome outcome);
  // Puts every fact in the store, then records the end. A stop has a `reason`.
  void finish(RunState state, const std::string& result, const std::string& reason = {});
  // Records a failure if the store still allows it.
  void fail(const std::string& cause) noexcept;

  // Whether it has searched with an outline.
  bool outlined() const { return outlined_; }
  Cost cost() const { return meter_.cost(); }

 private:
  std::optional<Checkpoint> load_checkpoint(const std::string& name);
  void save_checkpoint(const std::string& name);
  void restore_estimates(std::span<const Estimate> estimates);
  void search(const std::string& name);
  void report();
  std::string focus_text();
  void update_stone();
  LegProgress progress();

  Engine& engine_;
  RunTarget target_;
  std::string stone_;  // Empty for the target itself.
  std::optional<Meter> stone_meter_;
  std::vector<StoneProgress> stones_;  // Those that have needed a search.
  bool recorded_;
  bool outlined_ = false;
  const SharedModel model_;  // As it was when the leg began.
  const Meter meter_;
  std::shared_ptr<RunLog> log_;  // Used in the store's thread only.
  bool saved_ = false;           // Whether the present goal has a checkpoint.
  std::shared_ptr<bool> writing_ = std::make_shared<bool>(false);  // Whether one is under way.
  double logged_at_;
  EffortTree effort_;
  double effort_saved_at_ = 0;  // In the leg's seconds.
  Cost sampled_;
  double rate_ = 0;
  double busy_ = 1;
};

}  // namespace sprouts
