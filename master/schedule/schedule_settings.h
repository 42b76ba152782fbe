// The master's settings that trade one cost against another. None changes an answer. The values
// come from the scaling simulation, which takes any of them as an option.
#pragma once

#include "common/guide/search_constants.h"
#include "common/search/search_kind.h"

namespace sprouts {

struct ScheduleSettings {
  // A job's budget, for each of its threads, is the work so far divided by the threads and by
  // `rounds`, within these bounds. Jobs so grow with the search, and their number stays small.
  double rounds = 8;
  double least_budget = 500;
  double most_budget = 200'000;
  // After this share of its budget, a job ends if its leaf looks `patience` times worse than an
  // idle alternative, and its numbers have grown `least_growth` times.
  double least_share = 0.03;
  double patience = 2.5;
  double least_growth = 1.3;
  // While several workers have no job, leaves are expanded after this budget for each thread.
  double split_budget = 64;
  // The whole cluster finishes a job at most once in the time of this many expansions. While
  // budgets are too small for that, several threads share each job, which costs the master nothing.
  double job_spacing = 32;
  // A sole worker with this many threads or fewer gets the whole search as one job.
  double lone_threads = 32;
  // Jobs that wait at a worker, for each that runs, unless its latest job outlasted its
  // budget: then the best leaf is about to change, and a spare would be a poor one.
  double spare_jobs = 0.25;

  // The work on a couple of the graph after which a worker consults its analogues.
  double first_consultation = kDearCouple;

  // The odds that a child loses are taken as odds_scale * sqrt(appeal) * (win / lose)^odds_power.
  double odds_scale = 1;
  double odds_power = 1;
  // The cost, in the units of Speculation, of a job in a part that is new to the worker.
  double stranger_cost = 1.5;
  // Rather than a job that is less likely than this to be needed, threads share a running one.
  double most_speculation = 1e9;

  // Facts a second that the master takes in, and that it sends out over all workers. The
  // cheaper ones go from worker to worker.
  double facts_in = 1e5;
  double facts_out = 8e6;
  // Facts saved for each expansion, and a second.
  double saves_per_expansion = 1.0 / 64;
  double saves_per_second = 50'000;
};

// Alpha-beta never turns back from a wrong guess, so the graph must do that for it, at every size.
inline ScheduleSettings schedule_for(SearchKind search) {
  if (search == SearchKind::kDfpn) return {};
  return {.least_budget = 200, .most_budget = 200, .job_spacing = 8, .lone_threads = 0};
}

}  // namespace sprouts
