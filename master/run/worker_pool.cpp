#include "master/run/worker_pool.h"

#include <algorithm>
#include <utility>

#include "common/base/clock.h"
#include "common/protocol/codec.h"
#include "common/protocol/mpi_transport.h"
#include "common/protocol/polling.h"
#include "worker/worker_threads.h"

namespace sprouts {
namespace {

class LoneThread final : public WorkerPool {
 public:
  explicit LoneThread(const WorkerOptions& options) : worker_(options) {}

  void send(const Envelope& envelope) override { worker_.receive(envelope.message); }

  std::vector<Incoming> collect(int /*threads*/) override {
    std::vector<Incoming> mail;
    if (!std::exchange(greeted_, true)) mail.push_back({0, worker_.hello()});
    worker_.step(0);
    mail.push_back({0, worker_.take_report()});
    return mail;
  }

  SearchTables* tables() override { return &worker_.tables(); }

 private:
  Worker worker_;
  bool greeted_ = false;
};

class LocalThreads final : public WorkerPool {
 public:
  explicit LocalThreads(const WorkerOptions& options) : threads_(options) {}

  void send(const Envelope& envelope) override {
    threads_.deliver(envelope.message);
    updating_ = updating_ || std::holds_alternative<TableUpdate>(*envelope.message);
  }

  std::vector<Incoming> collect(int /*threads*/) override {
    std::vector<Incoming> mail;
    if (!std::exchange(greeted_, true)) {
      mail.push_back({0, threads_.worker().hello()});
      return mail;
    }
    const bool searching = !std::exchange(updating_, false) && threads_.worker().occupied();
    threads_.wait(searching ? 0.01 : 0.0005);
    mail.push_back({0, threads_.worker().take_report()});
    return mail;
  }

  void rest() override { threads_.rest(); }
  SearchTables* tables() override { return &threads_.worker().tables(); }

 private:
  WorkerThreads threads_;
  bool greeted_ = false;
  bool updating_ = false;
};

// Every rank hears of a session, though only some search.
class RemoteRanks final : public WorkerPool {
 public:
  RemoteRanks(MpiTransport& transport, const Setup& setup)
      : transport_(transport), ranks_(transport.worker_ranks(setup.shared_table)) {
    transport_.send(transport.worker_ranks(false), encode_message(setup));
  }
  ~RemoteRanks() override { transport_.send(ranks_, farewell_); }

  int size() const override { return static_cast<int>(ranks_.size()); }

  void send(const Envelope& envelope) override {
    std::vector<int> ranks = envelope.workers;
    for (int& worker : ranks) worker = ranks_[worker];
    transport_.send(ranks, encode_message(*envelope.message));
  }

  std::vector<Incoming> collect(int threads) override {
    std::vector<Incoming> mail = drain();
    if (!mail.empty()) return mail;
    std::this_thread::sleep_for(duration_of(master_nap(threads, transport_.in_transit())));
    return drain();
  }

 private:
  std::vector<Incoming> drain() {
    std::vector<Incoming> mail;
    while (mail.size() < kMostMessagesAtOnce) {
      const std::optional<MpiTransport::Arrival> arrival = transport_.poll();
      if (!arrival) break;
      const auto worker = std::ranges::lower_bound(ranks_, arrival->rank);
      // Another rank can only be late with what it had to say in an earlier session.
      if (worker == ranks_.end() || *worker != arrival->rank) continue;
      mail.push_back({static_cast<int>(worker - ranks_.begin()), decode_message(arrival->frame)});
    }
    return mail;
  }

  MpiTransport& transport_;
  std::vector<int> ranks_;
  const std::string farewell_ = encode_message(Notice::kSessionEnd);
};

}  // namespace

std::unique_ptr<WorkerPool> make_local_pool(const WorkerOptions& options) {
  if (options.threads == 1) return std::make_unique<LoneThread>(options);
  return std::make_unique<LocalThreads>(options);
}

std::unique_ptr<WorkerPool> make_remote_pool(MpiTransport& transport, const Setup& setup) {
  return std::make_unique<RemoteRanks>(transport, setup);
}

}  // namespace sprouts
