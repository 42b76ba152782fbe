// Leases: how many jobs each worker gets, how large they are, and when they are taken back.
#include <algorithm>
#include <cmath>
#include <utility>

#include "master/schedule/master.h"
#include "master/schedule/speculation.h"

namespace sprouts {
namespace {

// Jobs for each thread while a long list of small lands is being solved. They take microseconds,
// so only a deep queue hides the network's delay.
constexpr std::size_t kListDepth = 32;
// One thread learns, and can use the samples of about this many that search.
constexpr int kSampledThreads = 8;

}  // namespace

Actions Master::act(double now) {
  if (options_.timed) watch_leases(now);
  sharing_.adapt(counts_.expansions - std::exchange(adapted_expansions_, counts_.expansions),
                 now - std::exchange(adapted_at_, now), store_behind_);
  if (graph_) dispatch(now);
  // Updates go first, so that a job finds the facts that led to it, unless they are gathering.
  sharing_.flush(now, roster_, actions_);
  send_orders();
  return std::exchange(actions_, {});
}

void Master::watch_leases(double now) {
  for (std::size_t worker = 0; worker < roster_.size(); ++worker) {
    Member& member = roster_[worker];
    const bool owes = !member.leases.empty() || !member.caught_up();
    if (!owes) member.advanced_at = now;
    if (!member.active() || now - member.advanced_at <= options_.lease_seconds) continue;
    member.stalled = true;
    revoke_leases(member);
    actions_.warnings.push_back(options_.name_of(static_cast<int>(worker)) +
                                " has stalled; its jobs pass to the others until it recovers");
  }
}

void Master::revoke_leases(Member& member) {
  if (member.leases.empty()) return;
  for (const auto& [job, leaf] : member.leases) {
    graph_->release(*leaf, 0);
    holders_.erase(job);
    member.orders.cancelled.push_back(job);
  }
  member.leases.clear();
  member.consultations.clear();
}

// Must follow every update and choice, since the leases that they cancel point at freed nodes.
void Master::hear_graph() {
  ProofGraph::News news = std::exchange(graph_->news(), {});
  for (const std::uint64_t job : news.cancelled) {
    assert(holders_.contains(job));
    Member& member = roster_[holders_.extract(job).mapped()];
    member.end_lease(job);
    if (std::erase_if(member.orders.jobs, [&](const Job& j) { return j.id == job; }) == 0) {
      member.orders.cancelled.push_back(job);
    }
  }
  for (const Fact& fact : news.proved) {
    const FactView view{fact.land, fact.knowledge, fact.effort};
    learn(view);
    sharing_.keep(view, kAllWorkers);
  }
  if (!news.unseen.empty()) look_up({kAllWorkers, std::move(news.unseen)});
  counts_.expansions += news.expansions;
}

bool Master::alone() const {
  return roster_.size() == 1 && threads_ <= options_.settings.lone_threads;
}

double Master::thread_budget() const {
  const ScheduleSettings& settings = options_.settings;
  const double share = static_cast<double>(goal_expansions_) / threads_ / settings.rounds;
  return std::clamp(share, settings.least_budget, settings.most_budget);
}

int Master::width_of(const Member& member) const {
  if (graph_->goal().open_lands() > 1) return 1;
  if (alone()) return member.threads;
  const double width = options_.settings.job_spacing * threads_ / thread_budget();
  return static_cast<int>(std::clamp<long>(std::lround(width), 1, member.threads));
}

std::size_t Master::jobs_for(const Member& member) const {
  const auto threads = static_cast<std::size_t>(threads_);
  if (graph_->goal().open_lands() > kListDepth * threads) return kListDepth * member.threads;
  const double running = std::ceil(static_cast<double>(member.threads) / width_of(member));
  const bool spares = !member.outlasted && !alone();
  return static_cast<std::size_t>(running +
                                  (spares ? std::ceil(running * options_.settings.spare_jobs) : 0));
}

Job Master::job_for(const ProofNode& leaf, const Member& member) {
  const ScheduleSettings& settings = options_.settings;
  Job job{++latest_job_, leaf.couple, Job::kUnlimited, width_of(member)};
  if (alone()) {
    // A lone worker searches best uninterrupted. It comes back only if the goal has alternatives.
    const Goal& goal = graph_->goal();
    if (!goal.needs_all() && goal.options().size() > 1) {
      job.budget = std::max(static_cast<std::uint64_t>(settings.least_budget), leaf.work);
    }
    return job;
  }
  const double budget = thread_budget() * job.width;
  // In a full graph a leaf stays a leaf, and its jobs grow with the work that it has had.
  const double work = static_cast<double>(leaf.work);
  job.budget = static_cast<std::uint64_t>(std::max(budget, work));
  job.least = static_cast<std::uint64_t>(std::max(budget * settings.least_share, work / 4));
  job.limits = leaf.limits;
  job.least_to_split =
      static_cast<std::uint64_t>(std::max(settings.split_budget * job.width, work / 4));
  return job;
}

// It lasts no longer than other jobs, and has no more threads than it needs for that.
Job Master::consultation_for(const ProofNode& node, const Member& member) {
  const auto work = static_cast<float>(node.work);
  const double share = kQuestionShare * work;
  const int width =
      std::min(static_cast<int>(std::ceil(share / thread_budget())), width_of(member));
  return {.id = ++latest_job_,
          .couple = node.couple,
          .budget = static_cast<std::uint64_t>(std::min(share, thread_budget() * width)),
          .width = width,
          .consults_after = work};
}

void Master::assign(const Job& job, ProofNode& node, int worker, double now) {
  Member& member = roster_[worker];
  assert(job.consults() == (node.expansion != nullptr));
  graph_->lease(node, job.id);
  if (member.leases.empty()) member.advanced_at = now;
  member.leases.emplace(job.id, &node);
  if (job.consults()) member.consultations.insert(job.id);
  holders_.emplace(job.id, worker);
  member.orders.jobs.push_back(job);
}

void Master::dispatch(double now) {
  ProofGraph::Pace pace{0, !alone(), store_has_more_};
  for (const Member& member : roster_) pace.jobs += member.active() ? jobs_for(member) : 0;
  pace.jobs = std::max<std::size_t>(pace.jobs, 1);
  graph_->set_pace(pace);
  if (solved() || paused_) return;

  // A job at a time to each worker, so that the likeliest jobs start at once.
  for (std::size_t held = 0, takers = 1; takers > 0; ++held) {
    takers = 0;
    for (int worker = 0; worker < std::ssize(roster_); ++worker) {
      Member& member = roster_[worker];
      if (!member.active() || member.leaves() >= jobs_for(member)) continue;
      if (member.leaves() > held) {
        ++takers;
        continue;
      }
      const float most = member.leaves() == 0
                             ? Speculation::kNoWork
                             : static_cast<float>(options_.settings.most_speculation);
      ProofNode* leaf = graph_->choose(worker, most);
      hear_graph();
      if (leaf == nullptr) continue;
      ++takers;
      if (!leaf->settled()) assign(job_for(*leaf, member), *leaf, worker, now);
    }
  }
}

void Master::send_orders() {
  Thresholds thresholds = sharing_.thresholds();
  thresholds.look_up = store_has_more_;
  thresholds.look_up_doublings = backlog_.doublings();
  if (sampling_)
    thresholds.sample_spacing = 1 + static_cast<std::uint32_t>(threads_ / kSampledThreads);
  // One idle worker gains less from a split than the others lose by it.
  const bool short_of_leaves = std::ranges::count_if(roster_, [](const Member& m) {
                                 return m.active() && m.leaves() == 0;
                               }) > 1;
  for (int worker = 0; worker < std::ssize(roster_); ++worker) {
    Orders& orders = roster_[worker].orders;
    // To a worker with no job, a change in that is worth no message.
    thresholds.short_of_leaves =
        roster_[worker].leases.empty() ? orders.thresholds.short_of_leaves : short_of_leaves;
    const bool empty = orders.jobs.empty() && orders.cancelled.empty() && orders.request.id == 0;
    if (roster_[worker].incarnation == 0) continue;
    if (empty && (orders.thresholds == thresholds || roster_[worker].stalled)) continue;
    orders.thresholds = thresholds;
    actions_.mail.push_back({{worker}, share(std::exchange(orders, {}))});
    orders.thresholds = thresholds;
  }
}

}  // namespace sprouts
