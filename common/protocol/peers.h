// The workers to which a worker tells the facts that the master does not pass on.
#pragma once

#include <algorithm>
#include <vector>

namespace sprouts {

// The nearest others on a ring of that many workers. Each peer's facts take about a 500th of a
// worker's time, and those of a thousand threads are all that its one rank can read.
inline std::vector<int> peers_of(int worker, int workers, int threads) {
  const int each_way = std::clamp(512 / threads, 1, 32);
  std::vector<int> peers;
  for (int other = 0; other < workers; ++other) {
    const int ahead = (other - worker + workers) % workers;
    if (ahead != 0 && std::min(ahead, workers - ahead) <= each_way) peers.push_back(other);
  }
  return peers;
}

}  // namespace sprouts
