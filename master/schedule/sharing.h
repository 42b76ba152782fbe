// The flow of facts through the master: which are saved, and which go on to other workers.
// Workers tell their peers the cheaper ones themselves.
// Sharing is a favour, so a worker that is behind misses out; saving is a duty, and is never cut.
#pragma once

#include "master/schedule/actions.h"
#include "master/schedule/roster.h"
#include "master/schedule/schedule_settings.h"
#include "master/schedule/throttle.h"

namespace sprouts {

class Sharing {
 public:
  // Without `timed`, the thresholds follow the count of expansions alone.
  Sharing(const ScheduleSettings& settings, int workers, bool has_store, bool timed);

  // A fact from a worker's stream. One that is no news to the master still counts as load.
  void pass_on(const FactView& fact, int from, bool news);
  // A fact that is saved and shared whatever its effort.
  void keep(const FactView& fact, int from);
  void save(const FactView& fact);
  void share_later(const FactView& fact, int from);
  // Sends an update to one worker or to all, room or no room.
  void send_update(TableUpdate update, int worker, Roster& roster, Actions& actions);

  void adapt(std::uint64_t expansions, double seconds, bool store_behind);
  Thresholds thresholds() const;
  void flush(double now, Roster& roster, Actions& actions);
  const Counters& counters() const { return counters_; }

 private:
  void send(TableUpdate update, std::vector<int> workers, Roster& roster, Actions& actions);
  Effort save_threshold() const;
  Effort relay_threshold() const;

  struct Batch {
    FactBatch facts;
    int from = kAllWorkers;  // If they all came from one worker.
  };

  ScheduleSettings settings_;
  int workers_;
  bool has_store_;
  bool timed_;
  Throttle share_rate_{4, 12};
  Throttle save_cost_{6};
  Throttle save_rate_{1};
  std::uint64_t serial_ = 0;
  double shared_at_ = 0;
  std::vector<Batch> batches_;
  FactBatch to_save_;
  Counters counters_;
};

}  // namespace sprouts
