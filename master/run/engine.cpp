#include "master/run/engine.h"

#include <cmath>
#include <utility>

#include "common/protocol/mpi_transport.h"
#include "master/run/launch.h"
#include "master/store/stored_model.h"
#include "worker/worker_threads.h"

namespace sprouts {
namespace {

// Records sent before the first job, and for each expansion after it. Sending that many takes
// about as long as the expansion, so a short search on a large store stays short.
constexpr std::uint64_t kFirstRecords = 250'000;
constexpr std::uint64_t kFirstRecordsOnResume = 3'000'000;
constexpr std::uint64_t kRecordsPerExpansion = 8;
constexpr double kWarmUpSeconds = 3;
constexpr double kGatherSeconds = 5;

constexpr double kProgressSeconds = 0.1;
constexpr const char* kCancelled = "cancelled";

FactBatch nimbers_among(const FactBatch& facts) {
  FactBatch nimbers;
  for (const FactView fact : facts) {
    if (fact.knowledge.exact()) nimbers.add(fact);
  }
  return nimbers;
}

Resources resources_for(const SessionOptions& options, const MpiTransport* transport) {
  // Under MPI this process is the master alone.
  if (transport != nullptr)
    return choose_resources({1, options.memory_bytes}, 1, transport->ranks_on_host());
  return choose_resources({options.threads, options.memory_bytes}, 1, 1);
}

}  // namespace

Engine::Engine(const SessionOptions& options)
    : options_(options),
      transport_(options.launch != nullptr ? options.launch->transport() : nullptr),
      resources_(resources_for(options, transport_)),
      lockstep_(!transport_ && resources_.threads == 1),
      memory_(resources_.memory_bytes, true, transport_ ? 0 : resources_.threads,
              transport_ != nullptr),
      model_(options.model.empty() ? shipped_model() : model_named(options.model)),
      outlines_(options.outlines, memory_.cap),
      games_(std::make_shared<ModelledGames>(
          lockstep_ ? memory_.master_cache + SearchOptions::for_games(memory_.thread_cache)
                    : memory_.master_cache)) {
  const Setup setup{transport_ ? options.launch->next_session() : 1,
                    options.threads,
                    options.memory_bytes,
                    options.search,
                    options.seed,
                    options.silence_seconds,
                    options.shared_table};
  if (transport_) {
    workers_ = make_remote_pool(*transport_, setup);
  } else {
    WorkerOptions worker = worker_options(setup, resources_.threads, memory_);
    if (options.owns_process) worker.process_bytes = memory_.cap;
    if (lockstep_) worker.games = games_;
    workers_ = make_local_pool(worker);
    const std::string warning = pinning_warning(options.threads, 1);
    if (!warning.empty()) log().warning(warning);
  }

  MasterOptions master;
  master.workers = workers_->size();
  master.table_bytes = memory_.master_table;
  master.graph_bytes = memory_.graph;
  master.has_store = options.db.has_value();
  master.timed = !lockstep_;
  master.lease_seconds = transport_ ? std::min(master.lease_seconds, options.silence_seconds / 2)
                                    : std::numeric_limits<double>::infinity();
  master.settings = schedule_for(options.search);
  if (transport_) master.name_of = [this](int worker) { return rank_of(worker); };
  master_ = std::make_unique<Master>(*games_, master);
  // A worker may refuse its cap, and the store must not have been made by then.
  const auto absent = [](const Member& member) { return member.incarnation == 0; };
  while (std::ranges::any_of(master_->roster(), absent)) {
    turn();
    if (!stop_reason_.empty()) throw Failure(ExitCode::kStopped, stop_reason_);
  }

  // A trained model learns too slowly to repay a short run (docs/performance.md).
  const bool learns = options.learning.value_or(model_->draws(Play::kNormal) == 0);
  if (options.db) open_store();
  if (model_ != shipped_model()) master_->set_model(model_);
  follow_outlines({});
  if (learns && memory_.learning > 0) {
    const Teacher teacher{.store = store(),
                          .has_old_facts = store_ && store_->counts().facts > 0,
                          .holds_model = options.model.empty() || own_store() != nullptr,
                          .keeps_model = own_store() != nullptr};
    learning_ = std::make_unique<Learning>(model_, teacher, memory_, options.seed, lockstep_);
    master_->ask_for_samples();
  }
}

void Engine::open_store() {
  StoreOptions store;
  store.memory_bytes = memory_.store;
  store.warn = [this](const std::string& message) { log().warning(message); };
  if (options_.store_use == StoreUse::kShare) {
    store.memory_bytes /= 2;
    deposit_ = std::make_unique<FactDeposit>(options_, store, memory_.store_queue);
  }
  if (options_.store_use != StoreUse::kOwn) store.access = StoreAccess::kRead;
  store_ = std::make_unique<Store>(*options_.db, store);
  if (own_store() != nullptr) move_model_to_file(*store_);
  if (options_.model.empty()) {
    model_ = model_of(*store_, log());
  } else if (own_store() != nullptr && options_.learning.value_or(true)) {
    model_ = descendant_of(model_, *store_, log());
  }
  has_hints_ = store_->counts().hints > 0;
  store_thread_ = std::make_unique<StoreThread>(*store_, memory_.store_queue);
  warm_start_ = std::make_unique<WarmStart>(*store_, *store_thread_, *master_);
}

Engine::~Engine() = default;

void Engine::turn() {
  if (store_) {
    const bool streaming = warm_start_->advance(kRecordsPerExpansion * master_->expansions());
    store_thread_->take_replies(lockstep_ && streaming);
    master_->set_store_state(warm_start_->has_more(), store_thread_->behind());
  }
  act();
  listen();
}

std::vector<Incoming> Engine::listen() {
  std::vector<Incoming> mail = workers_->collect(master_->threads());
  const double now = clock_.read();
  watch_workers(now);
  for (Incoming& item : mail) {
    auto* report = std::get_if<Report>(&item.message);
    if (report != nullptr && only_nimbers_) report->reserve = nimbers_among(report->reserve);
    master_->receive(item.worker, item.message, now);
  }
  return mail;
}

void Engine::act() {
  Actions actions = master_->act(clock_.read());
  for (const Envelope& envelope : actions.mail) workers_->send(envelope);
  for (const std::string& warning : actions.warnings) {
    if (warning != last_warning_) log().warning(warning);
    last_warning_ = warning;
  }
  if (learning_) learn(std::move(actions.samples));
  std::ranges::move(actions.traces, std::back_inserter(traces_));
  if (!store_) return;
  if (own_store() != nullptr) store_thread_->save(actions.save);
  if (deposit_) deposit_->add(actions.save, *store_thread_);
  for (LookUp& request : actions.look_ups) look_up(std::move(request));
  if (!lockstep_ || actions.look_ups.empty()) return;
  store_thread_->take_replies(true);
  act();
}

void Engine::learn(std::vector<Sample> samples) {
  learning_->add(std::move(samples));
  if (lockstep_ && store_ && learning_->due(master_->expansions())) store_thread_->drain();
  SharedModel better = learning_->advance(master_->expansions(), [this] { return interruption(); });
  if (!better) return;
  model_ = std::move(better);
  master_->set_model(model_);
  if (own_store() != nullptr)
    store_thread_->write([model = model_](Store& store) { put_model(store, *model); });
}

void Engine::look_up(LookUp request) {
  store_thread_->post([this, request = std::move(request)]() -> StoreThread::Reply {
    std::vector<Hint> hints;
    if (has_hints_) hints = store_->look_up_hints(request.lands);
    return [this, request, facts = store_->look_up(request.lands), hints] {
      master_->answer(request, facts);
      if (!hints.empty()) master_->send_update(table_update_of(hints), request.worker);
    };
  });
}

std::string Engine::rank_of(int worker) const {
  return "rank " + std::to_string(transport_->worker_ranks(options_.shared_table)[worker]);
}

void Engine::watch_workers(double now) {
  const double passed = now - std::exchange(turned_at_, now);
  for (std::size_t worker = 0; worker < master_->roster().size(); ++worker) {
    const Member& member = master_->roster()[worker];
    if (!member.stalled) busy_seconds_ += passed * member.busy_threads;
    if (transport_ && stop_reason_.empty() && now - member.heard_at > options_.silence_seconds) {
      stop_reason_ = silence_ = rank_of(static_cast<int>(worker)) + " has been silent for " +
                                std::to_string(std::lround(options_.silence_seconds)) + " s";
    }
  }
}

void Engine::gather(const StateRequest& request) {
  master_->set_paused(true);
  master_->request_state(request);
  const double deadline = clock_.read() + kGatherSeconds;
  while (!master_->state_received() && (!transport_ || clock_.read() < deadline)) turn();
}

void Engine::save_cheap_nimbers() {
  if (!store_) return;
  only_nimbers_ = true;
  gather({0, {}, 0, memory_.reserve_facts});
  only_nimbers_ = false;
}

void Engine::flush() {
  act();
  if (store_) store_thread_->drain();
  workers_->rest();
}

bool Engine::make_durable() {
  if (!store_) return false;
  if (deposit_) deposit_->save(*store_thread_);
  store_thread_->drain();
  store_->sync();
  return deposit_ ? !deposit_->has_dropped_facts() : own_store() != nullptr;
}

void Engine::recall(std::span<const Key> lands) {
  if (!store_ || lands.empty()) return;
  master_->recall(store_->look_up(lands), kAllWorkers);
}

void Engine::begin_generation() {
  if (own_store() != nullptr) store_thread_->write(&Store::begin_generation);
}

void Engine::warm_up(std::span<const Key> lands, bool resuming, Generation horizon) {
  if (learning_) learning_->note_goal(lands);
  if (!store_) return;
  if (horizon != warm_start_->horizon()) {
    store_thread_->drain();
    warm_start_ = std::make_unique<WarmStart>(*store_, *store_thread_, *master_, horizon);
  }
  warm_start_->cover(lands);
  const double deadline = clock_.read() + kWarmUpSeconds;
  const std::uint64_t records = resuming ? kFirstRecordsOnResume : kFirstRecords;
  while (warm_start_->advance(records) && stop_reason().empty() &&
         (lockstep_ || clock_.read() < deadline)) {
    store_thread_->take_replies(true);
    // The next batch is read while the workers learn this one.
    if (!lockstep_) warm_start_->advance(records);
    turn();
  }
}

void Engine::close() {
  if (!store_) return;
  if (learning_) learning_->end();
  if (deposit_) deposit_->save(*store_thread_);
  store_thread_->drain();
  store_thread_.reset();
  warm_start_.reset();
  const std::unique_ptr<Store> store = std::move(store_);
  store->sync();
}

std::string Engine::interruption() const {
  if (options_.stop_request) {
    if (std::string reason = options_.stop_request(); !reason.empty()) return reason;
  }
  if (!master_->stop_request().empty()) return master_->stop_request();
  if (!silence_.empty()) return silence_;
  if (options_.time_limit_seconds &&
      seconds_since_start() - started_at_ >= *options_.time_limit_seconds)
    return "reached the time limit";
  if (cancelled_) return kCancelled;
  return question_ends_at_ && seconds_since_start() >= *question_ends_at_ ? kEachLimitReason : "";
}

const std::string& Engine::stop_reason() {
  if (stop_reason_.empty()) stop_reason_ = interruption();
  if (stop_reason_.empty() && options_.expansion_limit > 0 &&
      master_->expansions() >= options_.expansion_limit)
    stop_reason_ = kExpansionLimitReason;
  return stop_reason_;
}

WorkGuard Engine::guard() {
  return WorkGuard([this](std::size_t items) {
    std::string reason = interruption();
    if (reason.empty() && options_.owns_process) reason = memory_cap_reason(memory_.cap, items);
    if (stop_reason_.empty()) stop_reason_ = reason;
    return reason;
  });
}

void Engine::limit_question(std::optional<double> seconds) {
  question_ends_at_ = seconds ? std::optional(seconds_since_start() + *seconds) : std::nullopt;
  if (stop_reason_ == kEachLimitReason) stop_reason_.clear();
}

void Engine::forget_cancellation() {
  cancelled_ = false;
  if (stop_reason_ == kCancelled) stop_reason_.clear();
  if (master_->stop_request() == kCancelled) master_->forget_stop_request();
}

bool Engine::progress_due() {
  if (!options_.progress || seconds_since_start() < progress_due_at_) return false;
  progress_due_at_ = seconds_since_start() + kProgressSeconds;
  return true;
}

std::uint64_t Engine::facts() const {
  return store_ ? store_->counts().facts : master_->facts().size();
}

double Engine::total_cpu_seconds() const {
  double seconds = cpu_seconds();
  for (const Member& member : master_->roster()) seconds += member.cpu_seconds;
  return seconds;
}

}  // namespace sprouts
