#include "master/sharing.h"

#include <utility>

namespace sprouts {
namespace {

constexpr std::size_t kBatchBytes = std::size_t{256} << 10;
constexpr Effort kNever = 32;
// With this many workers or fewer, each gets a batch without its own facts.
constexpr int kFewWorkers = 4;

}  // namespace

Sharing::Sharing(const Tuning& tuning, bool has_store, bool timed)
    : tuning_(tuning), has_store_(has_store), timed_(timed) {}

Effort Sharing::save_threshold() const {
  return has_store_ ? std::max(save_cost_.threshold(), save_rate_.threshold()) : kNever;
}

void Sharing::pass_on(const FactView& fact, int from, bool news) {
  share_rate_.count(fact.effort);
  save_cost_.count(fact.effort);
  save_rate_.count(fact.effort);
  if (fact.effort >= save_threshold()) to_save_.add(fact);
  if (news && fact.effort >= share_rate_.threshold()) share_later(fact, from);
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
  save_cost_.allow(static_cast<double>(expansions) * tuning_.saves_per_expansion);
  if (!timed_) return;
  save_rate_.allow(seconds * tuning_.saves_per_second / (store_behind ? 16 : 1));
  share_rate_.allow(seconds *
                    std::min(tuning_.facts_in, tuning_.facts_out / std::max(workers_, 1)));
}

Thresholds Sharing::thresholds() const {
  const Effort save = save_threshold();
  return {workers_ > 1 ? std::min(share_rate_.threshold(), save) : save, save, has_store_};
}

void Sharing::teach(Lesson lesson, int worker, Roster& roster, Actions& actions) {
  std::vector<int> workers;
  for (int i = 0; i < std::ssize(roster); ++i) {
    if (roster[i].active() && (worker == kAllWorkers || worker == i)) workers.push_back(i);
  }
  send(std::move(lesson), std::move(workers), roster, actions);
}

void Sharing::flush(Roster& roster, Actions& actions) {
  actions.save = std::exchange(to_save_, {});
  for (Batch& batch : batches_) {
    std::vector<int> workers;
    for (int i = 0; i < std::ssize(roster); ++i) {
      if (i != batch.from && roster[i].active() && roster[i].has_room()) workers.push_back(i);
    }
    Lesson lesson;
    lesson.facts = std::move(batch.facts);
    send(std::move(lesson), std::move(workers), roster, actions);
  }
  batches_.clear();
}

void Sharing::send(Lesson lesson, std::vector<int> workers, Roster& roster, Actions& actions) {
  if (workers.empty()) return;
  lesson.serial = ++serial_;
  const std::size_t bytes = sizeof(Message) + lesson.facts.bytes().size() +
                            lesson.hints.bytes().size() +
                            lesson.estimates.size() * sizeof(Estimate);
  for (const int worker : workers) roster[worker].teach(lesson.serial, bytes);
  actions.mail.push_back({std::move(workers), share(std::move(lesson))});
}

}  // namespace sprouts
