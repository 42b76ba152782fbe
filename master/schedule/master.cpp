// What the master hears. What it then orders is in master_dispatch.cpp.
#include "master/schedule/master.h"

#include <algorithm>
#include <utility>

namespace sprouts {

Master::Master(ModelledGames& games, const MasterOptions& options)
    : games_(games),
      options_(options),
      facts_(options.table_bytes),
      roster_(options.workers),
      sharing_(options.settings, options.workers, options.has_store, options.timed),
      estimates_(options.workers) {}

void Master::receive(int worker, const Message& message, double now) {
  roster_[worker].heard_at = now;
  if (const auto* report = std::get_if<Report>(&message)) read(worker, *report, now);
  if (const auto* hello = std::get_if<Hello>(&message)) greet(worker, *hello);
  if (const auto* fault = std::get_if<Fault>(&message)) throw Failure(fault->code, fault->cause);
}

void Master::greet(int worker, const Hello& hello) {
  Member& member = roster_[worker];
  if (hello.incarnation <= member.incarnation) return;
  revoke_leases(member);
  threads_ += hello.threads - member.threads;
  Member fresh;
  fresh.incarnation = hello.incarnation;
  fresh.threads = hello.threads;
  fresh.fact_capacity = hello.fact_capacity;
  // Orders for the old one may yet reach the new.
  fresh.orders.cancelled = std::move(member.orders.cancelled);
  fresh.jobs = member.jobs;
  fresh.heard_at = member.heard_at;
  fresh.answered = latest_request_;
  member = std::move(fresh);
  if (model_) send_model(worker);
  if (!steering_.empty()) send_steering(worker);
  if (outlines_) send_outlines(worker);
  if (!hello.warning.empty()) actions_.warnings.push_back(hello.warning);
}

// Returns whether it was news.
bool Master::learn(const FactView& fact, Fingerprint land) {
  if (++additions_ % 256 == 0) facts_.grow_if_wanted();
  const bool news = facts_.add(land, fact.knowledge, fact.effort);
  if (graph_) graph_->notice(land, fact.knowledge);
  return news;
}

void Master::read(int worker, const Report& report, double now) {
  // A fact is a fact, even from a worker that has since been replaced.
  for_each_prefetched(report.facts, facts_, [&](const FactView& fact, Fingerprint land) {
    sharing_.pass_on(fact, worker, learn(fact, land));
  });
  actions_.samples.insert(actions_.samples.end(), report.samples.begin(), report.samples.end());
  for (const FactView fact : report.reserve) sharing_.save(fact);
  for (const FactView fact : report.answers) learn(fact);
  if (graph_ && !report.answers.empty()) graph_->review_goal();
  Member& member = roster_[worker];
  if (report.incarnation != member.incarnation) return;

  const bool learned = member.learned(report.update);
  const bool advanced = learned || report.expansions > member.expansions || !report.results.empty();
  if (advanced || (member.stalled && report.busy_threads == 0 && member.caught_up())) {
    member.advanced_at = now;
    member.stalled = false;
  }
  if (report.expansions >= member.expansions) {
    counts_.expansions += report.expansions - member.expansions;
    goal_expansions_ += report.expansions - member.expansions;
    member.expansions = report.expansions;
    counts_.counters -= std::exchange(member.counters, report.counters);
    counts_.counters += report.counters;
    member.busy_threads = report.busy_threads;
    running_numbers_ = report.numbers;
  }
  member.cpu_seconds = std::max(member.cpu_seconds, report.cpu_seconds);
  member.answered = std::max(member.answered, report.request);
  if (stop_request_.empty()) stop_request_ = report.stop_reason;
  if (!report.estimates.empty()) estimates_[worker] = report.estimates;
  if (!report.wanted.empty()) look_up({worker, report.wanted});
  for (const Trace& trace : report.traces) hear_trace(member, trace);
  for (const JobResult& result : report.results) finish_job(worker, result, now);
}

void Master::hear_trace(const Member& member, Trace trace) {
  const auto lease = member.leases.find(trace.job);
  if (lease == member.leases.end()) return;
  // The root alone has no parent, and is no couple.
  for (const ProofNode* node = lease->second->parents.front(); !node->parents.empty();
       node = node->parents.front()) {
    trace.line.insert(trace.line.begin(),
                      {node->couple, static_cast<std::uint32_t>(node->edges.size())});
  }
  actions_.traces.push_back(std::move(trace));
}

void Master::finish_job(int worker, const JobResult& result, double now) {
  Member& member = roster_[worker];
  const auto lease = member.leases.find(result.id);
  if (lease == member.leases.end()) return;
  ProofNode& leaf = *lease->second;
  assert(leaf.job == result.id && holders_.at(result.id) == worker);
  member.end_lease(result.id);
  holders_.erase(result.id);
  ++member.jobs;
  ++counts_.jobs;

  graph_->release(leaf, result.expansions);
  if (!result.knowledge.empty()) {
    const FactView fact{leaf.couple.land, result.knowledge, effort_of(leaf.work)};
    learn(fact);
    sharing_.keep(fact, worker);
  }
  if (leaf.expansion) {
    ++counts_.consultations;
    if (!leaf.settled()) ProofGraph::heed(leaf, result.analogies);
    return;
  }
  // This worker has the facts from below them.
  for (ProofNode* dear : graph_->due_to_consult(leaf))
    assign(consultation_for(*dear, member), *dear, worker, now);
  member.outlasted = result.outlasted && !leaf.settled();
  if (leaf.settled()) return;
  for (const FactView fact : result.child_facts) {
    // Whoever gets one of these children would otherwise derive its lands again.
    if (learn(fact)) sharing_.share_later(fact, worker);
  }
  ProofGraph::revise(leaf, worker, result.numbers);
  if (result.outlasted) graph_->deepen(leaf, result.child_estimates, result.briefing);
}

void Master::look_up(LookUp request) {
  if (backlog_.admit(request.lands.size())) {
    counts_.counters.look_ups += request.lands.size();
    actions_.look_ups.push_back(std::move(request));
    return;
  }
  if (counts_.counters.look_ups_dropped == 0) {
    actions_.warnings.emplace_back(
        "the store cannot keep up, so some look-ups are dropped and their facts found again; put "
        "--db on a faster disk, or give the master more --memory");
  }
  counts_.counters.look_ups_dropped += request.lands.size();
}

void Master::answer(const LookUp& request, std::span<const Fact> facts) {
  backlog_.note_answer(request.lands.size());
  recall(facts, request.worker);
}

void Master::recall(std::span<const Fact> facts, int worker) {
  TableUpdate update;
  for (const Fact& fact : facts) {
    learn({fact.land, fact.knowledge, fact.effort});
    update.facts.add(fact);
  }
  if (graph_ && !facts.empty()) graph_->review_goal();
  if (!update.facts.empty()) send_update(std::move(update), worker);
}

void Master::send_update(TableUpdate update, int worker) {
  sharing_.send_update(std::move(update), worker, roster_, actions_);
}

void Master::set_model(SharedModel model) {
  model_ = model;
  games_.set_model(std::move(model));
  send_model(kAllWorkers);
}

void Master::send_model(int worker) { send_update({.model = encode_model(*model_)}, worker); }

void Master::set_steering(std::vector<std::uint64_t> marks) {
  if (marks == steering_marks_) return;
  steering_marks_ = std::move(marks);
  steering_.set(steering_marks_);
  send_steering(kAllWorkers);
}

void Master::send_steering(int worker) {
  send_update({.steers = true, .steering = steering_marks_}, worker);
}

void Master::set_outlines(SharedOutlines outlines) {
  outlines_ = outlines;
  games_.set_outlines(std::move(outlines));
  send_outlines(kAllWorkers);
}

void Master::send_outlines(int worker) {
  TableUpdate update{.follows = true};
  for (const Outline& outline : each_of(outlines_)) update.outlines.emplace_back(outline.file());
  send_update(std::move(update), worker);
}

bool Master::has_room() const {
  return std::ranges::all_of(roster_, [](const Member& m) { return !m.active() || m.has_room(); });
}

void Master::set_store_state(bool has_more, bool behind) {
  store_has_more_ = has_more;
  store_behind_ = behind;
}

void Master::begin(Goal goal, const Checkpoint& checkpoint) {
  for (Member& member : roster_) revoke_leases(member);
  if (graph_) {
    hear_graph();
    counts_.nodes_made += graph_->nodes_made();
  }
  graph_ = std::make_unique<ProofGraph>(games_, facts_, std::move(goal), options_.settings,
                                        options_.graph_bytes);
  graph_->steer_by(steering_);
  graph_->restore(checkpoint);
  goal_expansions_ = checkpoint.expansions;
  estimates_.assign(roster_.size(), {});
}

void Master::set_paused(bool paused) {
  paused_ = paused;
  if (!paused) return;
  for (Member& member : roster_) revoke_leases(member);
}

bool Master::solved() {
  graph_->update();
  hear_graph();
  return graph_->goal().settled();
}

void Master::save(std::span<const Key> lands) {
  for (const Key& land : lands) {
    const Knowledge knowledge = facts_.find(fingerprint_of(land));
    if (!knowledge.empty()) sharing_.save({land, knowledge, 1});
  }
}

void Master::request_state(StateRequest request) {
  request.id = ++latest_request_;
  request.estimates /= roster_.size();
  request.reserve /= roster_.size();
  for (Member& member : roster_) member.orders.request = request;
}

bool Master::state_received() const {
  return std::ranges::all_of(
      roster_, [&](const Member& m) { return !m.active() || m.answered == latest_request_; });
}

Checkpoint Master::checkpoint() const {
  Checkpoint checkpoint;
  checkpoint.expansions = goal_expansions_;
  graph_->save(checkpoint);
  for (const std::vector<Estimate>& estimates : estimates_) {
    checkpoint.estimates.insert(checkpoint.estimates.end(), estimates.begin(), estimates.end());
  }
  return checkpoint;
}

ProofNumbers Master::root_numbers() const {
  // A lone worker keeps its one job, so the graph hears nothing until the end.
  return alone() && graph_->goal().options().size() == 1 ? running_numbers_
                                                         : graph_->root_numbers();
}

MasterCounts Master::counts() const {
  MasterCounts counts = counts_;
  counts.counters += sharing_.counters();
  if (graph_) counts.nodes_made += graph_->nodes_made();
  return counts;
}

}  // namespace sprouts
