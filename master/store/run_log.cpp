#include "master/store/run_log.h"

#include <algorithm>
#include <cassert>

#include "common/base/clock.h"
#include "master/store/record_text.h"

namespace sprouts {
namespace {

constexpr const char* kLatest = "latest";  // Holds a target's name.
constexpr const char* kSamplePrefix = "sample/";

// Samples are this share of the history apart, so a month leaves a few thousand.
constexpr double kSampleShare = 1.0 / 200;
constexpr double kLeastSampleSeconds = 0.5;

RunTotals with_leg(RunTotals before, const LegProgress& leg) {
  return before += {1, leg.seconds, leg.core_seconds, leg.cpu_seconds, leg.expansions};
}

template <typename Value>
std::vector<Value> records_under(const Store& store, const char* prefix) {
  std::vector<Value> values;
  for (const Record& record : store.scan_records(prefix))
    values.push_back(read_record<Value>(store, record.text));
  return values;
}

}  // namespace

RunTotals& RunTotals::operator+=(const RunTotals& more) {
  legs += more.legs;
  seconds += more.seconds;
  core_seconds += more.core_seconds;
  cpu_seconds += more.cpu_seconds;
  expansions += more.expansions;
  return *this;
}

RunTotals& RunTotals::operator-=(const RunTotals& less) {
  legs -= std::min(legs, less.legs);
  seconds -= std::min(seconds, less.seconds);
  core_seconds -= std::min(core_seconds, less.core_seconds);
  cpu_seconds -= std::min(cpu_seconds, less.cpu_seconds);
  expansions -= std::min(expansions, less.expansions);
  return *this;
}

RunLog::RunLog(Store& store, const RunTarget& target)
    : store_(store), store_before_(store_totals(store)), counts_before_(store.counts()) {
  assert(target.label != target.part_of);
  status_.model_start = target.model_start;
  status_.outlined = target.outlined;
  if (const auto before = run_of(store, target.label)) {
    target_before_ = before->totals;
    in_stones_before_ = before->in_stones;
    status_.checkpoint_at = before->checkpoint_at;
    status_.model_start = before->model_start;
    status_.outlined = status_.outlined || before->outlined;
  }
  if (!target.part_of.empty()) {
    whole_ = run_of(store, target.part_of);
    if (!whole_) {
      whole_.emplace().target = target.part_of;
      whole_->state = RunState::kStopped;
      whole_->reason = "only parts of it have been searched here";
      whole_->model_start = target.model_start;
      whole_->updated_at = unix_time();
    }
  }
  if (target.is_look) displaced_ = latest_run(store);
  status_.target = target.label;
  status_.writer = store.lease_token();
  write();
}

void RunLog::update(const LegProgress& progress) {
  busy_seconds_ += progress.busy * (progress.seconds - status_.leg.seconds);
  status_.leg = progress;
  write();
}

void RunLog::checkpoint_saved() {
  status_.checkpoint_at = unix_time();
  write();
}

void RunLog::finish(RunState state, const LegProgress& progress, const std::string& result,
                    const std::string& reason) {
  status_.state = state;
  status_.result = result;
  status_.reason = reason;
  update(progress);
}

void RunLog::book_stones(std::vector<Record>& records, const std::string& leg_name) {
  const std::vector<StoneProgress>& stones = status_.leg.stones;
  for (std::size_t index = stones_done_; index < stones.size(); ++index) {
    const StoneProgress& stone = stones[index];
    if (index == stones_before_.size())
      stones_before_.push_back(run_of(store_, stone.label).value_or(RunStatus()));
    RunStatus run = stones_before_[index];
    if (run.target.empty()) run.model_start = status_.model_start;
    run.target = stone.label;
    run.state = stone.result.empty() ? RunState::kStopped : RunState::kSolved;
    run.result = stone.result;
    run.reason = stone.result.empty() ? "it is a stepping stone of " + status_.target : "";
    run.outlined = run.outlined || stone.outlined;
    run.totals += stone.cost;
    run.updated_at = status_.updated_at;
    records.push_back({kRunPrefix + stone.label, record_text(run)});
    records.push_back({leg_name + "/" + std::to_string(index),
                       record_text(BookedLeg{stone.label, {}, stone.cost})});
    stones_done_ = index;
  }
}

void RunLog::write() {
  const LegProgress& leg = status_.leg;
  const StoreCounts counts = store_.counts();
  const RunTotals totals = with_leg(store_before_, leg);
  RunTotals own = with_leg({}, leg);
  status_.in_stones = in_stones_before_;
  for (const StoneProgress& stone : leg.stones) {
    own -= stone.cost;
    status_.in_stones += stone.cost;
  }
  (status_.totals = target_before_) += own;
  // A land that goes from "not k" to a nimber moves between the counts, and is one new fact.
  status_.leg_facts = counts.facts - counts_before_.facts + counts.partial_facts -
                      std::min(counts.partial_facts, counts_before_.partial_facts);
  status_.updated_at = unix_time();
  const bool gives_way = status_.state == RunState::kSolved && displaced_ &&
                         displaced_->state != RunState::kSolved &&
                         displaced_->with_stones().expansions > status_.totals.expansions;
  const BookedLeg booked{status_.target, whole_ ? whole_->target : "", own};
  const std::string leg_name = kLegPrefix + status_.writer + "/" + std::to_string(totals.legs);
  std::vector<Record> records{{kLatest, gives_way ? displaced_->target : status_.target},
                              {kTotalsRecord, record_text(totals)},
                              {kRunPrefix + status_.target, record_text(status_)},
                              {leg_name, record_text(booked)}};
  book_stones(records, leg_name);
  if (whole_) {
    RunStatus whole = *whole_;
    whole.totals += booked.cost;
    records.push_back({kRunPrefix + whole.target, record_text(whole)});
  }

  const double span = leg.seconds - sampled_at_;
  const bool due = span >= std::max(kLeastSampleSeconds, kSampleShare * totals.seconds);
  if (due || (span > 0 && status_.state != RunState::kRunning)) {
    const RunSample sample{status_.target,
                           totals.seconds,
                           totals.core_seconds,
                           totals.expansions,
                           counts.facts,
                           leg.threads,
                           std::clamp(busy_seconds_ / span, 0.0, 1.0)};
    const auto microseconds = static_cast<std::uint64_t>(totals.seconds * 1e6);
    records.push_back({kSamplePrefix + padded_number(microseconds, 16), record_text(sample)});
    sampled_at_ = leg.seconds;
    busy_seconds_ = 0;
  }
  store_.put_records(records);
}

std::optional<RunStatus> latest_run(const Store& store) {
  const auto target = store.find_record(kLatest);
  return target ? run_of(store, *target) : std::nullopt;
}

std::optional<RunStatus> run_of(const Store& store, const std::string& target) {
  const auto text = store.find_record(kRunPrefix + target);
  if (!text) return std::nullopt;
  return read_record<RunStatus>(store, *text);
}

std::vector<RunStatus> all_runs(const Store& store) {
  return records_under<RunStatus>(store, kRunPrefix);
}

std::vector<BookedLeg> all_legs(const Store& store) {
  return records_under<BookedLeg>(store, kLegPrefix);
}

RunTotals store_totals(const Store& store) {
  const auto text = store.find_record(kTotalsRecord);
  return text ? read_record<RunTotals>(store, *text) : RunTotals();
}

std::vector<RunSample> run_history(const Store& store) {
  return records_under<RunSample>(store, kSamplePrefix);
}

}  // namespace sprouts
