#include "master/run/leg.h"

#include <algorithm>
#include <utility>

#include "common/base/quantities.h"

namespace sprouts {
namespace {

constexpr double kLogSeconds = 0.5;
constexpr double kMostEffortSeconds = 20;  // Its record is a hundred times the size of the log's.
constexpr double kSampleSeconds = 0.2;
constexpr double kSnapshotSeconds = 10;  // A checkpoint waits this long for workers' numbers.
constexpr std::uint64_t kLeastGenerationExpansions = 10'000;
constexpr std::size_t kEstimatesInUpdate = 16384;

}  // namespace

Leg::Leg(Engine& engine, RunTarget target)
    : engine_(engine),
      target_(std::move(target)),
      recorded_(engine.own_store() != nullptr),
      model_(engine.model()),
      meter_(engine),
      logged_at_(seconds_since_start()) {}

Leg::Leg(Engine& engine, std::string label, bool recorded)
    : Leg(engine, RunTarget{std::move(label)}) {
  recorded_ = recorded_ && recorded;
}

void Leg::begin_stone(std::string label) { stone_ = std::move(label); }

void Leg::update_stone() {
  if (!stone_meter_) return;
  const Cost cost = stone_meter_->cost();
  stones_.back().cost = {0, cost.seconds, cost.core_seconds, cost.cpu_seconds, cost.expansions};
}

void Leg::end_stone(Outcome outcome) {
  update_stone();
  if (stone_meter_ && outcome != Outcome::kUnknown) stones_.back().result = outcome_name(outcome);
  stone_meter_.reset();
  stone_.clear();
}

bool Leg::pursue(Goal goal, std::span<const Key> lands, const std::string& name) {
  Master& master = engine_.master();
  const bool keeps = !name.empty() && engine_.own_store() != nullptr;
  const std::optional<Checkpoint> checkpoint = keeps ? load_checkpoint(name) : std::nullopt;
  master.set_paused(true);
  master.begin(std::move(goal), checkpoint ? *checkpoint : Checkpoint());
  if (!master.solved() && engine_.stop_reason().empty()) {
    const bool follows = !each_of(master.outlines()).empty();
    if (recorded_ && !log_) {
      target_.model_start =
          model_->largest_start(lands.empty() ? Play::kNormal : play_of(lands.front()));
      target_.outlined = stone_.empty() && follows;
      log_ = std::make_shared<RunLog>(*engine_.store(), target_);
      effort_ = EffortTree(effort_of_target(*engine_.store(), target_.label));
    }
    outlined_ = outlined_ || follows;
    if (!stone_.empty()) {
      stones_.push_back({stone_, {}, {}, follows});
      stone_meter_.emplace(engine_);
    }
    engine_.warm_up(lands, checkpoint.has_value());
    if (checkpoint) restore_estimates(checkpoint->estimates);
    search(keeps ? name : std::string());
  }
  if (!master.solved()) return false;
  if (keeps && saved_)
    engine_.store_thread().write([name](Store& store) { store.remove_checkpoints(name); });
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
  const std::uint64_t before = engine_.counts().expansions;
  std::uint64_t generation_at = 0;
  while (!master.solved() && engine_.stop_reason().empty()) {
    // Else a long search would share its generation with the short ones before it.
    if (const std::uint64_t made = engine_.counts().expansions - before; made >= generation_at) {
      engine_.begin_generation();
      generation_at = made + std::max(made / 16, kLeastGenerationExpansions);
    }
    engine_.turn();
    report();
    const double now = seconds_since_start();
    if (name.empty() || now < due_at) continue;
    if (!std::exchange(asked, true)) master.request_state({0, {}, memory.estimates, 0});
    if (!master.state_received() && now < due_at + kSnapshotSeconds) continue;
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
  const std::string owner =
      stone_.empty() ? target_.label : stone_ + " (a stepping stone of " + target_.label + ")";
  std::string faults;
  saved_ = false;
  for (int generation = 0; generation < Store::kCheckpointGenerations; ++generation) {
    try {
      const std::optional<std::string> bytes = engine_.store()->load_checkpoint(name, generation);
      if (!bytes) continue;
      saved_ = true;
      Checkpoint checkpoint = decode_checkpoint(*bytes);
      if (!faults.empty()) engine_.log().warning(faults + "; going on from the one before");
      engine_.log().info("resuming " + owner + " from a checkpoint at " +
                         brief_text(static_cast<double>(checkpoint.expansions)) + " expansions");
      return checkpoint;
    } catch (const Failure& failure) {
      faults += faults.empty() ? "the checkpoint of " + owner + " is damaged: it "
                               : std::string("; the one before ");
      faults += failure.what();
    }
  }
  if (!faults.empty()) engine_.log().warning(faults + "; going on from the saved facts alone");
  return std::nullopt;
}

void Leg::restore_estimates(std::span<const Estimate> estimates) {
  while (!estimates.empty() && engine_.stop_reason().empty()) {
    if (engine_.master().has_room()) {
      const auto part = estimates.first(std::min(estimates.size(), kEstimatesInUpdate));
      engine_.master().send_update({.estimates = std::vector(part.begin(), part.end())});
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
  update_stone();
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
  leg.cpu_seconds = cost.cpu_seconds;
  leg.expansions = cost.expansions;
  leg.expansions_per_second = rate_;
  leg.workers = static_cast<int>(std::ranges::count_if(master.roster(), &Member::active));
  leg.threads = engine_.threads();
  leg.busy = busy_;
  leg.tree_nodes = master.graph()->size();
  leg.proof_number = master.root_numbers().win;
  leg.disproof_number = master.root_numbers().lose;
  leg.stones = stones_;
  return leg;
}

std::string Leg::focus_text() {
  const std::optional<Couple> focus = effort_.focus(engine_.master().facts());
  if (!focus) return {};
  return engine_.games().text_of({{focus->land}, focus->heap});
}

void Leg::report() {
  for (const Trace& trace : engine_.take_traces()) effort_.add(trace);
  if (log_ && seconds_since_start() - logged_at_ > kLogSeconds) {
    logged_at_ = seconds_since_start();
    const LegProgress leg = progress();
    EffortNodes effort;
    if (leg.seconds - effort_saved_at_ > std::min(leg.seconds / 20, kMostEffortSeconds)) {
      effort_saved_at_ = leg.seconds;
      effort = effort_.nodes(engine_.master().facts());
    }
    engine_.store_thread().write([log = log_, leg, effort](Store& store) {
      log->update(leg);
      if (!effort.empty()) put_effort(store, log->status().target, effort);
    });
  }
  if (!engine_.progress_due()) return;
  const LegProgress leg = progress();
  engine_.options().progress({.label = target_.label,
                              .seconds = leg.seconds,
                              .expansions = leg.expansions,
                              .expansions_per_second = leg.expansions_per_second,
                              .facts = engine_.facts(),
                              .threads = leg.threads,
                              .busy = leg.busy,
                              .proof_number = leg.proof_number,
                              .disproof_number = leg.disproof_number,
                              .focus = focus_text()});
}

void Leg::finish(RunState state, const std::string& result, const std::string& reason) {
  engine_.flush();
  for (const Trace& trace : engine_.take_traces()) effort_.add(trace);
  if (!log_) return;
  put_effort(*engine_.store(), target_.label, effort_.nodes(engine_.master().facts()));
  log_->finish(state, progress(), result, reason);
}

// The master is not asked for anything more: its state may be what went wrong.
void Leg::fail(const std::string& cause) noexcept {
  try {
    if (!log_) return;
    if (!engine_.store_thread().failed()) engine_.store_thread().drain();
    log_->finish(RunState::kFailed, progress(), cause);
  } catch (const std::exception& error) {
    engine_.log().debug(error.what());  // The first failure is the one to report.
  }
}

}  // namespace sprouts
