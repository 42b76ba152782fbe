// Frames between the ranks of an MPI job. No call but the last blocks, since Open MPI's blocking
// calls burn a core, and hang in silence when a link goes down. Any thread may call, one at a time
// or not.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/host/host.h"

namespace sprouts {

// The worker ranks of one host. The first of them, their leader, can take the cores and the memory
// of all, and so search with threads on one table.
struct RankGroup {
  int leader = 0;
  int ranks = 1;
  CoreSet cores = {};    // That any of them is bound to.
  bool can_pool = true;  // Whether the host lets the leader have that much.
};

class MpiTransport {
 public:
  struct Arrival {
    int rank;
    std::string frame;
  };

  // Starts MPI. A process does so once at most.
  MpiTransport();
  MpiTransport(const MpiTransport&) = delete;
  MpiTransport& operator=(const MpiTransport&) = delete;
  ~MpiTransport();

  int rank() const;
  int size() const;
  int ranks_on_host() const;
  const RankGroup& group() const;  // Rank 0 has its own.
  // The ranks that search: all but the first, or with `shared_table` only one of each group that
  // can.
  std::vector<int> worker_ranks(bool shared_table) const;

  // Frames from one rank to another arrive in order.
  void send(std::span<const int> ranks, std::string frame);
  // The same, but it passes over a rank that has left several earlier frames untaken. Returns how
  // many ranks it was sent to.
  std::size_t offer(std::span<const int> ranks, std::string frame);
  // Also moves sends along, so call it often.
  std::optional<Arrival> poll();
  // Whether a frame is on its way in or out, and polling should not pause for long.
  bool in_transit() const;

  // Waits for every rank to do the same, and drops the frames that arrive meanwhile.
  void finalize();
  // Ends every rank.
  [[noreturn]] static void abort(int exit_code);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sprouts
