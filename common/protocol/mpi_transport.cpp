#include "common/protocol/mpi_transport.h"

#include <mpi.h>

#include <cstdlib>
#include <deque>
#include <limits>
#include <list>
#include <mutex>
#include <thread>
#include <vector>

#include "common/base/clock.h"
#include "common/base/failure.h"
#include "common/protocol/polling.h"

namespace sprouts {
namespace {

constexpr int kTag = 1;
constexpr std::size_t kMostUntakenOffers = 8;

using SharedFrame = std::shared_ptr<const std::string>;

SharedFrame share_frame(std::string frame) {
  if (frame.size() > static_cast<std::size_t>(std::numeric_limits<int>::max())) {
    throw Failure(ExitCode::kInternal, "a message is too large for MPI");
  }
  return std::make_shared<const std::string>(std::move(frame));
}

bool is_done(MPI_Request& request) {
  int done = 0;
  MPI_Test(&request, &done, MPI_STATUS_IGNORE);
  return done != 0;
}

RankGroup form_group(MPI_Comm host, int rank) {
  MPI_Comm members = MPI_COMM_NULL;
  MPI_Comm_split(host, rank == 0 ? 0 : 1, 0, &members);
  RankGroup group;
  MPI_Comm_size(members, &group.ranks);
  MPI_Allreduce(&rank, &group.leader, 1, MPI_INT, MPI_MIN, members);
  const CoreSet own = bound_core_set();
  MPI_Allreduce(own.data(), group.cores.data(), own.size(), MPI_UINT64_T, MPI_BOR, members);
  if (rank == group.leader && group.ranks > 1) {
    group.can_pool = bind_to(group.cores) && !has_address_limit();
    bind_to(own);
  }
  MPI_Allreduce(MPI_IN_PLACE, &group.can_pool, 1, MPI_C_BOOL, MPI_LAND, members);
  MPI_Comm_free(&members);
  return group;
}

}  // namespace

struct MpiTransport::State {
  struct Sending {
    SharedFrame frame;
    MPI_Request request = MPI_REQUEST_NULL;
  };

  struct Receiving {
    std::string frame;
    MPI_Request request = MPI_REQUEST_NULL;
  };

  int rank = 0;
  int size = 1;
  int ranks_on_host = 1;
  RankGroup group;
  std::vector<int> pooling_leaders;  // For each rank, the one that searches for it.
  std::mutex mutex;
  // A queue for each peer, so that one that stalls in mid-frame holds up no other.
  std::vector<std::deque<Sending>> sending;
  std::vector<std::list<Receiving>> receiving;
  std::size_t sends = 0;
  std::size_t receipts = 0;
  int next_peer = 0;

  void begin_send(decltype(MPI_Isend)* mode, int peer, const SharedFrame& frame) {
    Sending& send = sending[peer].emplace_back(Sending{frame});
    mode(frame->data(), static_cast<int>(frame->size()), MPI_BYTE, peer, kTag, MPI_COMM_WORLD,
         &send.request);
    ++sends;
  }

  void retire_sends() {
    for (int peer = 0; peer < size && sends > 0; ++peer) {
      for (auto& queue = sending[peer]; !queue.empty() && is_done(queue.front().request); --sends) {
        queue.pop_front();
      }
    }
  }

  void begin_receipts() {
    for (;;) {
      int found = 0;
      MPI_Message message = MPI_MESSAGE_NULL;
      MPI_Status status;
      MPI_Improbe(MPI_ANY_SOURCE, kTag, MPI_COMM_WORLD, &found, &message, &status);
      // A probe looks before it makes progress, so the first may miss what has just come.
      if (found == 0) MPI_Improbe(MPI_ANY_SOURCE, kTag, MPI_COMM_WORLD, &found, &message, &status);
      if (found == 0) return;
      int bytes = 0;
      MPI_Get_count(&status, MPI_BYTE, &bytes);
      Receiving& receipt = receiving[status.MPI_SOURCE].emplace_back();
      receipt.frame.resize(bytes);
      MPI_Imrecv(receipt.frame.data(), bytes, MPI_BYTE, &message, &receipt.request);
      ++receipts;
    }
  }

  std::optional<Arrival> finish_receipt() {
    for (int turn = 0; turn < size && receipts > 0; ++turn) {
      const int peer = next_peer;
      next_peer = (next_peer + 1) % size;
      auto& queue = receiving[peer];
      if (queue.empty() || !is_done(queue.front().request)) continue;
      Arrival arrival{peer, std::move(queue.front().frame)};
      queue.pop_front();
      --receipts;
      return arrival;
    }
    return std::nullopt;
  }
};

MpiTransport::MpiTransport() : state_(std::make_unique<State>()) {
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
  if (provided < MPI_THREAD_SERIALIZED) {
    throw Failure(ExitCode::kInternal, "this MPI library was built without support for threads");
  }
  MPI_Comm_rank(MPI_COMM_WORLD, &state_->rank);
  MPI_Comm_size(MPI_COMM_WORLD, &state_->size);
  MPI_Comm host = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
  MPI_Comm_size(host, &state_->ranks_on_host);
  state_->group = form_group(host, state_->rank);
  MPI_Comm_free(&host);
  const int leader = state_->group.can_pool ? state_->group.leader : state_->rank;
  state_->pooling_leaders.resize(state_->size);
  MPI_Allgather(&leader, 1, MPI_INT, state_->pooling_leaders.data(), 1, MPI_INT, MPI_COMM_WORLD);
  state_->sending.resize(state_->size);
  state_->receiving.resize(state_->size);
}

MpiTransport::~MpiTransport() = default;

int MpiTransport::rank() const { return state_->rank; }
int MpiTransport::size() const { return state_->size; }
int MpiTransport::ranks_on_host() const { return state_->ranks_on_host; }
const RankGroup& MpiTransport::group() const { return state_->group; }

std::vector<int> MpiTransport::worker_ranks(bool shared_table) const {
  std::vector<int> ranks;
  for (int rank = 1; rank < state_->size; ++rank) {
    if (!shared_table || state_->pooling_leaders[rank] == rank) ranks.push_back(rank);
  }
  return ranks;
}

void MpiTransport::send(std::span<const int> ranks, std::string frame) {
  const SharedFrame shared = share_frame(std::move(frame));
  const std::scoped_lock lock(state_->mutex);
  state_->retire_sends();
  for (const int peer : ranks) state_->begin_send(MPI_Isend, peer, shared);
}

std::size_t MpiTransport::offer(std::span<const int> ranks, std::string frame) {
  const SharedFrame shared = share_frame(std::move(frame));
  const std::scoped_lock lock(state_->mutex);
  state_->retire_sends();
  std::size_t reached = 0;
  for (const int peer : ranks) {
    if (state_->sending[peer].size() >= kMostUntakenOffers) continue;
    // A standard send may end at once, and pile up in the memory of a rank that has stalled.
    state_->begin_send(MPI_Issend, peer, shared);
    ++reached;
  }
  return reached;
}

std::optional<MpiTransport::Arrival> MpiTransport::poll() {
  const std::scoped_lock lock(state_->mutex);
  if (auto arrival = state_->finish_receipt()) return arrival;
  state_->retire_sends();
  state_->begin_receipts();
  return state_->finish_receipt();
}

bool MpiTransport::in_transit() const {
  const std::scoped_lock lock(state_->mutex);
  return state_->sends + state_->receipts > 0;
}

void MpiTransport::finalize() {
  const auto drop_frames_until = [&](const auto& done) {
    while (!done()) {
      if (!poll()) std::this_thread::sleep_for(duration_of(kNapSeconds));
    }
  };
  const auto quiet = [&] { return !in_transit(); };
  // An offer ends only when it is taken, so each rank takes them until all ranks' have ended.
  drop_frames_until(quiet);
  MPI_Request barrier = MPI_REQUEST_NULL;
  MPI_Ibarrier(MPI_COMM_WORLD, &barrier);
  drop_frames_until([&] { return is_done(barrier); });
  drop_frames_until(quiet);
  MPI_Finalize();
}

void MpiTransport::abort(int exit_code) {
  MPI_Abort(MPI_COMM_WORLD, exit_code);
  std::_Exit(exit_code);
}

}  // namespace sprouts
