#include "master/schedule/sharing.h"

#include <utility>

#include "common/protocol/polling.h"

namespace sprouts {
namespace {

constexpr std::size_t kBatchBytes = std::size_t{256} << 10;
constexpr Effort kNever = 32;
// With this many workers or fewer, each gets a batch without its own facts. With more, facts
// gather, since a batch costs a message to each.
constexpr int kFewWorkers = 4;
// So few tell each other the cheap facts even when the master has time, which saves a hop.
constexpr Effort kLeastRelayAmongFew = 4;

}  // namespace

Sharing::Sharing(const ScheduleSettings& settings, int workers, bool has_store, bool timed)
    : settings_(settings), workers_(workers), has_store_(has_store), timed_(timed) {}

Effort Sharing::save_threshold() const {
  return has_store_ ? std::max(save_cost_.threshold(), save_rate_.threshold()) : kNever;
}

Effort Sharing::relay_threshold() const {
  return std::max(share_rate_.threshold(),
                  workers_ <= kFewWorkers ? kLeastRelayAmongFew : Effort{0});
}

void Sharing::pass_on(const FactView& fact, int from, bool news) {
  ++counters_.facts_received;
  share_rate_.count(fact.effort);
  save_cost_.count(fact.effort);
  save_rate_.count(fact.effort);
  if (fact.effort >= save_threshold()) to_save_.add(fact);
  if (news && fact.effort >= relay_threshold()) share_later(fact, from);
}

void Sharing::keep(const FactView& fact, int from) {
  save(fact);
  share_later(fact, from);
}

void Sharing::save(const FactView& fact) {
  if (has_store_) to_save_.add(fact);
}

void Sharing::share_later(const FactView& fact, int from) {
  if (workers_ <= 1) return;
  if (batches_.empty() || batches_.back().facts.bytes().size() >= kBatchBytes ||
      (batches_.back().from != from && workers_ <= kFewWorkers)) {
    batches_.push_back({{}, from});
  }
  Batch& batch = batches_.back();
  if (batch.from != from) batch.from = kAllWorkers;
  batch.facts.add(fact);
}

void Sharing::adapt(std::uint64_t expansions, double seconds, bool store_behind) {
  save_cost_.allow(static_cast<double>(expansions) * settings_.saves_per_expansion);
  if (!timed_) return;
  save_rate_.allow(seconds * settings_.saves_per_second / (store_behind ? 16 : 1));
  share_rate_.allow(seconds *
                    std::min(settings_.facts_in, settings_.facts_out / std::max(workers_, 1)));
}

Thresholds Sharing::thresholds() const {
  const Effort save = save_threshold();
  if (workers_ <= 1) return {.report = save, .save = save, .keeps = has_store_};
  const Effort relay = relay_threshold();
  return {.report = std::min(relay, save), .save = save, .keeps = has_store_, .relay = relay};
}

void Sharing::send_update(TableUpdate update, int worker, Roster& roster, Actions& actions) {
  std::vector<int> workers;
  for (int i = 0; i < std::ssize(roster); ++i) {
    if (roster[i].active() && (worker == kAllWorkers || worker == i)) workers.push_back(i);
  }
  send(std::move(update), std::move(workers), roster, actions);
}

void Sharing::flush(double now, Roster& roster, Actions& actions) {
  counters_.facts_saved += to_save_.size();
  actions.save = std::exchange(to_save_, {});
  if (workers_ > kFewWorkers && now - shared_at_ < gathering_seconds(workers_)) return;
  shared_at_ = now;
  for (Batch& batch : batches_) {
    std::vector<int> workers;
    for (int i = 0; i < std::ssize(roster); ++i) {
      if (i == batch.from) continue;
      if (roster[i].active() && roster[i].has_room()) {
        workers.push_back(i);
      } else {
        counters_.facts_dropped += batch.facts.size();
      }
    }
    send({.facts = std::move(batch.facts)}, std::move(workers), roster, actions);
  }
  batches_.clear();
}

void Sharing::send(TableUpdate update, std::vector<int> workers, Roster& roster, Actions& actions) {
  if (workers.empty()) return;
  counters_.facts_sent += update.facts.size() * workers.size();
  update.serial = ++serial_;
  const std::size_t bytes = sizeof(Message) + update.facts.bytes().size() +
                            update.hints.bytes().size() + update.model.size() +
                            update.estimates.size() * sizeof(Estimate);
  for (const int worker : workers) roster[worker].note_update(update.serial, bytes);
  actions.mail.push_back({std::move(workers), share(std::move(update))});
}

}  // namespace sprouts
