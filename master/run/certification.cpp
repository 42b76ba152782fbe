#include "master/run/certification.h"

#include <numeric>

#include "common/io/system_fault.h"
#include "master/certify/certify.h"
#include "master/certify/draft_status.h"
#include "worker/proof_worker.h"

namespace sprouts {
namespace {

ProofOrders first_orders(Engine& engine, Play play) {
  return {engine.next_proof(), play == Play::kMisere, engine.store() != nullptr};
}

class ProofThreads final : public ProofWorkers {
 public:
  ProofThreads(Engine& engine, Play play, Generation horizon)
      : threads_(engine.threads()),
        worker_(*engine.workers().tables(), search_for(engine), options_for(engine),
                engine.memory().certificate / 2, first_orders(engine, play),
                look_up_in(engine.store(), horizon)) {}

  std::vector<int> threads() const override { return {threads_}; }
  void send(std::vector<int> /*workers*/, ProofOrders orders) override { worker_.receive(orders); }
  std::vector<std::pair<int, ProofReport>> collect() override {
    std::vector<std::pair<int, ProofReport>> reports;
    reports.emplace_back(0, worker_.wait(0.005));
    return reports;
  }

 private:
  static SearchOptions search_for(Engine& engine) {
    return {.kind = engine.options().search,
            .seed = engine.options().seed,
            .model = engine.model(),
            .outlines = engine.master().outlines()};
  }
  static WorkerOptions options_for(const Engine& engine) {
    return {.threads = engine.threads(),
            .process_bytes = engine.options().owns_process ? engine.memory().cap : 0};
  }
  static StoreLookUp look_up_in(Store* store, Generation horizon) {
    if (store == nullptr) return {};
    return [=](const std::vector<Key>& lands) { return store->look_up(lands, horizon); };
  }

  int threads_;
  ProofWorker worker_;
};

class ProofRanks final : public ProofWorkers {
 public:
  ProofRanks(Engine& engine, Play play) : engine_(engine), all_(engine.workers().size()) {
    std::iota(all_.begin(), all_.end(), 0);
    ProofOrders first = first_orders(engine, play);
    proof_ = first.proof;
    post(all_, std::move(first));
  }
  ~ProofRanks() override { post(all_, {}); }

  std::vector<int> threads() const override {
    std::vector<int> threads;
    for (const Member& member : engine_.master().roster()) threads.push_back(member.threads);
    return threads;
  }
  void send(std::vector<int> workers, ProofOrders orders) override {
    orders.proof = proof_;
    post(std::move(workers), std::move(orders));
  }
  std::vector<std::pair<int, ProofReport>> collect() override {
    std::vector<std::pair<int, ProofReport>> reports;
    for (Incoming& item : engine_.listen()) {
      auto* report = std::get_if<ProofReport>(&item.message);
      if (report != nullptr && report->proof == proof_)
        reports.emplace_back(item.worker, std::move(*report));
    }
    return reports;
  }

 private:
  void post(std::vector<int> workers, ProofOrders orders) {
    engine_.workers().send({std::move(workers), share(std::move(orders))});
  }

  Engine& engine_;
  std::vector<int> all_;
  std::uint64_t proof_ = 0;
};

// In the store, whose lease keeps other writers out. Without one, it is temporary.
class DraftFolder {
 public:
  explicit DraftFolder(const Store* store) : temporary_(store == nullptr) {
    std::string name = temporary_ ? std::filesystem::temp_directory_path() / "sprouts-XXXXXX"
                                  : store->folder() / kDraftsFolder;
    if (temporary_ && mkdtemp(name.data()) == nullptr) throw system_fault("create " + name, errno);
    path_ = name;
  }
  DraftFolder(const DraftFolder&) = delete;
  DraftFolder& operator=(const DraftFolder&) = delete;
  ~DraftFolder() {
    std::error_code ignored;
    if (temporary_) std::filesystem::remove_all(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }

 private:
  bool temporary_;
  std::filesystem::path path_;
};

// The workers get the store's facts, and then no search or update runs until the engine turns.
std::unique_ptr<ProofWorkers> begin_proof(Engine& engine, const Position& position,
                                          const Question& question, CertifyOptions& options) {
  const WorkGuard guard = engine.guard();
  const Play play = question.play;
  const Sum sum = engine.games().encode(position, play);
  if (engine.store() != nullptr)
    options.horizon = engine.store()->horizon_of(sum, question.want_nimber);
  engine.warm_up(sum.lands, true, options.horizon);
  engine.gather({});
  engine.flush();
  if (engine.workers().tables() == nullptr) return std::make_unique<ProofRanks>(engine, play);
  return std::make_unique<ProofThreads>(engine, play, options.horizon);
}

}  // namespace

Certificate certify_answer(Engine& engine, const Position& position, const Question& question,
                           const Answer& answer, const CertificatePlace& place,
                           const std::vector<std::filesystem::path>& shared) {
  const std::string label = label_of(position, question.play);
  const bool wins = answer.outcome == Outcome::kWin;
  const double begun = seconds_since_start();
  const double cpu_before = engine.total_cpu_seconds();
  const DraftFolder work(engine.store());
  const bool local = engine.workers().tables() != nullptr;
  CertifyOptions options{.claim = label + (wins ? " win" : " loss"),
                         .shared = shared,
                         .work = work.path(),
                         .memory_bytes = engine.memory().certificate / (local ? 2 : 1),
                         .checkpoint_seconds = engine.options().checkpoint_seconds,
                         .store = engine.store(),
                         .log = engine.log()};
  if (question.want_nimber) options.claim = label + " nimber " + std::to_string(*answer.nimber);
  options.progress = [&](const CertifyProgress& now) {
    if (engine.progress_due()) {
      engine.options().progress({.label = label,
                                 .seconds = seconds_since_start() - begun,
                                 .certifying = true,
                                 .lines = now.lines,
                                 .expansions = now.expansions,
                                 .lives = now.lives,
                                 .waiting = now.waiting});
    }
    if (const std::string reason = engine.interruption(); !reason.empty())
      throw Interrupted(reason);
  };
  try {
    auto workers = begin_proof(engine, position, question, options);
    const CertificateSummary summary = write_certificate(place, options, *workers);
    workers.reset();
    Certificate result{answer,
                       options.claim,
                       summary.nimbers,
                       summary.lines,
                       summary.file.bytes,
                       summary.resumed_lines,
                       summary.shared_lines,
                       summary.expansions,
                       summary.file.sha256};
    result.writing.seconds = seconds_since_start() - begun;
    result.writing.core_seconds = result.writing.seconds * engine.threads();
    Cost& cost = result.answer.cost;
    cost.expansions += summary.expansions;
    cost.workers = std::max(cost.workers, summary.workers);
    cost.seconds += result.writing.seconds;
    cost.core_seconds += result.writing.core_seconds;
    cost.cpu_seconds += engine.total_cpu_seconds() - cpu_before;
    return result;
  } catch (const Interrupted& reason) {
    engine.forget_cancellation();
    throw Failure(ExitCode::kStopped, "stopped while certifying " + label + " (" + reason.what() +
                                          "); run the same command again");
  }
}

}  // namespace sprouts
