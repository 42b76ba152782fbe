#include "worker/proof_worker.h"

#include "common/base/clock.h"
#include "common/host/work_guard.h"
#include "common/proof/misere_line_writer.h"
#include "common/proof/normal_line_writer.h"

namespace sprouts {
namespace {

constexpr std::size_t kMostProofCacheBytes = std::size_t{64} << 20;
constexpr const char* kProofDropped = "the certificate was given up";

}  // namespace

ProofWorker::ProofWorker(SearchTables& tables, SearchOptions search, const WorkerOptions& options,
                         std::size_t memory_bytes, const ProofOrders& first, StoreLookUp look_up)
    : proof_(first.proof),
      misere_(first.misere),
      options_(options),
      search_(std::move(search)),
      look_up_(std::move(look_up)),
      tables_{tables, FactTable(memory_bytes / 2)} {
  search_.cache_bytes = std::min(memory_bytes / 4 / options.threads, kMostProofCacheBytes);
  search_.shared = options.threads > 1;
  if (!look_up_ && first.has_store) {
    look_up_ = [this](std::vector<Key> lands) { return ask_master(std::move(lands)); };
  }
  try {
    for (int thread = 0; thread < options.threads; ++thread) {
      threads_.emplace_back([this, thread] { work(thread); });
    }
  } catch (const std::system_error&) {
    end_threads();
    throw;
  }
}

ProofWorker::~ProofWorker() { end_threads(); }

void ProofWorker::end_threads() {
  {
    const std::scoped_lock lock(mutex_);
    ending_ = true;
  }
  for_threads_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void ProofWorker::receive(const ProofOrders& orders) {
  if (!orders.cited.empty() || !orders.stored.empty()) {
    ProofTables::Use use(tables_.growth);
    for (const FactView fact : orders.cited) {
      tables_.cited.add(fingerprint_of(fact.land), fact.knowledge, 1);
      tables_.search.learn(fact.owned());
      tables_.let_grow(use);
    }
    for (const FactView fact : orders.stored) {
      tables_.search.learn(fact.owned());
      tables_.let_grow(use);
    }
  }
  const std::scoped_lock lock(mutex_);
  jobs_.insert(jobs_.end(), orders.jobs.begin(), orders.jobs.end());
  answered_.insert(orders.answered.begin(), orders.answered.end());
  for_threads_.notify_all();
}

ProofReport ProofWorker::wait(double seconds) {
  std::unique_lock lock(mutex_);
  for_owner_.wait_for(lock, duration_of(seconds), [&] { return error_ || !report_.empty(); });
  if (error_) std::rethrow_exception(error_);
  report_.proof = proof_;
  return std::exchange(report_, {});
}

std::optional<ProofJob> ProofWorker::next_job() {
  std::unique_lock lock(mutex_);
  for_threads_.wait(lock, [&] { return ending_ || !jobs_.empty(); });
  if (ending_) return std::nullopt;
  ProofJob job = std::move(jobs_.front());
  jobs_.pop_front();
  return job;
}

// The answer's facts go straight to the tables.
std::vector<Fact> ProofWorker::ask_master(std::vector<Key> lands) {
  std::unique_lock lock(mutex_);
  const std::uint64_t id = ++look_ups_;
  report_.look_ups.push_back({id, std::move(lands)});
  for_owner_.notify_one();
  for_threads_.wait(lock, [&] { return ending_ || answered_.erase(id) > 0; });
  if (ending_) throw Interrupted(kProofDropped);
  return {};
}

void ProofWorker::work(int thread) {
  const WorkGuard guard([this](std::size_t items) -> std::string {
    if (ending_) return kProofDropped;
    return options_.process_bytes > 0 ? memory_cap_reason(options_.process_bytes, items) : "";
  });
  std::optional<ProofSearch> search;
  std::unique_ptr<LineWriter> writer;
  try {
    while (const std::optional<ProofJob> job = next_job()) {
      // Only now, since a small proof leaves most threads without work.
      if (!writer) {
        SearchOptions own = search_;
        own.seed += thread;
        search.emplace(tables_, own, look_up_);
        if (misere_) writer = std::make_unique<MisereLineWriter>(*search, own.cache_bytes);
        if (!misere_) writer = std::make_unique<NormalLineWriter>(*search, own.cache_bytes);
      }
      ProofResult result = writer->write(*job);
      const std::scoped_lock lock(mutex_);
      report_.results.push_back(std::move(result));
      for_owner_.notify_one();
    }
  } catch (const std::exception&) {
    if (search) search->leave_tables();
    const std::scoped_lock lock(mutex_);
    if (!error_) error_ = std::current_exception();
    for_owner_.notify_one();
  }
}

}  // namespace sprouts
