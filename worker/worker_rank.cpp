#include "worker/worker_rank.h"

#include <algorithm>
#include <array>

#include "common/base/clock.h"
#include "common/host/host.h"
#include "common/host/signals.h"
#include "common/protocol/codec.h"
#include "common/protocol/mpi_transport.h"
#include "common/protocol/peers.h"
#include "common/protocol/polling.h"
#include "worker/proof_worker.h"
#include "worker/worker_threads.h"

namespace sprouts {
namespace {

constexpr double kLendersNapSeconds = 0.05;
constexpr const char* kCannotPool =
    "the ranks of a host cannot share one table, since each is confined to its own cores or has a "
    "limit on its address space; it is quicker to start one rank with many threads there";

// What one rank has, for each of that many, less what the others take while they sleep.
Resources pooled(Resources each, int ranks) {
  const auto lenders = static_cast<std::uint64_t>(ranks - 1);
  const std::uint64_t lent =
      each.memory_bytes - std::min(each.memory_bytes, MemoryPlan::kIdleRankBytes);
  return {each.threads * ranks, each.memory_bytes + lenders * lent};
}

class WorkerRank {
 public:
  WorkerRank(MpiTransport& transport, const Log& log) : transport_(transport), log_(log) {}

  void run() {
    while (!released_) {
      try {
        listen();
        if (!released_) work();
      } catch (const Failure& failure) {
        fail(failure.code(), failure.what());
      } catch (const std::bad_alloc&) {
        fail(ExitCode::kInternal, "out of memory: give --memory a cap that its node can meet");
      } catch (const std::exception& error) {
        fail(ExitCode::kInternal, error.what());
      }
    }
    send(Notice::kExit);
  }

 private:
  void send(const Message& message) { transport_.send(std::array{0}, encode_message(message)); }

  // The master saves, reports the cause and ends the job.
  void fail(ExitCode code, const std::string& cause) {
    drop_workers();
    send(Fault{code, "rank " + std::to_string(transport_.rank()) + ": " + cause});
  }

  void listen() {
    const double now = clock_.read();
    for (std::size_t taken = 0; taken < kMostMessagesAtOnce; ++taken) {
      const std::optional<MpiTransport::Arrival> arrival = transport_.poll();
      if (!arrival) break;
      const SharedMessage message = share(decode_message(arrival->frame));
      if (const auto* peer = std::get_if<PeerFacts>(message.get())) {
        // A proof has the tables to itself.
        if (threads_ && !proof_ && peer->session == options_.incarnation)
          threads_->deliver(message);
        continue;
      }
      if (const auto* lender = std::get_if<Report>(message.get())) {
        stop_reason_ = lender->stop_reason;
        continue;
      }
      heard_at_ = now;
      if (const auto* notice = std::get_if<Notice>(message.get())) {
        if (*notice != Notice::kAlive) drop_workers();
        released_ = released_ || *notice == Notice::kExit;
        continue;
      }
      polling_.note_orders(now);
      if (const auto* setup = std::get_if<Setup>(message.get())) {
        start(*setup);
      } else if (const auto* orders = std::get_if<ProofOrders>(message.get())) {
        if (threads_) certify(*orders);
      } else if (threads_) {
        threads_->deliver(message);
      }
    }
    // The master has the same limit. It goes first, since it has something to save.
    if (now - heard_at_ > 1.5 * silence_seconds_ + 5) {
      log_.error("rank " + std::to_string(transport_.rank()) +
                 " no longer hears the master; ending the job. The same command goes on");
      MpiTransport::abort(static_cast<int>(ExitCode::kStopped));
    }
  }

  void drop_workers() {
    proof_.reset();
    threads_.reset();
  }

  void certify(const ProofOrders& orders) {
    if (proof_ && proof_->proof() != orders.proof) proof_.reset();
    if (orders.proof == 0) return;
    if (!proof_) {
      threads_->rest();
      proof_.emplace(threads_->worker().tables(), threads_->worker().search_options(), options_,
                     certificate_bytes_, orders);
    }
    proof_->receive(orders);
  }

  void start(const Setup& setup) {
    drop_workers();
    silence_seconds_ = setup.silence_seconds;
    const RankGroup& group = transport_.group();
    const std::vector<int> ranks = transport_.worker_ranks(setup.shared_table);
    const auto own = std::ranges::find(ranks, transport_.rank());
    lends_ = own == ranks.end();
    if (lends_) return;

    bind_to(own_cores_);
    Resources resources = choose_resources({setup.threads, setup.memory_bytes}, group.ranks,
                                           transport_.ranks_on_host());
    std::string warning = pinning_warning(setup.threads, group.ranks);
    if (setup.shared_table && group.can_pool) {
      resources = pooled(resources, group.ranks);
      bind_to(group.cores);
    } else if (setup.shared_table) {
      warning = kCannotPool;
    }
    const MemoryPlan plan(resources.memory_bytes, false, resources.threads, true);
    certificate_bytes_ = plan.certificate;
    options_ = worker_options(setup, resources.threads, plan);
    options_.process_bytes = plan.cap;
    options_.workers = static_cast<int>(ranks.size());
    peers_ = peers_of(static_cast<int>(own - ranks.begin()), options_.workers, resources.threads);
    for (int& peer : peers_) peer = ranks[peer];
    polling_ = WorkerPolling(options_.workers);
    threads_ = std::make_unique<WorkerThreads>(options_);
    cpu_before_ = cpu_seconds();
    Hello hello = threads_->worker().hello();
    hello.warning = warning;
    send(hello);
  }

  // A signal to this rank alone must stop the run too.
  void sleep_for_leader() {
    if (const std::string reason = process_stop_reason(); reason != stop_reason_) {
      stop_reason_ = reason;
      Report report;
      report.stop_reason = reason;
      transport_.send(std::array{transport_.group().leader}, encode_message(report));
    }
    std::this_thread::sleep_for(duration_of(kLendersNapSeconds));
  }

  void work() {
    if (lends_) return sleep_for_leader();
    const bool occupied = threads_ && threads_->worker().occupied();
    const double nap = polling_.nap(clock_.read(), occupied, transport_.in_transit());
    if (!threads_) {
      std::this_thread::sleep_for(duration_of(nap));
      return;
    }
    Worker& worker = threads_->worker();
    if (proof_) {
      if (ProofReport lines = proof_->wait(kNapSeconds); !lines.empty()) send(std::move(lines));
    }
    const bool urgent = !proof_ && threads_->wait(nap);
    if (polling_.reports(clock_.read(), urgent, worker.has_news())) tell_master(worker);
    tell_peers(worker);
  }

  void tell_master(Worker& worker) {
    Report report = worker.take_report();
    report.cpu_seconds = cpu_seconds() - cpu_before_;
    if (stop_reason_.empty()) stop_reason_ = process_stop_reason();
    if (!stop_reason_.empty()) report.stop_reason = "a worker " + stop_reason_;
    send(std::move(report));
  }

  void tell_peers(Worker& worker) {
    FactBatch facts = worker.take_peer_facts(peers_.size());
    const std::size_t count = facts.size();
    if (count == 0) return;
    const std::size_t reached =
        transport_.offer(peers_, encode_message(PeerFacts{options_.incarnation, std::move(facts)}));
    worker.count_sharing(count, reached, peers_.size() - reached);
  }

  MpiTransport& transport_;
  const Log& log_;
  const CoreSet own_cores_ = bound_core_set();
  bool lends_ = false;       // Its cores and its memory, to the leader of its group.
  std::string stop_reason_;  // Of this rank, or of one that lends to it.
  WorkerPolling polling_{1};
  std::vector<int> peers_;  // Their ranks.
  WorkerOptions options_;
  std::size_t certificate_bytes_ = 0;
  std::unique_ptr<WorkerThreads> threads_;
  std::optional<ProofWorker> proof_;  // It uses the tables of threads_.
  ActiveClock clock_;
  double silence_seconds_ = kDefaultSilenceSeconds;
  double heard_at_ = 0;
  double cpu_before_ = 0;
  bool released_ = false;
};

}  // namespace

void serve_master(MpiTransport& transport, const Log& log) { WorkerRank(transport, log).run(); }

}  // namespace sprouts
