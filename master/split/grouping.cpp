#include "master/split/grouping.h"

#include <algorithm>
#include <cassert>
#include <map>
#include <numeric>

#include "common/host/work_guard.h"

namespace sprouts {
namespace {

constexpr int kMostPasses = 20;

class Group {
 public:
  explicit Group(const Overlaps& overlaps) : overlaps_(overlaps), users_(overlaps.weights.size()) {}

  // What the task would add to the load.
  double extra(std::size_t task) const {
    double weight = 0;
    for (const std::size_t piece : overlaps_.needs[task])
      weight += users_[piece] == 0 ? overlaps_.weights[piece] : 0;
    WorkGuard::note_work(overlaps_.needs[task].size(), 0);
    return weight;
  }
  void add(std::size_t task) {
    load_ += extra(task);
    for (const std::size_t piece : overlaps_.needs[task]) ++users_[piece];
    ++tasks_;
  }
  void remove(std::size_t task) {
    for (const std::size_t piece : overlaps_.needs[task]) --users_[piece];
    load_ -= extra(task);
    --tasks_;
  }
  double load() const { return load_; }
  std::size_t tasks() const { return tasks_; }

 private:
  const Overlaps& overlaps_;
  std::vector<unsigned> users_;
  std::size_t tasks_ = 0;
  double load_ = 0;
};

// An empty group comes first: whoever asks for a part means to use it.
std::size_t best_group(const std::vector<Group>& groups, std::size_t task) {
  std::vector<std::pair<bool, double>> costs;
  for (const Group& group : groups) {
    const double extra = group.extra(task);
    costs.emplace_back(group.tasks() > 0, extra * (2 * group.load() + extra));
  }
  return static_cast<std::size_t>(std::ranges::min_element(costs) - costs.begin());
}

}  // namespace

Overlaps joined(const Overlaps& overlaps) {
  // Each task divides the classes of pieces into those that it needs and the rest.
  std::vector<std::size_t> class_of(overlaps.weights.size());
  std::size_t classes = 1;
  for (const std::vector<std::size_t>& pieces : overlaps.needs) {
    std::map<std::size_t, std::size_t> divided;
    for (const std::size_t piece : pieces)
      class_of[piece] =
          divided.try_emplace(class_of[piece], classes + divided.size()).first->second;
    classes += divided.size();
  }
  Overlaps result;
  std::map<std::size_t, std::size_t> numbers;
  for (std::size_t piece = 0; piece < class_of.size(); ++piece) {
    class_of[piece] = numbers.try_emplace(class_of[piece], numbers.size()).first->second;
    result.weights.resize(numbers.size());
    result.weights[class_of[piece]] += overlaps.weights[piece];
  }
  for (std::vector<std::size_t> pieces : overlaps.needs) {
    for (std::size_t& piece : pieces) piece = class_of[piece];
    std::ranges::sort(pieces);
    result.needs.emplace_back(pieces.begin(), std::unique(pieces.begin(), pieces.end()));
  }
  return result;
}

Grouping group_tasks(const Overlaps& overlaps, std::size_t count) {
  assert(count > 0);
  std::vector<Group> groups(count, Group(overlaps));
  std::vector<double> sizes;
  for (std::size_t task = 0; task < overlaps.needs.size(); ++task)
    sizes.push_back(groups[0].extra(task));
  std::vector<std::size_t> order(sizes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t task) { return sizes[task]; });

  Grouping grouping{std::vector<std::size_t>(sizes.size()), {}};
  bool moved = true;
  for (int pass = 0; moved && pass < kMostPasses; ++pass) {
    moved = pass == 0;
    for (const std::size_t task : order) {
      std::size_t& group = grouping.group_of[task];
      if (pass > 0) groups[group].remove(task);
      const std::size_t best = best_group(groups, task);
      moved = moved || best != group;
      groups[group = best].add(task);
    }
  }
  for (const Group& group : groups) grouping.loads.push_back(group.load());
  return grouping;
}

}  // namespace sprouts
