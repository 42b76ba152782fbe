#include "master/cli/driver/leg.h"

#include <array>
#include <cmath>
#include <cstdio>
#include <utility>

#include "master/cli/driver/log.h"

namespace sprouts {
namespace {

constexpr double kLogSeconds = 0.5;
constexpr double kSampleSeconds = 0.2;
constexpr double kSnapshotSeconds = 10;  // A checkpoint waits this long for workers' numbers.
constexpr std::size_t kEstimatesInLesson = 16384;

// Three digits and a suffix, so that the live line keeps still.
std::string brief(double number) {
  std::size_t step = 0;
  constexpr std::array kSuffixes{"", "k", "M", "G", "T"};
  for (; number >= 999.5 && step + 1 < kSuffixes.size(); ++step) number /= 1000;
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.3g%s", number, kSuffixes.at(step));
  return text.data();
}

std::string clock_text(double seconds) {
  const auto whole = static_cast<long>(seconds);
  std::array<char, 48> text{};
  std::snprintf(text.data(), text.size(), "%ld:%02ld:%02ld", whole / 3600, whole / 60 % 60,
                whole % 60);
  return text.data();
}

}  // namespace

Meter::Meter(Engine& engine)
    : engine_(engine),
      counts_(engine.master().counts()),
      seconds_(seconds_since_start()),
      cpu_seconds_(engine.total_cpu_seconds()),
      busy_seconds_(engine.busy_seconds()) {
  for (const Member& member : engine.master().roster()) jobs_.push_back(member.jobs);
}

Cost Meter::cost() const {
  const MasterCounts counts = engine_.master().counts();
  Cost cost;
  cost.expansions = counts.expansions - counts_.expansions;
  cost.jobs = counts.jobs - counts_.jobs;
  cost.tree_nodes = counts.nodes_made - counts_.nodes_made;
  for (std::size_t worker = 0; worker < jobs_.size(); ++worker) {
    cost.workers += engine_.master().roster()[worker].jobs > jobs_[worker] ? 1 : 0;
  }
  cost.seconds = seconds_since_start() - seconds_;
  cost.cpu_seconds = engine_.total_cpu_seconds() - cpu_seconds_;
  cost.core_seconds = cost.seconds * engine_.threads();
  cost.busy_seconds = std::min(cost.core_seconds, engine_.busy_seconds() - busy_seconds_);
  return cost;
}

Leg::Leg(Engine& engine, std::string label, bool recorded)
    : engine_(engine),
      label_(std::move(label)),
      recorded_(recorded && engine.store() != nullptr),
      meter_(engine),
      logged_at_(seconds_since_start()) {}

bool Leg::pursue(Goal goal, std::span<const Key> lands, const std::string& name) {
  Master& master = engine_.master();
  const bool keeps = !name.empty() && engine_.store() != nullptr;
  const std::optional<Checkpoint> checkpoint = keeps ? load_checkpoint(name) : std::nullopt;
  master.set_paused(true);
  master.begin(std::move(goal), checkpoint ? *checkpoint : Checkpoint());
  if (!master.solved() && engine_.stop_reason().empty()) {
    if (recorded_ && !log_) log_ = std::make_shared<RunLog>(*engine_.store(), label_);
    engine_.warm_up(lands, checkpoint.has_value());
    if (checkpoint) restore_estimates(checkpoint->estimates);
    search(keeps ? name : std::string());
  }
  if (!master.solved()) return false;
  if (keeps && saved_) {
    engine_.store_thread().post([store = engine_.store(), name] {
      store->remove_checkpoints(name);
      return StoreThread::Reply();
    });
  }
  return true;
}

void Leg::search(const std::string& name) {
  Master& master = engine_.master();
  const MemoryPlan& memory = engine_.memory();
  // A stop before the first job must not replace a checkpoint with a poorer one.
  if (!engine_.stop_reason().empty()) return;
  master.set_paused(false);
  double due_at = seconds_since_start() + engine_.options().checkpoint_seconds;
  bool asked = false;
  while (!master.solved() && engine_.stop_reason().empty()) {
    engine_.turn();
    report();
    const double now = seconds_since_start();
    if (name.empty() || now < due_at) continue;
    if (!std::exchange(asked, true)) master.inquire({0, {}, memory.estimates, 0});
    if (!master.inquiry_answered() && now < due_at + kSnapshotSeconds) continue;
    save_checkpoint(name);
    asked = false;
    due_at = now + engine_.options().checkpoint_seconds;
  }
  if (master.solved() || engine_.store() == nullptr) {
    engine_.gather({});
    return;
  }
  engine_.gather({0, {}, name.empty() ? 0 : memory.estimates, memory.reserve_facts});
  if (!name.empty() && !master.solved()) save_checkpoint(name);
}

std::optional<Checkpoint> Leg::load_checkpoint(const std::string& name) {
  std::string faults;
  saved_ = false;
  for (int generation = 0; generation < Store::kCheckpointGenerations; ++generation) {
    try {
      const std::optional<std::string> bytes = engine_.store()->load_checkpoint(name, generation);
      if (!bytes) continue;
      saved_ = true;
      Checkpoint checkpoint = decode_checkpoint(*bytes);
      if (!faults.empty()) log_warning(faults + "; going on from the one before");
      log_info("resuming " + label_ + " from a checkpoint at " +
               brief(static_cast<double>(checkpoint.expansions)) + " expansions");
      return checkpoint;
    } catch (const Failure& failure) {
      faults += faults.empty() ? "the checkpoint of " + label_ + " is damaged: it "
                               : std::string("; the one before ");
      faults += failure.what();
    }
  }
  if (!faults.empty()) log_warning(faults + "; going on from the saved facts alone");
  return std::nullopt;
}

void Leg::restore_estimates(std::span<const Estimate> estimates) {
  while (!estimates.empty() && engine_.stop_reason().empty()) {
    if (engine_.master().has_room()) {
      const auto part = estimates.first(std::min(estimates.size(), kEstimatesInLesson));
      Lesson lesson;
      lesson.estimates.assign(part.begin(), part.end());
      engine_.master().teach(std::move(lesson));
      estimates = estimates.subspan(part.size());
    }
    engine_.turn();
  }
}

void Leg::save_checkpoint(const std::string& name) {
  // On a slow disk, checkpoints must not pile up in memory.
  if (*writing_ && engine_.stop_reason().empty()) return;
  *writing_ = saved_ = true;
  engine_.store_thread().post([store = engine_.store(), log = log_, writing = writing_, name,
                               checkpoint = engine_.master().checkpoint()]() -> StoreThread::Reply {
    store->save_checkpoint(name, encode_checkpoint(checkpoint));
    if (log) log->checkpoint_saved();
    return [writing] { *writing = false; };
  });
}

LegProgress Leg::progress() {
  const Cost cost = meter_.cost();
  if (const double passed = cost.seconds - sampled_.seconds;
      passed > kSampleSeconds || (sampled_.seconds == 0 && passed > 0)) {
    rate_ = static_cast<double>(cost.expansions - sampled_.expansions) / passed;
    busy_ = std::min(1.0, (cost.busy_seconds - sampled_.busy_seconds) / passed / engine_.threads());
    sampled_ = cost;
  }
  const Master& master = engine_.master();
  LegProgress leg;
  leg.seconds = cost.seconds;
  leg.core_seconds = cost.core_seconds;
  leg.expansions = cost.expansions;
  leg.expansions_per_second = rate_;
  leg.workers = static_cast<int>(std::ranges::count_if(master.roster(), &Member::active));
  leg.threads = engine_.threads();
  leg.busy = busy_;
  leg.tree_nodes = master.graph()->size();
  leg.proof_number = master.root_numbers().win;
  leg.disproof_number = master.root_numbers().lose;
  return leg;
}

void Leg::report() {
  if (log_ && seconds_since_start() - logged_at_ > kLogSeconds) {
    logged_at_ = seconds_since_start();
    engine_.store_thread().post([log = log_, leg = progress()] {
      log->update(leg);
      return StoreThread::Reply();
    });
  }
  if (!engine_.options().progress || !progress_due()) return;
  const LegProgress leg = progress();
  const std::uint64_t facts = engine_.store() != nullptr ? engine_.store()->counts().facts
                                                         : engine_.master().facts().size();
  constexpr std::size_t kLabelColumns = 20;
  show_progress(label_.substr(0, kLabelColumns) + (label_.size() > kLabelColumns ? "... " : " ") +
                clock_text(leg.seconds) + "  " + brief(rate_) + " expansions/s  " +
                brief(static_cast<double>(facts)) + " facts  " +
                std::to_string(std::lround(busy_ * leg.threads)) + "/" +
                std::to_string(leg.threads) + " busy  pn " + brief(leg.proof_number) + " dn " +
                brief(leg.disproof_number));
}

void Leg::finish(RunState state, const std::string& result) {
  engine_.flush();
  clear_progress();
  if (log_) log_->finish(state, progress(), result);
}

// The master is not asked for anything more: its state may be what went wrong.
void Leg::fail(const std::string& cause) noexcept {
  try {
    clear_progress();
    if (!log_) return;
    if (!engine_.store_thread().failed()) engine_.store_thread().drain();
    log_->finish(RunState::kFailed, progress(), cause);
  } catch (const std::exception& error) {
    log_debug(error.what());  // The first failure is the one to report.
  }
}

}  // namespace sprouts
