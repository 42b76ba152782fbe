#include "tests/sim/virtual_cluster.h"

#include <bit>
#include <ctime>
#include <utility>

#include "common/protocol/codec.h"
#include "common/protocol/peers.h"

namespace sprouts::sim {

double thread_cpu_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

void VirtualStore::put(const FactBatch& batch) {
  for (const FactView fact : batch) {
    Fact& stored = facts[Key(fact.land)];
    stored = {Key(fact.land), stored.knowledge.merged(fact.knowledge),
              std::max(stored.effort, fact.effort)};
  }
}

std::vector<Fact> VirtualStore::look_up(std::span<const Key> lands) const {
  std::vector<Fact> found;
  for (const Key& land : lands) {
    if (const auto fact = facts.find(land); fact != facts.end()) found.push_back(fact->second);
  }
  return found;
}

MasterTurn::Reply MasterTurn::play(Master& master) const {
  for (const auto& [worker, frame] : frames) master.receive(worker, decode_message(*frame), now);
  for (const auto& [request, facts] : answers) master.answer(request, facts);
  Reply reply{master.act(now), {}};
  for (const Envelope& envelope : reply.actions.mail)
    reply.frames.push_back(std::make_shared<const std::string>(encode_message(*envelope.message)));
  return reply;
}

VirtualCluster::VirtualCluster(const ClusterSetup& setup, ModelledGames& games, VirtualStore& store)
    : setup_(setup),
      store_(store),
      master_(games, setup.master),
      hosts_(setup.master.workers),
      random_(setup.seed) {
  for (int worker = 0; worker < setup.master.workers; ++worker) {
    for (int thread = 0; thread < setup.worker.threads; ++thread) {
      hosts_[worker].sleepers.push_back(thread);
    }
    hosts_[worker].peers = peers_of(worker, setup.master.workers, setup.worker.threads);
    boot(worker);
    schedule(spread(kNapSeconds), Kind::kPoll, worker);
  }
  schedule(0, Kind::kMasterTurn);
}

void VirtualCluster::schedule(double time, Kind kind, int worker, int thread) {
  events_.push({time, ++scheduled_, kind, worker, thread});
}

// The standard's distributions differ between libraries, and a seed must replay anywhere.
double VirtualCluster::spread(double seconds) {
  return seconds * static_cast<double>(random_() >> 11) * 0x1p-53;
}

bool VirtualCluster::chance(double probability) {
  return probability > 0 && spread(1) < probability;
}

void VirtualCluster::boot(int worker) {
  Host& host = hosts_[worker];
  WorkerOptions options = setup_.worker;
  options.workers = setup_.master.workers;
  options.incarnation = ++host.incarnation;
  host.polling.emplace(setup_.master.workers);
  host.worker = std::make_unique<Worker>(options);
  tell_master(worker, host.worker->hello());
}

bool VirtualCluster::run(const std::function<bool()>& done, double until) {
  while (events_.top().time <= until) {
    const Event event = events_.top();
    events_.pop();
    now_ = event.time;
    if (event.kind == Kind::kMasterTurn) {
      master_turn();
      if (done()) return true;
    } else if (now_ < hosts_[event.worker].frozen_until) {
      schedule(hosts_[event.worker].frozen_until, event.kind, event.worker, event.thread);
    } else if (event.kind == Kind::kStep) {
      step(event.worker, event.thread);
    } else if (event.kind == Kind::kUrgentPoll || event.thread == hosts_[event.worker].polls) {
      poll(event.worker, event.kind == Kind::kUrgentPoll);
    }
  }
  return false;
}

void VirtualCluster::post(Mailbox& mailbox, double& link_at, double sent_at, const Parcel& parcel) {
  const double lease = setup_.master.lease_seconds;
  double arrival = sent_at + setup_.costs.latency;
  if (chance(setup_.faults.delay)) arrival += spread(spread(2 * lease));
  link_at = std::max(link_at, arrival);
  mailbox.emplace(link_at, parcel);
  if (chance(setup_.faults.duplicate)) {
    mailbox.emplace(link_at + spread(spread(2 * lease)), parcel);
    ++tally_.duplicates;
  }
  ++tally_.messages;
  tally_.trace = (std::rotl(tally_.trace, 7) ^ std::bit_cast<std::uint64_t>(link_at)) * 1000003 +
                 static_cast<std::uint8_t>(parcel.frame->back());
}

void VirtualCluster::tell_master(int worker, const Message& message) {
  Host& host = hosts_[worker];
  const auto frame = std::make_shared<const std::string>(encode_message(message));
  host.debt += setup_.costs.of_frame(*frame);
  post(mailbox_, host.outbound_at, now_, {worker, nullptr, frame});
}

void VirtualCluster::tell_peers(int worker) {
  Host& host = hosts_[worker];
  FactBatch facts = host.worker->take_peer_facts(host.peers.size());
  if (facts.empty()) return;
  host.worker->count_sharing(facts.size(), host.peers.size(), 0);
  const SharedMessage message = share(PeerFacts{0, std::move(facts)});
  const auto frame = std::make_shared<const std::string>(encode_message(*message));
  for (const int peer : host.peers) {
    host.debt += setup_.costs.of_frame(*frame);
    double unordered = 0;
    post(hosts_[peer].mailbox, unordered, now_, {peer, message, frame});
    ++tally_.peer_messages;
  }
}

void VirtualCluster::use_store(Actions& actions) {
  const auto occupy = [&](double seconds) {
    tally_.store_seconds += seconds;
    return store_free_at_ = std::max(store_free_at_, now_) + seconds;
  };
  store_.put(actions.save);
  if (store_.time_to_save) occupy(store_.time_to_save(actions.save));
  for (LookUp& request : actions.look_ups) {
    const double seconds = store_.time_to_look_up
                               ? store_.time_to_look_up(request.lands)
                               : setup_.costs.look_up * static_cast<double>(request.lands.size());
    look_ups_.emplace(occupy(seconds), std::move(request));
  }
}

void VirtualCluster::master_turn() {
  const Costs& costs = setup_.costs;
  double spent = 0;
  MasterTurn turn{now_, {}, {}};
  while (turn.frames.size() < kMostMessagesAtOnce && !mailbox_.empty() &&
         mailbox_.begin()->first <= now_) {
    const Parcel parcel = std::move(mailbox_.extract(mailbox_.begin()).mapped());
    turn.frames.emplace_back(parcel.worker, parcel.frame);
    spent += costs.of_frame(*parcel.frame);
  }
  while (!look_ups_.empty() && look_ups_.begin()->first <= now_) {
    const LookUp request = std::move(look_ups_.extract(look_ups_.begin()).mapped());
    turn.answers.emplace_back(request, store_.look_up(request.lands));
  }
  if (on_turn) on_turn(turn);
  const double cpu_before = costs.measure_master ? thread_cpu_seconds() : 0;
  auto [actions, frames] = turn.play(master_);
  const double own = costs.measure_master ? thread_cpu_seconds() - cpu_before : costs.master_turn;
  spent += own;

  tally_.leases_lost += actions.warnings.size();
  use_store(actions);
  for (std::size_t i = 0; i < frames.size(); ++i) {
    for (const int worker : actions.mail[i].workers) {
      spent += costs.of_frame(*frames[i]);
      post(hosts_[worker].mailbox, hosts_[worker].inbound_at, now_ + spent,
           {worker, actions.mail[i].message, frames[i]});
    }
  }
  tally_.master_seconds += spent;
  tally_.master_message_seconds += spent - own;
  const bool waiting = !mailbox_.empty() && mailbox_.begin()->first <= now_ + spent;
  schedule(now_ + spent + (waiting ? 0 : master_nap(master_.threads(), false) + costs.oversleep),
           Kind::kMasterTurn);
}

// A rank wakes: it may report, takes in what has come, and naps again.
void VirtualCluster::poll(int worker, bool urgent) {
  Host& host = hosts_[worker];
  if (host.polling->reports(now_, urgent, host.worker->has_news())) report(worker);
  tell_peers(worker);
  while (!host.mailbox.empty() && host.mailbox.begin()->first <= now_) {
    const Parcel parcel = std::move(host.mailbox.extract(host.mailbox.begin()).mapped());
    if (!std::holds_alternative<PeerFacts>(*parcel.message)) host.polling->note_orders(now_);
    host.worker->receive(parcel.message);
    host.debt += setup_.costs.of_frame(*parcel.frame);
    for (const int thread : std::exchange(host.sleepers, {})) {
      schedule(now_, Kind::kStep, worker, thread);
    }
  }
  const double nap = host.polling->nap(now_, host.worker->occupied(), false);
  schedule(now_ + nap + setup_.costs.oversleep, Kind::kPoll, worker, ++host.polls);
}

void VirtualCluster::report(int worker) {
  Host& host = hosts_[worker];

  tell_master(worker, host.worker->take_report());
  if (chance(setup_.faults.stall)) {
    host.frozen_until = now_ + spread(3 * setup_.master.lease_seconds);
    ++tally_.stalls;
  } else if (chance(setup_.faults.restart)) {
    boot(worker);
    ++tally_.restarts;
  }
}

void VirtualCluster::step(int worker, int thread) {
  Host& host = hosts_[worker];
  const Worker::Step step = host.worker->step(thread);
  if (step.idle) {
    host.sleepers.push_back(thread);
    host.debt = 0;
    return;
  }
  const Costs& costs = setup_.costs;
  const int awake = setup_.worker.threads - static_cast<int>(host.sleepers.size());
  const double searching = costs.of_expansion(awake) * static_cast<double>(step.expansions);
  tally_.search_seconds += searching;
  const double end = now_ + costs.step + searching + std::exchange(host.debt, 0) +
                     costs.learned_fact * static_cast<double>(step.facts_learned);
  if (step.urgent) schedule(end, Kind::kUrgentPoll, worker);
  schedule(end, Kind::kStep, worker, thread);
}

}  // namespace sprouts::sim
