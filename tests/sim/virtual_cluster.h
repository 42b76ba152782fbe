// One launch of a cluster in virtual time: the real master and real workers, each with its own
// tables, on a modelled network. It is paced by the code that paces MPI ranks.
//
// With fixed costs it reads no clock, so a seed gives the same run every time.
#pragma once

#include <functional>
#include <map>
#include <queue>
#include <random>

#include "common/protocol/polling.h"
#include "master/schedule/master.h"
#include "worker/worker.h"

namespace sprouts::sim {

// In seconds.
struct Costs {
  double expansion = 5e-6;
  double learned_fact = 0.1e-6;
  double step = 0.3e-6;
  double message = 4e-6;  // To send or to receive, without the bytes.
  double byte = 0.5e-9;   // Likewise.
  double latency = 20e-6;
  double oversleep = 50e-6;  // What a nap takes beyond what was asked.
  double look_up = 10e-6;    // For each land. The store does one thing at a time.
  double master_turn = 20e-6;
  // Charges the master the CPU time that it really takes here, in place of master_turn.
  bool measure_master = false;

  // Threads of one worker slow each other by this share, and queue for their node's memory.
  double shared_table = 0;
  double memory_lines = 0;  // That an expansion reads or writes beyond its core's cache.
  double memory_latency = 130e-9;
  double memory_bandwidth = 200e9;  // Bytes a second.

  // While that many threads of its worker search. The memory is taken as a queue.
  double of_expansion(int threads) const {
    constexpr double kLineBytes = 64;
    constexpr double kMostLoad = 0.9;
    const double others = std::max(threads - 1, 0);
    const double load =
        std::min(others * memory_lines * kLineBytes / expansion / memory_bandwidth, kMostLoad);
    return expansion * (others > 0 ? 1 + shared_table : 1) +
           memory_lines * memory_latency * load / (1 - load);
  }

  double of_frame(std::string_view frame) const {
    return message + byte * static_cast<double>(frame.size());
  }
};

// The chances are for each message.
struct Faults {
  double delay = 0;
  double duplicate = 0;
  double stall = 0;    // The worker that sent it freezes, often for longer than a lease.
  double restart = 0;  // The worker that sent it loses everything and starts afresh.
};

// What outlives a launch.
struct VirtualStore {
  std::map<Key, Fact> facts;
  std::string checkpoint;

  void put(const FactBatch& batch);
  std::vector<Fact> look_up(std::span<const Key> lands) const;

  // If set, they give the seconds that the work takes, in place of Costs.
  std::function<double(const FactBatch&)> time_to_save;
  std::function<double(std::span<const Key>)> time_to_look_up;
};

struct ClusterSetup {
  MasterOptions master;
  WorkerOptions worker;
  Costs costs;
  Faults faults;
  std::uint64_t seed = 0;
};

struct Tally {
  double master_seconds = 0;
  double master_message_seconds = 0;  // The part of that which Costs assumes.
  double store_seconds = 0;
  double search_seconds = 0;  // Over all threads.
  std::uint64_t messages = 0;
  std::uint64_t peer_messages = 0;
  std::uint64_t duplicates = 0;
  std::uint64_t stalls = 0;
  std::uint64_t leases_lost = 0;
  std::uint64_t restarts = 0;
  std::uint64_t trace = 0;  // A digest of every message and its time.
};

using SharedFrame = std::shared_ptr<const std::string>;

// All that reaches the master in one turn. The same turns make another master do the same.
struct MasterTurn {
  double now = 0;
  std::vector<std::pair<int, SharedFrame>> frames;  // Each with its worker.
  std::vector<std::pair<LookUp, std::vector<Fact>>> answers;

  struct Reply {
    Actions actions;
    std::vector<SharedFrame> frames;  // Of its mail.
  };
  Reply play(Master& master) const;
};

class VirtualCluster {
 public:
  VirtualCluster(const ClusterSetup& setup, ModelledGames& games, VirtualStore& store);

  // Runs until `done`, which is asked after each turn of the master, or until that time.
  bool run(const std::function<bool()>& done, double until);

  // Sees each turn before the master plays it.
  std::function<void(const MasterTurn&)> on_turn;

  Master& master() { return master_; }
  Worker& worker(int index) { return *hosts_[index].worker; }
  double now() const { return now_; }
  const Tally& tally() const { return tally_; }

 private:
  struct Parcel {
    int worker;
    SharedMessage message;
    SharedFrame frame;
  };
  using Mailbox = std::multimap<double, Parcel>;  // By time of arrival.

  struct Host {
    std::unique_ptr<Worker> worker;
    std::uint64_t incarnation = 0;
    Mailbox mailbox;
    std::vector<int> peers;
    std::vector<int> sleepers;
    double inbound_at = 0;  // The latest arrival each way, which keeps each link in order.
    double outbound_at = 0;
    std::optional<WorkerPolling> polling;
    int polls = 0;  // Only the latest one that was scheduled counts.
    double frozen_until = 0;
    double debt = 0;  // Time spent on messages, which the next step pays.
  };

  enum class Kind : std::uint8_t { kMasterTurn, kPoll, kUrgentPoll, kStep };
  struct Event {
    double time;
    std::uint64_t order;
    Kind kind;
    int worker;
    int thread;  // For a poll: its number.

    bool operator>(const Event& other) const {
      return time != other.time ? time > other.time : order > other.order;
    }
  };

  void schedule(double time, Kind kind, int worker = 0, int thread = 0);
  bool chance(double probability);
  double spread(double seconds);
  void boot(int worker);
  void post(Mailbox& mailbox, double& link_at, double sent_at, const Parcel& parcel);
  void tell_master(int worker, const Message& message);
  void use_store(Actions& actions);
  void master_turn();
  void poll(int worker, bool urgent);
  void step(int worker, int thread);
  void report(int worker);
  void tell_peers(int worker);

  const ClusterSetup setup_;
  VirtualStore& store_;
  Master master_;
  std::vector<Host> hosts_;
  Mailbox mailbox_;
  std::multimap<double, LookUp> look_ups_;  // By when they are answered.
  std::priority_queue<Event, std::vector<Event>, std::greater<>> events_;
  std::mt19937_64 random_;
  std::uint64_t scheduled_ = 0;
  double now_ = 0;
  double store_free_at_ = 0;
  Tally tally_;
};

double thread_cpu_seconds();

}  // namespace sprouts::sim
