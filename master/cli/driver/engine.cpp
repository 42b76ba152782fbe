#include "master/cli/driver/engine.h"

#include <cmath>
#include <csignal>
#include <utility>

#include "common/protocol/mpi_transport.h"
#include "master/cli/driver/host.h"
#include "master/cli/driver/launch.h"
#include "master/cli/driver/log.h"
#include "master/cli/driver/signals.h"
#include "master/cli/driver/worker_threads.h"

namespace sprouts {
namespace {

// Records sent before the first job, and for each expansion after it. Sending that many takes
// about as long as the expansion, so a short search on a large store stays short.
constexpr std::uint64_t kFirstRecords = 250'000;
constexpr std::uint64_t kFirstRecordsOnResume = 3'000'000;
constexpr std::uint64_t kRecordsPerExpansion = 8;
constexpr double kWarmUpSeconds = 3;
constexpr double kGatherSeconds = 5;
constexpr std::size_t kMostErrands = 64;

std::uint64_t memory_cap(const RunOptions& options) {
  if (options.memory_bytes > 0) return options.memory_bytes;
  return default_memory(Launch::transport() != nullptr ? Launch::transport()->ranks_on_host() : 1);
}

}  // namespace

Engine::Engine(const RunOptions& options)
    : options_(options),
      remote_(Launch::transport() != nullptr),
      local_threads_(options.threads > 0 ? options.threads : default_threads(1)),
      lockstep_(!remote_ && local_threads_ == 1),
      memory_(memory_cap(options), true, remote_ ? 0 : local_threads_, remote_),
      games_(memory_.master_cache) {
  catch_stop_signals();
  if (!options_.time_limit_seconds) {
    if (const auto left = slurm_time_limit()) {
      options_.time_limit_seconds = seconds_since_start() + *left;
    }
  }

  static std::uint64_t sessions = 0;
  const Setup setup{++sessions,     options.threads, options.memory_bytes,
                    options.search, options.seed,    options.silence_seconds};
  if (remote_) {
    crew_ = make_remote_crew(*Launch::transport(), setup);
  } else {
    crew_ = make_local_crew(worker_options(setup, local_threads_, memory_));
    const std::string warning = pinning_warning(options.threads, 1);
    if (!warning.empty()) log_warning(warning);
  }

  MasterOptions master;
  master.workers = crew_->size();
  master.table_bytes = memory_.master_table;
  master.graph_bytes = memory_.graph;
  master.has_store = options.db.has_value();
  master.timed = !lockstep_;
  master.lease_seconds = remote_ ? std::min(master.lease_seconds, options.silence_seconds / 2)
                                 : std::numeric_limits<double>::infinity();
  master_ = std::make_unique<Master>(games_, master);
  // A worker may refuse its cap, and the store must not have been made by then.
  const auto absent = [](const Member& member) { return member.incarnation == 0; };
  while (std::ranges::any_of(master_->roster(), absent)) {
    turn();
    if (!stop_reason_.empty()) throw Failure(ExitCode::kStopped, stop_reason_);
  }

  if (!options.db) return;
  StoreOptions store;
  store.memory_bytes = memory_.store;
  store.warn = [](const std::string& message) { log_warning(message); };
  store_ = std::make_unique<Store>(*options.db, store);
  has_hints_ = store_->counts().hints > 0;
  store_thread_ = std::make_unique<StoreThread>(*store_, memory_.store_queue);
  warm_start_ = std::make_unique<WarmStart>(*store_, *store_thread_, *master_);
}

Engine::~Engine() = default;

void Engine::turn() {
  if (store_) {
    const bool streaming =
        warm_start_->advance(kRecordsPerExpansion * master_->counts().expansions);
    store_thread_->take_replies(lockstep_ && streaming);
    master_->set_store_state(warm_start_->has_more(), store_thread_->behind());
  }
  act();
  const std::vector<Incoming> mail = crew_->collect();
  const double now = vigil_.read();
  watch_workers(now);
  for (const Incoming& item : mail) master_->receive(item.worker, item.message, now);
}

void Engine::act() {
  Actions actions = master_->act(vigil_.read());
  for (const Envelope& envelope : actions.mail) crew_->send(envelope);
  for (const std::string& warning : actions.warnings) {
    if (warning != last_warning_) log_warning(warning);
    last_warning_ = warning;
  }
  if (!store_) return;
  store_thread_->save(actions.save);
  for (LookUp& request : actions.look_ups) {
    if (lockstep_ || store_thread_->errands() < kMostErrands) look_up(std::move(request));
  }
  if (!lockstep_ || actions.look_ups.empty()) return;
  store_thread_->take_replies(true);
  act();
}

void Engine::look_up(LookUp request) {
  store_thread_->post([this, request = std::move(request)]() -> StoreThread::Reply {
    std::vector<Hint> hints;
    if (has_hints_) hints = store_->look_up_hints(request.lands);
    return [this, worker = request.worker, facts = store_->look_up(request.lands), hints] {
      master_->recall(facts, worker);
      if (!hints.empty()) master_->teach(lesson_of({}, hints), worker);
    };
  });
}

void Engine::watch_workers(double now) {
  const double passed = now - std::exchange(turned_at_, now);
  for (std::size_t worker = 0; worker < master_->roster().size(); ++worker) {
    const Member& member = master_->roster()[worker];
    if (!member.stalled) busy_seconds_ += passed * member.busy_threads;
    if (remote_ && stop_reason_.empty() && now - member.heard_at > options_.silence_seconds) {
      stop_reason_ = "rank " + std::to_string(worker + 1) + " has been silent for " +
                     std::to_string(std::lround(options_.silence_seconds)) + " s";
    }
  }
}

void Engine::gather(const Inquiry& inquiry) {
  master_->set_paused(true);
  master_->inquire(inquiry);
  const double deadline = vigil_.read() + kGatherSeconds;
  while (!master_->inquiry_answered() && (!remote_ || vigil_.read() < deadline)) turn();
}

void Engine::flush() {
  act();
  if (store_) store_thread_->drain();
  crew_->rest();
}

void Engine::recall(std::span<const Key> lands) {
  if (!store_ || lands.empty()) return;
  master_->recall(store_->look_up(lands), kAllWorkers);
}

void Engine::warm_up(std::span<const Key> lands, bool resuming) {
  if (!store_) return;
  warm_start_->cover(lands);
  const double deadline = vigil_.read() + kWarmUpSeconds;
  while (warm_start_->advance(resuming ? kFirstRecordsOnResume : kFirstRecords) &&
         stop_reason().empty() && (lockstep_ || vigil_.read() < deadline)) {
    store_thread_->take_replies(true);
    // The next batch is read while the workers learn this one.
    if (!lockstep_) warm_start_->advance(resuming ? kFirstRecordsOnResume : kFirstRecords);
    turn();
  }
}

void Engine::close() {
  if (!store_) return;
  store_thread_->drain();
  store_thread_.reset();
  warm_start_.reset();
  const std::unique_ptr<Store> store = std::move(store_);
  store->sync();
}

const std::string& Engine::stop_reason() {
  if (!stop_reason_.empty()) return stop_reason_;
  if (const int number = stop_signal()) {
    stop_reason_ = std::string("got the signal ") +
                   (number == SIGUSR1 ? "USR1" : (number == SIGTERM ? "TERM" : "INT"));
  } else if (master_->signalled()) {
    stop_reason_ = "a worker got a signal";
  } else if (options_.time_limit_seconds && seconds_since_start() >= *options_.time_limit_seconds) {
    stop_reason_ = "reached the time limit";
  } else if (options_.expansion_limit > 0 &&
             master_->counts().expansions >= options_.expansion_limit) {
    stop_reason_ = "reached the expansion limit";
  }
  return stop_reason_;
}

int Engine::threads() const {
  int threads = 0;
  for (const Member& member : master_->roster()) threads += member.threads;
  return threads;
}

double Engine::total_cpu_seconds() const {
  double seconds = cpu_seconds();
  for (const Member& member : master_->roster()) seconds += member.cpu_seconds;
  return seconds;
}

}  // namespace sprouts
