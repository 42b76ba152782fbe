#include "master/cli/driver/launch.h"

#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <numeric>
#include <thread>

#include "common/protocol/codec.h"
#include "common/protocol/mpi_transport.h"
#include "master/cli/driver/clock.h"
#include "master/cli/driver/host.h"
#include "master/cli/driver/log.h"
#include "master/cli/driver/signals.h"
#include "master/cli/driver/worker_rank.h"

namespace sprouts {
namespace {

constexpr double kAliveSeconds = 0.5;
constexpr double kFarewellSeconds = 10;
constexpr double kFinalizeSeconds = 30;

MpiTransport* current_transport = nullptr;

// MPI_Finalize and MPI_Abort both wait for ever on a link that is down.
void exit_after(double seconds, int exit_code) {
  std::fflush(nullptr);
  std::thread([=] {
    std::this_thread::sleep_for(duration_of(seconds));
    std::_Exit(exit_code);
  }).detach();
}

}  // namespace

struct Launch::State {
  MpiTransport transport;
  std::vector<int> workers;

  // Commands also do long work of their own, and workers must not take that for a dead master.
  std::thread pulse;
  std::mutex mutex;
  std::condition_variable changed;
  bool ending = false;

  void beat() {
    std::unique_lock lock(mutex);
    while (!changed.wait_for(lock, duration_of(kAliveSeconds), [&] { return ending; })) {
      transport.send(workers, encode_message(Notice::kAlive));
    }
  }

  void end_pulse() {
    {
      const std::scoped_lock lock(mutex);
      ending = true;
    }
    changed.notify_all();
    if (pulse.joinable()) pulse.join();
  }

  bool release_workers() {
    transport.send(workers, encode_message(Notice::kExit));
    const std::string farewell = encode_message(Notice::kExit);
    Vigil vigil;
    for (std::size_t left = workers.size(); left > 0;) {
      if (vigil.read() > kFarewellSeconds) return false;
      if (const std::optional<MpiTransport::Arrival> arrival = transport.poll()) {
        left -= arrival->frame == farewell ? 1 : 0;
      } else {
        std::this_thread::sleep_for(duration_of(0.001));
      }
    }
    return true;
  }
};

Launch::Launch() {
  if (launched_ranks() == 1) {
    if (const char* task = std::getenv("SLURM_PROCID");
        task != nullptr && std::string_view(task) == "1") {
      log_warning("Slurm started several tasks that cannot reach each other; use srun --mpi=pmix");
    }
    return;
  }
  // A signal may come while MPI starts, and every rank gets it.
  catch_stop_signals();
  state_ = std::make_unique<State>();
  if (state_->transport.size() == 1) return;
  current_transport = &state_->transport;
  if (!is_master()) return;
  state_->workers.resize(state_->transport.size() - 1);
  std::iota(state_->workers.begin(), state_->workers.end(), 1);
  state_->pulse = std::thread([this] { state_->beat(); });
}

Launch::~Launch() {
  current_transport = nullptr;
  if (state_) state_->end_pulse();
}

MpiTransport* Launch::transport() { return current_transport; }

bool Launch::is_master() const { return !state_ || state_->transport.rank() == 0; }

int Launch::serve() {
  serve_master(state_->transport);
  // Only rank 0 carries the job's exit code.
  exit_after(kFinalizeSeconds, 0);
  while (state_->transport.in_transit()) {
    if (!state_->transport.poll()) std::this_thread::sleep_for(duration_of(0.001));
  }
  state_->transport.finalize();
  return 0;
}

int Launch::finish(int exit_code) {
  if (!state_) return exit_code;
  state_->end_pulse();
  std::fflush(nullptr);
  if (!state_->release_workers()) {
    log_warning("a worker does not answer; ending the job without it");
    exit_after(kFarewellSeconds, exit_code);
    MpiTransport::abort(exit_code);
  }
  exit_after(kFinalizeSeconds, exit_code);
  state_->transport.finalize();
  return exit_code;
}

}  // namespace sprouts
