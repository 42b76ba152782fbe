#include "master/certify/certify.h"

#include <deque>
#include <numeric>
#include <utility>

#include "common/base/clock.h"
#include "common/game/surface/surface_game.h"
#include "master/certify/proof_draft.h"
#include "master/store/store.h"

namespace sprouts {
namespace {

constexpr int kClaimWeight = 1 << 20;
constexpr std::uint64_t kMostNeedsInJob = 256;
constexpr int kJobsPerThread = 2;  // So that a thread never waits for the master.
constexpr std::size_t kCitedAtOnce = 4096;

class Certifier {
 public:
  Certifier(const CertificatePlace& place, const CertifyOptions& options, ProofWorkers& workers)
      : options_(options),
        workers_(workers),
        claim_line_("claim " + options.claim),
        draft_(place, claim_line_, options.work, options.memory_bytes, [this] { tick(); }),
        room_(workers.threads()),
        all_workers_(room_.size()) {
    for (int& jobs : room_) slots_ += jobs *= kJobsPerThread;
    std::iota(all_workers_.begin(), all_workers_.end(), 0);
  }

  CertificateSummary run() {
    begin();
    NeedLevels& levels = draft_.levels();
    while (!levels.empty()) {
      levels.weight() > 0 ? write_facts() : write_lemmas();
      levels.finish_level();
    }
    draft_.close_segments();
    summary_.lines = 2;
    for (const SegmentRecord& segment : draft_.state().segments()) {
      summary_.nimbers += segment.exact_facts;
      summary_.lines += segment.lines;
    }
    summary_.shared_lines = summary_.lines - 2 - draft_.lines();
    summary_.workers = finishers_.size();
    // Copying a large proof into one file may itself be cut off.
    if (seconds_since_start() - saved_at_ > 1) save();
    summary_.file = draft_.finish();
    return summary_;
  }

 private:
  struct Task {
    std::string needs;
    std::uint32_t origin = 0;  // The worker that cited the first, and so may know its proof.
  };

  void begin() {
    if (draft_.resume(options_.log)) {
      summary_.resumed_lines = saved_lines_ = draft_.lines();
      for (std::string_view rest = draft_.state().handed_out; !rest.empty();) {
        add_task([&] { return Need::take(rest); });
      }
    } else {
      for (const auto& manifest : options_.shared) draft_.share(manifest, options_.log);
      draft_.levels().add({claim_line_}, kClaimWeight);
    }
    begun_ = true;
    FactBatch cited;
    draft_.levels().for_each([&](const Need& need) {
      if (need.knowledge.exact() && !need.land.empty())
        cited.add(FactView{need.land, need.knowledge});
      if (cited.size() < kCitedAtOnce) return;
      workers_.send(all_workers_, {.cited = std::exchange(cited, {})});
      collect();
    });
    if (!cited.empty()) workers_.send(all_workers_, {.cited = std::move(cited)});
  }

  void write_facts() {
    for (bool more = true; more || !queue_.empty() || !running_.empty(); tick()) {
      while (more && queue_.size() < slots_)
        more = add_task([&] { return draft_.levels().next(); });
      hand_out();
      if (running_.empty()) continue;
      for (auto& [worker, report] : collect()) read(worker, report);
    }
  }

  // They cite nothing, and may not stand beside given lines.
  void write_lemmas() {
    draft_.close_segments();
    while (const std::optional<Need> lemma = draft_.levels().next()) {
      draft_.add(std::string(lemma->text) + '\n', {}, 0, {}, 0);
    }
  }

  // The task is queued while it fills, since `next` may save a checkpoint. Returns false at the
  // end.
  bool add_task(const std::function<std::optional<Need>()>& next) {
    const std::uint64_t size = std::clamp<std::uint64_t>(
        draft_.levels().needs_at_this_weight() / (2 * slots_), 4, kMostNeedsInJob);
    for (std::uint64_t count = 0; count < size; ++count) {
      const std::optional<Need> need = next();
      if (!need) return false;
      if (count == 0) queue_.push_back({"", need->origin});
      need->append_to(queue_.back().needs);
    }
    return true;
  }

  // First to their origins, and what is left to whoever has room.
  void hand_out() {
    std::map<int, ProofOrders> orders;
    const auto give = [&](Task& task, std::size_t worker) {
      if (worker >= room_.size() || room_[worker] == 0) return false;
      --room_[worker];
      orders[static_cast<int>(worker)].jobs.push_back({++jobs_, task.needs});
      running_[jobs_] = std::move(task.needs);
      return true;
    };
    std::deque<Task> left;
    for (Task& task : queue_) {
      if (!give(task, task.origin)) left.push_back(std::move(task));
    }
    for (queue_ = std::move(left); !queue_.empty(); queue_.pop_front()) {
      if (!give(queue_.front(), std::ranges::max_element(room_) - room_.begin())) break;
    }
    for (auto& [worker, own] : orders) workers_.send({worker}, std::move(own));
  }

  std::vector<std::pair<int, ProofReport>> collect() try {
    return workers_.collect();
  } catch (const Failure& failure) {
    if (failure.code() != ExitCode::kInternal) save();
    throw;
  }

  void read(int worker, ProofReport& report) {
    FactBatch cited;
    std::vector<Fact> found;
    for (ProofResult& result : report.results) {
      draft_.add(std::move(result.lines), running_.at(result.id), result.exact_facts, result.needs,
                 worker);
      running_.erase(result.id);
      ++room_[worker];
      finishers_.insert(worker);
      summary_.expansions += result.expansions;
      // A checkpoint here closes no segment early, so the certificate does not depend on the clock.
      if (draft_.is_between_segments() &&
          seconds_since_start() - saved_at_ > options_.checkpoint_seconds / 4)
        save();
      cited.append(result.cited);
      for (const FactView fact : result.found) found.push_back(fact.owned());
    }
    if (!found.empty()) options_.store->put(found, options_.horizon);
    if (!cited.empty() && all_workers_.size() > 1) {
      std::vector<int> others = all_workers_;
      others.erase(others.begin() + worker);
      workers_.send(std::move(others), {.cited = std::move(cited)});
    }
    for (const ProofLookUp& request : report.look_ups) {
      ProofOrders answer{.answered = {request.id}};
      for (const Fact& fact : options_.store->look_up(request.lands, options_.horizon))
        answer.stored.add(fact);
      workers_.send({worker}, std::move(answer));
    }
  }

  // Only where the draft and the tasks together hold every need.
  void tick() {
    CertifyProgress progress{draft_.lines(), 0, 0, summary_.expansions};
    if (begun_ && !draft_.levels().empty()) {
      progress.waiting = draft_.levels().waiting() - draft_.levels().needs_at_this_weight();
      progress.lives = draft_.levels().weight() % kClaimWeight / 2;
    }
    try {
      options_.progress(progress);
    } catch (const std::exception&) {
      save();
      throw;
    }
    // Saving takes time too, and a kill must lose less than the interval.
    if (seconds_since_start() - saved_at_ > options_.checkpoint_seconds / 2) save();
  }

  void save() {
    saved_at_ = seconds_since_start();
    if (!begun_ || draft_.lines() == saved_lines_) return;
    std::string handed_out;
    for (const auto& [id, needs] : running_) handed_out += needs;
    for (const Task& task : queue_) handed_out += task.needs;
    draft_.save(std::move(handed_out));
    saved_lines_ = draft_.lines();
  }

  const CertifyOptions& options_;
  ProofWorkers& workers_;
  const std::string claim_line_;
  ProofDraft draft_;
  std::vector<int> room_;  // For more jobs, on each worker.
  std::vector<int> all_workers_;
  std::size_t slots_ = 0;
  std::deque<Task> queue_;
  std::map<std::uint64_t, std::string> running_;
  std::uint64_t jobs_ = 0;
  std::set<int> finishers_;
  bool begun_ = false;
  double saved_at_ = seconds_since_start();
  std::uint64_t saved_lines_ = 0;
  CertificateSummary summary_;
};

}  // namespace

void require_certifiable(const Position& position) {
  if (!surface::is_plane(position))
    throw Failure(ExitCode::kBadInput, "certificates cover the plane only");
}

CertificateSummary write_certificate(const CertificatePlace& place, const CertifyOptions& options,
                                     ProofWorkers& workers) {
  return Certifier(place, options, workers).run();
}

}  // namespace sprouts
