// What the master knows of each worker: its size, its leases, and whether it keeps up.
#pragma once

#include <deque>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "common/protocol/messages.h"
#include "master/schedule/proof_node.h"

namespace sprouts {

struct Member {
  std::uint64_t incarnation = 0;  // Zero until its Hello.
  int threads = 0;
  std::uint64_t fact_capacity = 0;

  double heard_at = 0;
  double advanced_at = 0;  // When it last got on with its work, or had none.
  bool stalled = false;    // It then gets no job and no update until it shows life.

  std::uint64_t expansions = 0;  // As last reported.
  Counters counters;
  int busy_threads = 0;
  double cpu_seconds = 0;
  std::uint64_t jobs = 0;      // Finished.
  bool outlasted = true;       // Whether the latest of them used its budget and stayed open.
  std::uint64_t answered = 0;  // The latest request.

  std::unordered_map<std::uint64_t, ProofNode*> leases;  // By job.
  std::unordered_set<std::uint64_t> consultations;       // Those jobs that are on expanded couples.
  Orders orders;                                         // Not yet sent, but for the thresholds.

  bool active() const { return incarnation != 0 && !stalled; }
  std::size_t leaves() const { return leases.size() - consultations.size(); }
  void end_lease(std::uint64_t job) {
    leases.erase(job);
    consultations.erase(job);
  }

  // Updates that it has not yet learned are bounded, in the network and in its memory.
  bool has_room() const { return unlearned_bytes_ < kUpdateWindowBytes; }
  void note_update(std::uint64_t serial, std::size_t bytes) {
    assert(unlearned_.empty() || unlearned_.back().first < serial);
    unlearned_.emplace_back(serial, bytes);
    unlearned_bytes_ += bytes;
  }
  // Returns whether that was progress.
  bool learned(std::uint64_t serial) {
    const std::size_t before = unlearned_.size();
    for (; !unlearned_.empty() && unlearned_.front().first <= serial; unlearned_.pop_front()) {
      unlearned_bytes_ -= unlearned_.front().second;
    }
    return unlearned_.size() < before;
  }
  bool caught_up() const { return unlearned_.empty(); }

 private:
  static constexpr std::size_t kUpdateWindowBytes = std::size_t{2} << 20;

  std::deque<std::pair<std::uint64_t, std::size_t>> unlearned_;
  std::size_t unlearned_bytes_ = 0;
};

using Roster = std::vector<Member>;

}  // namespace sprouts
