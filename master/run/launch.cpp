#include "master/run/launch.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "common/base/clock.h"
#include "common/base/failure.h"
#include "common/base/quantities.h"
#include "common/base/ticker.h"
#include "common/host/launcher.h"
#include "common/host/signals.h"
#include "common/protocol/codec.h"
#include "common/protocol/mpi_transport.h"
#include "common/protocol/polling.h"
#include "worker/worker_rank.h"

namespace sprouts {
namespace {

constexpr double kStartSeconds = 300;
constexpr double kSignalledStartSeconds = 3;
constexpr double kAliveSeconds = 0.5;
constexpr double kFarewellSeconds = 10;
constexpr double kFinalizeSeconds = 30;

// MPI_Finalize and MPI_Abort both wait for ever on a link that is down.
void exit_after(double seconds, int exit_code) {
  std::fflush(nullptr);
  std::thread([=] {
    std::this_thread::sleep_for(duration_of(seconds));
    std::_Exit(exit_code);
  }).detach();
}

double start_limit() try {
  const char* text = std::getenv("SPROUTS_START_LIMIT");
  return text == nullptr || *text == '\0' ? kStartSeconds : read_seconds(text);
} catch (const Failure& failure) {
  throw Failure(failure.code(), std::string("SPROUTS_START_LIMIT: ") + failure.what());
}

// MPI_Init waits for ever for a rank that never calls it. This ends such a wait.
void watch_start(double waited, double limit, int ranks, const Log& log) {
  // A sound start is let finish, so that the ranks stop together.
  const std::string reason = process_stop_reason();
  if (!reason.empty() && waited > kSignalledStartSeconds) {
    log.warning(reason + " while waiting for the other ranks");
    std::_Exit(static_cast<int>(ExitCode::kStopped));
  }
  if (waited > limit) {
    log.error("the " + std::to_string(ranks) + " ranks did not meet within " + seconds_text(limit) +
              ": each must run sprouts and reach the others. SPROUTS_START_LIMIT gives more time");
    std::_Exit(static_cast<int>(ExitCode::kInternal));
  }
}

}  // namespace

bool may_use_workers(const std::vector<std::string_view>& arguments) {
  const auto has = [&](std::initializer_list<std::string_view> words) {
    return std::ranges::find_first_of(arguments, words) != arguments.end();
  };
  if (has({"-h", "--help", "--version", "--dry-run"})) return false;
  // Any of these words may also be a file's name.
  return has({"solve", "nimbers", "moves", "campaign", "certify", "equiv", "replay", "play", "draw",
              "family"}) ||
         !has({"status", "report", "db", "study", "model", "lookup", "estimate", "split", "outline",
               "bundle"});
}

struct Launch::State {
  MpiTransport transport;
  std::vector<int> workers;

  // Commands also do long work of their own, and workers must not take that for a dead master.
  std::optional<Ticker> pulse;

  bool release_workers() {
    const std::string farewell = encode_message(Notice::kExit);
    transport.send(workers, farewell);
    ActiveClock clock;
    for (std::size_t left = workers.size(); left > 0;) {
      if (clock.read() > kFarewellSeconds) return false;
      if (const std::optional<MpiTransport::Arrival> arrival = transport.poll()) {
        left -= arrival->frame == farewell ? 1 : 0;
      } else {
        std::this_thread::sleep_for(duration_of(kNapSeconds));
      }
    }
    return true;
  }
};

Launch::Launch(Log log, bool wants_workers) : log_(std::move(log)) {
  if (launched_ranks() == 1) {
    if (const char* task = std::getenv("SLURM_PROCID");
        task != nullptr && std::string_view(task) == "1") {
      log_.warning("Slurm started several tasks that cannot reach each other; use srun --mpi=pmix");
    }
    return;
  }

  if (!wants_workers) {
    rank_ = launched_rank();
    if (!is_master()) log_.info("rank " + std::to_string(rank_) + " leaves this command to rank 0");
    return;
  }

  const int ranks = launched_ranks();
  {
    const double limit = start_limit();
    ActiveClock clock;
    const Ticker watch(0.1, [&] { watch_start(clock.read(), limit, ranks, log_); });
    state_ = std::make_unique<State>();
  }
  if (state_->transport.size() == 1) {
    exit_after(kFinalizeSeconds, static_cast<int>(ExitCode::kBadInput));
    state_->transport.finalize();
    throw Failure(ExitCode::kBadInput,
                  "the launcher started " + std::to_string(ranks) +
                      " ranks, but MPI sees only this one: the launcher does not suit the MPI "
                      "library that sprouts was built with. Use srun --mpi=pmix, or that "
                      "library's own mpirun");
  }
  rank_ = state_->transport.rank();
  if (!is_master()) return;
  state_->workers = state_->transport.worker_ranks(false);
  state_->pulse.emplace(kAliveSeconds, [&state = *state_] {
    state.transport.send(state.workers, encode_message(Notice::kAlive));
  });
}

Launch::~Launch() = default;

MpiTransport* Launch::transport() const { return state_ ? &state_->transport : nullptr; }

bool Launch::is_master() const { return rank_ == 0; }

int Launch::serve() {
  if (!state_) return 0;
  serve_master(state_->transport, log_);
  // Only rank 0 carries the job's exit code.
  exit_after(kFinalizeSeconds, 0);
  state_->transport.finalize();
  return 0;
}

int Launch::finish(int exit_code) {
  if (!state_) return exit_code;
  state_->pulse.reset();
  std::fflush(nullptr);
  if (!state_->release_workers()) {
    log_.warning("a worker does not answer; ending the job without it");
    exit_after(kFarewellSeconds, exit_code);
    MpiTransport::abort(exit_code);
  }
  exit_after(kFinalizeSeconds, exit_code);
  state_->transport.finalize();
  return exit_code;
}

}  // namespace sprouts
