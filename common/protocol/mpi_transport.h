// Frames between the ranks of an MPI job. No call but the last blocks, since Open MPI's blocking
// calls burn a core, and hang in silence when a link goes down. Any thread may call, one at a time
// or not.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

namespace sprouts {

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
  bool host_has_rank_zero() const;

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
