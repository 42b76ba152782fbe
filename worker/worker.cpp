#include "worker/worker.h"

#include <algorithm>
#include <utility>

#include "common/host/work_guard.h"
#include "common/search/expansion.h"

namespace sprouts {
namespace {

constexpr std::size_t kFactsBetweenGrowths = 1024;
// This keeps a report small. No couple of a search that can end has so many.
constexpr std::size_t kMostBriefedChildren = 8192;
// So messages to the peers take a twentieth of a thread's time at most.
constexpr std::size_t kLeastFactsPerPeer = 4;
// Of the peers' facts that wait to be learned. The master bounds its own updates.
constexpr std::size_t kMostPeerBytes = std::size_t{4} << 20;
// Cheaper couples are of no interest to a watcher, and the master would not hear them end.
constexpr float kLeastTracedExpansions = 200;

// Close at first, so that a short search shows too, and then some ten a second for the worker.
std::uint64_t expansions_between_traces(std::uint64_t so_far, const WorkerOptions& options) {
  return std::min(so_far * static_cast<std::uint64_t>(options.workers) / 512,
                  std::uint64_t{2048} * static_cast<std::uint64_t>(options.threads));
}

// A look-up costs about as much as an expansion, and a couple has a hundred children.
std::uint64_t expansions_before_look_up(const Thresholds& thresholds) {
  return std::max<std::uint64_t>(2048, std::uint64_t{32} << thresholds.save)
         << thresholds.look_up_doublings;
}

SharedOutlines decode_outlines(std::span<const std::string> files) {
  auto outlines = std::make_shared<std::vector<Outline>>();
  for (const std::string& file : files) outlines->push_back(Outline::decode(file));
  return outlines;
}

std::shared_ptr<KeptGuesses> guesses_for(const WorkerOptions& options) {
  if (options.games) return nullptr;
  return std::make_shared<KeptGuesses>(SearchOptions::for_games(options.cache_bytes) *
                                       static_cast<std::size_t>(options.threads));
}

}  // namespace

Worker::Worker(const WorkerOptions& options)
    : options_(options),
      tables_(options.table_bytes),
      guesses_(guesses_for(options)),
      threads_(options.threads),
      reserve_(options.reserve_bytes) {
  report_.incarnation = options.incarnation;
}

SearchOptions Worker::search_options() const {
  const Lock lock(mutex_);
  return {.kind = options_.search,
          .seed = options_.seed,
          .shared = options_.threads > 1,
          .cache_bytes = options_.cache_bytes,
          .model = model_,
          .outlines = outlines_,
          .guesses = guesses_};
}

Hello Worker::hello() {
  return {options_.incarnation, options_.threads, tables_.facts().capacity(), {}};
}

void Worker::receive(const SharedMessage& message) {
  const Lock lock(mutex_);
  if (const auto* orders = std::get_if<Orders>(message.get())) obey(*orders);
  if (const auto* update = std::get_if<TableUpdate>(message.get())) {
    // At once, so that no thread starts a later job with the old one.
    if (!update->model.empty()) model_ = decode_model(update->model);
    if (update->steers) tables_.steering().set(update->steering);
    if (update->follows) outlines_ = decode_outlines(update->outlines);
    updates_.push_back(message);
  }
  if (const auto* peer = std::get_if<PeerFacts>(message.get())) {
    if (peer_bytes_ < kMostPeerBytes) {
      peer_bytes_ += peer->facts.bytes().size();
      updates_.push_back(message);
    } else {
      report_.counters.facts_dropped += peer->facts.size();
    }
  }
}

void Worker::obey(const Orders& orders) {
  thresholds_ = orders.thresholds;
  for (const std::uint64_t id : orders.cancelled) {
    const auto task = std::ranges::find(tasks_, id, [](const Task& t) { return t.job.id; });
    if (task == tasks_.end()) continue;
    if (!task->cancelled) report_.counters.cancelled_expansions += task->spent;
    task->over = true;
    task->cancelled = true;
    if (task->threads == 0) tasks_.erase(task);
  }
  for (const Job& job : orders.jobs) {
    if (job.id <= latest_job_) continue;
    latest_job_ = job.id;
    // A consultation steers the jobs to come, so it does not queue.
    tasks_.emplace(job.consults() ? tasks_.begin() : tasks_.end())->job = job;
  }
  if (orders.request.id > latest_request_) {
    latest_request_ = orders.request.id;
    request_ = orders.request;
  }
}

Worker::Step Worker::step(int index) {
  grow_tables();
  SearchThread& thread = threads_[index];
  Lock lock(mutex_);
  if (thread.task && must_leave(**thread.task)) return leave(thread, false, lock);
  if (!updates_.empty()) {
    const SharedMessage message = std::move(updates_.front());
    updates_.pop_front();
    lock.unlock();
    const auto* peer = std::get_if<PeerFacts>(message.get());
    return peer != nullptr ? learn(*peer) : learn(std::get<TableUpdate>(*message));
  }
  if (request_ &&
      std::ranges::none_of(tasks_, [](const Task& task) { return task.cancelled.load(); })) {
    const StateRequest request = std::move(*request_);
    request_.reset();
    lock.unlock();
    return answer(request);
  }
  if (thread.task) return search(thread, false, lock);
  thread.task = task_to_join();
  if (!thread.task) return {.idle = true};
  ++(*thread.task)->threads;
  ++report_.busy_threads;
  return search(thread, true, lock);
}

// Every thread comes here between slices, so the one that waits to grow is never starved.
void Worker::grow_tables() {
  {
    const std::shared_lock shared(growth_);
    if (!tables_.wants_to_grow()) return;
  }
  const std::unique_lock alone(growth_);
  tables_.grow();
}

// Returns how many items that was.
std::uint64_t Worker::add_to_tables(const FactBatch& facts, const FactBatch& hints,
                                    std::span<const Estimate> estimates) {
  std::shared_lock shared(growth_);
  std::uint64_t added = 0;
  const auto count = [&] {
    if (++added % kFactsBetweenGrowths != 0) return;
    shared.unlock();
    grow_tables();
    shared.lock();
  };
  for_each_prefetched(facts, tables_.facts(), [&](const FactView& fact, Fingerprint land) {
    tables_.facts().add(land, fact.knowledge, fact.effort);
    count();
  });
  for (const FactView hint : hints) {
    tables_.hint(hint.land, hint.knowledge.least());
    count();
  }
  for (const Estimate& estimate : estimates) {
    tables_.restore(estimate);
    count();
  }
  return added;
}

Worker::Step Worker::learn(const TableUpdate& update) {
  const Step step{.facts_learned = add_to_tables(update.facts, update.hints, update.estimates)};
  const Lock lock(mutex_);
  report_.update = std::max(report_.update, update.serial);
  news_ = true;
  return step;
}

Worker::Step Worker::learn(const PeerFacts& message) {
  const Step step{.facts_learned = add_to_tables(message.facts)};
  const Lock lock(mutex_);
  peer_bytes_ -= message.facts.bytes().size();
  return step;
}

Worker::Step Worker::answer(const StateRequest& request) {
  FactBatch answers;
  std::vector<Estimate> estimates;
  {
    const std::shared_lock shared(growth_);
    for (const Key& land : request.lands) {
      const Knowledge knowledge = tables_.facts().find(fingerprint_of(land));
      if (!knowledge.empty()) answers.add(FactView{land, knowledge});
    }
    if (request.estimates > 0) estimates = tables_.estimates(request.estimates);
  }
  const Lock lock(mutex_);
  report_.request = std::max(report_.request, request.id);
  report_.answers.append(answers);
  if (request.estimates > 0) report_.estimates = std::move(estimates);
  if (request.reserve > 0) report_.reserve.append(reserve_.take(request.reserve));
  news_ = true;
  return {.urgent = true};
}

// The oldest job that is short of threads; failing that, the one with the fewest.
std::optional<Worker::Tasks::iterator> Worker::task_to_join() {
  std::optional<Tasks::iterator> thinnest;
  for (auto task = tasks_.begin(); task != tasks_.end(); ++task) {
    if (task->over) continue;
    if (task->threads < task->job.width) return task;
    if (task->job.consults()) continue;
    if (!thinnest || task->threads < (*thinnest)->threads) thinnest = task;
  }
  return thinnest;
}

bool Worker::must_leave(const Task& task) const {
  if (task.over) return true;
  return task.threads > task.job.width && std::ranges::any_of(tasks_, [](const Task& other) {
           return !other.over && other.threads < other.job.width;
         });
}

Worker::Step Worker::search(SearchThread& thread, bool fresh, Lock& lock) {
  Task& task = **thread.task;
  const Thresholds thresholds = thresholds_;
  SharedModel model = model_;
  SharedOutlines outlines = outlines_;
  Effort wanted_effort = thresholds.relay > 0 ? 0 : thresholds.report;
  if (thresholds.keeps) wanted_effort = std::min(wanted_effort, reserve_.floor());
  const std::uint64_t slice = std::min(options_.slice, task.job.budget - task.spent);
  const std::uint64_t untraced = report_.expansions - traced_at_;
  const bool traces =
      untraced > 0 && untraced >= expansions_between_traces(report_.expansions, options_);
  if (traces) traced_at_ = report_.expansions;
  lock.unlock();

  if (!thread.searcher) {
    SearchOptions search = search_options();
    search.games = options_.games;
    thread.searcher = std::make_unique<Searcher>(tables_, search);
  }
  std::shared_lock shared(growth_);
  Searcher& searcher = *thread.searcher;
  searcher.games().set_model(std::move(model));
  searcher.games().set_outlines(std::move(outlines));
  searcher.set_report_threshold(wanted_effort);
  searcher.set_sample_spacing(thresholds.sample_spacing);
  bool solved = false;
  std::optional<Interrupted> interrupted;
  try {
    const WorkGuard guard(
        [&](std::size_t items) { return task.cancelled ? "cancelled" : interruption(items); });
    if (fresh && task.job.consults()) {
      searcher.start_consultation(task.job.couple, task.job.consults_after);
    } else if (fresh) {
      searcher.start(task.job.couple);
    }
    searcher.leave_settled_couples();
    solved = searcher.advance(slice);
  } catch (const Interrupted& cause) {
    interrupted = cause;
  }
  const std::vector<Fact> facts = searcher.take_facts();
  const bool forgetting = tables_.facts().size() > tables_.facts().capacity() / 4 * 3;
  std::vector<Key> wanted;
  if (!solved && thresholds.keeps && (thresholds.look_up || forgetting)) {
    wanted = searcher.take_wanted_lands(expansions_before_look_up(thresholds));
  }
  shared.unlock();
  const std::uint64_t spent =
      searcher.expansions() - std::exchange(thread.counted, searcher.expansions());

  lock.lock();
  if (traces)
    report_.traces.push_back({task.job.id, untraced, searcher.line(kLeastTracedExpansions)});
  for (const Fact& fact : facts) {
    if (fact.effort >= thresholds.report) report_.facts.add(fact);
    if (fact.effort < thresholds.relay) for_peers_.add(fact);
    if (thresholds.keeps && fact.effort < thresholds.save) reserve_.add(fact);
  }
  std::ranges::move(searcher.take_samples(), std::back_inserter(report_.samples));
  std::ranges::move(wanted, std::back_inserter(report_.wanted));
  report_.expansions += spent;
  report_.counters += searcher.take_counters();
  report_.numbers = searcher.numbers();
  news_ = true;
  task.spent += spent;
  if (task.cancelled) report_.counters.cancelled_expansions += spent;
  if (interrupted && !task.cancelled) {
    // The job ends without a result. The master is stopping the run, or will once it hears this.
    report_.stop_reason = interrupted->what();
    task.over = true;
    task.cancelled = true;
  }
  if (thresholds_.short_of_leaves && task.spent >= task.job.least_to_split)
    task.job.budget = std::min(task.job.budget, task.spent);
  task.over = task.over || solved || searcher.consulted() || task.spent >= task.job.budget ||
              (task.spent >= task.job.least && searcher.numbers().reach(task.job.limits));
  Step step = task.over ? leave(thread, solved, lock) : Step{};
  step.expansions += spent;
  return step;
}

// The last thread to leave a job that is over writes its result.
Worker::Step Worker::leave(SearchThread& thread, bool solved, Lock& lock) {
  const Tasks::iterator task = *std::exchange(thread.task, std::nullopt);
  Searcher& searcher = *thread.searcher;
  if (!solved) {
    // Whoever holds the tables shared never waits for the mutex, so this order is safe.
    const std::shared_lock shared(growth_);
    if (task->job.consults()) task->analogies = searcher.analogies();
    task->numbers = searcher.suspend();
  }
  task->knowledge = task->knowledge.merged(searcher.knowledge());
  assert(task->threads > 0 && report_.busy_threads > 0);
  --report_.busy_threads;
  news_ = true;
  if (--task->threads > 0 || !task->over) return {};
  const bool cancelled = task->cancelled;
  const Job job = std::move(task->job);
  JobResult result{job.id, task->spent, task->knowledge, task->numbers, false, {}, {}};
  result.analogies = std::move(task->analogies);
  tasks_.erase(task);
  if (cancelled) return {};

  result.outlasted = !job.consults() && result.expansions >= job.budget;
  Step step{.urgent = true};
  if (result.outlasted && !result.knowledge.settles(job.couple.heap)) {
    lock.unlock();
    describe_children(job.couple, searcher, result);
    lock.lock();
    step.expansions = 1;
    ++report_.expansions;
  }
  report_.results.push_back(std::move(result));
  news_ = true;
  return step;
}

// The master is about to expand this couple, and has none of the cheap facts or the numbers.
void Worker::describe_children(const Couple& couple, Searcher& searcher, JobResult& result) {
  const std::shared_lock shared(growth_);
  Expansion expansion;
  Briefing briefing;
  try {
    const WorkGuard guard([&](std::size_t items) { return interruption(items); });
    expansion.expand(searcher.games(), couple.land, fingerprint_of(couple.land), couple.heap,
                     tables_.facts(), {.briefing = {.written = &briefing}});
  } catch (const Interrupted&) {
    return;  // The master can do without.
  }
  result.knowledge = result.knowledge.merged(expansion.knowledge())
                         .merged(tables_.facts().find(fingerprint_of(couple.land)));
  if (result.knowledge.settles(couple.heap)) return;
  assert(!expansion.settled());  // So it has listed every child.
  const ChildList& children = expansion.children();
  if (children.children().size() <= kMostBriefedChildren) {
    briefing.children = children;
    result.briefing = std::move(briefing);
  }
  for (const ChildList::Land& land : children.lands()) {
    const Knowledge knowledge = tables_.facts().find(land.fingerprint);
    if (!knowledge.empty()) result.child_facts.add(FactView{children.key(land), knowledge});
  }
  for (const Option& option : expansion.options()) {
    if (const auto numbers = searcher.numbers_of(option.fingerprint, option.heap)) {
      result.child_estimates.push_back({couple_id(option.fingerprint, option.heap), *numbers, 0});
    }
  }
}

std::string Worker::interruption(std::size_t items) const {
  if (halted_) return "a worker has ended";
  return options_.process_bytes > 0 ? memory_cap_reason(options_.process_bytes, items) : "";
}

bool Worker::has_news() const {
  const Lock lock(mutex_);
  return news_;
}

bool Worker::occupied() const {
  const Lock lock(mutex_);
  return !tasks_.empty() || !updates_.empty() || request_;
}

FactBatch Worker::take_peer_facts(std::size_t peers) {
  const Lock lock(mutex_);
  return for_peers_.size() < kLeastFactsPerPeer * peers ? FactBatch{}
                                                        : std::exchange(for_peers_, {});
}

void Worker::count_sharing(std::size_t facts, std::size_t reached, std::size_t missed) {
  const Lock lock(mutex_);
  report_.counters.facts_sent += facts * reached;
  report_.counters.facts_dropped += facts * missed;
}

Report Worker::take_report() {
  const Lock lock(mutex_);
  Report next;
  next.incarnation = report_.incarnation;
  next.expansions = report_.expansions;
  tables_.count(report_.counters);
  next.counters = report_.counters;
  next.update = report_.update;
  next.busy_threads = report_.busy_threads;
  next.numbers = report_.numbers;
  news_ = false;
  return std::exchange(report_, std::move(next));
}

}  // namespace sprouts
