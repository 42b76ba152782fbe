#include "master/split/split.h"

#include <algorithm>
#include <numeric>

#include "master/split/grouping.h"
#include "master/split/proof_forecast.h"

namespace sprouts {
namespace {

constexpr std::size_t kExpandedClaims = 3000;
constexpr std::size_t kMostTasks = 1000;
constexpr int kMostDescents = 12;

// Each claim is a piece of work: one expansion if it is expanded, and otherwise all of its size.
Overlaps overlaps_of(const std::vector<Claim>& claims, const std::vector<std::size_t>& tasks) {
  Overlaps overlaps;
  for (const Claim& claim : claims) overlaps.weights.push_back(claim.expanded ? 1 : claim.size);
  for (const std::size_t task : tasks) {
    std::vector<bool> seen(claims.size());
    std::vector<std::size_t> reached{task};
    for (std::size_t next = 0; next < reached.size(); ++next) {
      for (const std::size_t need : claims[reached[next]].needs) {
        if (!seen[need]) reached.push_back(need);
        seen[need] = true;
      }
    }
    overlaps.needs.push_back(std::move(reached));
  }
  return joined(overlaps);
}

struct Shares {
  explicit Shares(const Overlaps& overlaps) {
    std::vector<unsigned> users(overlaps.weights.size());
    for (const auto& pieces : overlaps.needs) {
      for (const std::size_t piece : pieces)
        whole += users[piece]++ == 0 ? overlaps.weights[piece] : 0;
    }
    for (const auto& pieces : overlaps.needs) {
      own.push_back(0);
      all.push_back(0);
      for (const std::size_t piece : pieces) {
        own.back() += users[piece] == 1 ? overlaps.weights[piece] : 0;
        all.back() += overlaps.weights[piece];
      }
    }
  }

  double whole = 0;
  std::vector<double> own;  // For each task, what no other needs.
  std::vector<double> all;
};

// Puts a task's needs in its place while it alone is too much for one part. A lost bet can cost
// many times the whole, so it makes one only where there would be too few tasks.
std::vector<std::size_t> choose_tasks(const std::vector<Claim>& claims, std::size_t parts) {
  std::vector<std::size_t> tasks{0};
  for (int descent = 0; descent < kMostDescents; ++descent) {
    const Shares shares(overlaps_of(claims, tasks));
    std::vector<std::size_t> finer;
    for (std::size_t index = 0; index < tasks.size(); ++index) {
      const Claim& claim = claims[tasks[index]];
      const bool is_large = shares.own[index] * static_cast<double>(parts) > 0.6 * shares.whole;
      const bool divides = !claim.needs.empty() && tasks.size() + claim.needs.size() <= kMostTasks;
      if (is_large && divides && (!claim.is_bet || tasks.size() < parts)) {
        finer.insert(finer.end(), claim.needs.begin(), claim.needs.end());
      } else {
        finer.push_back(tasks[index]);
      }
    }
    std::ranges::sort(finer);
    finer.erase(std::unique(finer.begin(), finer.end()), finer.end());
    if (finer == tasks) break;
    tasks = std::move(finer);
  }
  return tasks;
}

}  // namespace

std::vector<Part> split_target(StoreView& view, const std::string& target, std::size_t count) {
  std::vector<Part> parts(count);
  const SearchTree tree = read_search_tree(view, target, 300);
  if (tree[0].outcome != Outcome::kUnknown) return parts;
  const std::vector<Claim> claims = forecast_proof(view, target, tree, kExpandedClaims);
  const std::vector<std::size_t> tasks = choose_tasks(claims, count);
  const Overlaps overlaps = overlaps_of(claims, tasks);
  const Grouping grouping = group_tasks(overlaps, count);
  const Shares shares(overlaps);

  std::vector<std::size_t> order(tasks.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t task) { return shares.all[task]; });
  for (const std::size_t task : order) {
    parts[grouping.group_of[task]].positions.push_back(
        tasks[task] == 0 ? tree[0].name : view.games().text_of(claims[tasks[task]].sum));
  }
  for (std::size_t part = 0; part < count; ++part)
    parts[part].share = grouping.loads[part] / shares.whole;
  return parts;
}

}  // namespace sprouts
