#include "common/guide/model/trainer.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/host/work_guard.h"

namespace sprouts {
namespace {

// Of sixteen draws, by kind. Losses are the fewest and say the most.
constexpr std::array<std::size_t, Example::kKinds> kDrawShares{4, 6, 2, 4};
constexpr std::size_t kAllShares = 16;
constexpr std::uint64_t kDrawsPerStep = 256;
// A step of the layers takes as long as a whole batch, so it waits for several. A short fit waits
// for fewer, so that it has this many steps.
constexpr std::uint64_t kWantedSteps = 1000;
constexpr std::uint64_t kLeastBatchesPerStep = 2;
constexpr std::uint64_t kMostBatchesPerStep = 8;
// With more passes over the examples of the first kind, a fit would learn them by heart.
constexpr std::size_t kMostEpochs = 12;
constexpr float kMostWeight = 32;
// So that the features also serve where the memory has no row.
constexpr double kShareWithoutMemory = 0.25;

}  // namespace

Trainer::Trainer(std::size_t memory_bytes, std::uint64_t seed, SharedModel misere_guide)
    : pools_(Example::kKinds, ExamplePool(memory_bytes / 8 * 7 / Example::kKinds)),
      game_(std::make_unique<plane::PlaneGame>(memory_bytes / 8,
                                               std::span<const std::string_view>())),
      dice_(seed) {
  if (misere_guide)
    reader_ = std::make_unique<misere::PositionReader>(std::move(misere_guide), memory_bytes / 8);
}

void Trainer::add(Example example) {
  ExamplePool& open = pool_of(Example::Kind::kOpen);
  if (example.kind < Example::Kind::kOpen) open.withdraw(example);
  if (!dice_.happens(example.weight)) return;
  ExamplePool& pool = pool_of(example.kind);
  &pool == &open ? pool.replace(std::move(example)) : pool.add(std::move(example));
}

Trainer::Groups Trainer::by_kind() const {
  Groups groups;
  for (std::size_t kind = 0; kind < Example::kKinds; ++kind) {
    pools_[kind].for_each([&](const Example& example) {
      const auto copies = std::lrint(std::clamp(example.weight, 1.F, kMostWeight));
      groups[kind].insert(groups[kind].end(), copies, &example);
    });
  }
  return groups;
}

Loss Trainer::loss_on(const Example& example, const NetworkDraft& network, bool recalls) {
  assert((variant_of(example.land) == Variant::kMisere) == (reader_ != nullptr));
  const auto outputs = [&] {
    return evaluate(tree_, network.weights,
                    recalls ? network.memory.view() : plane::MemoryView<float>(), trace_);
  };
  if (reader_) {
    const misere::Clues clues = reader_->read(example.land, tree_);
    return loss_of(example, outputs(), clues);
  }
  tree_.span(game_->graph_of(example.land));
  return loss_of(example, outputs());
}

// A whole batch is drawn first, so that its waits for memory overlap.
void Trainer::draw(const Groups& groups, std::vector<const Example*>& batch) {
  batch.clear();
  for (std::size_t kind = 0; kind < Example::kKinds; ++kind) {
    const std::vector<const Example*>& group = groups[kind];
    for (std::size_t left = std::min(kDrawShares[kind] * kDrawsPerStep / kAllShares, group.size());
         left > 0; --left)
      batch.push_back(dice_.pick(group));
  }
  for (const Example* example : batch) __builtin_prefetch(example);
  for (const Example* example : batch) __builtin_prefetch(example->land.data());
}

// Returns the sum of the losses.
double Trainer::step(NetworkDraft& network, std::span<const Example* const> batch,
                     const plane::TransposedLayers& back, plane::Gradient& gradient, float pace) {
  double total = 0;
  for (const Example* example : batch) {
    const Loss loss = loss_on(*example, network, !dice_.happens(kShareWithoutMemory));
    total += loss.value;
    add_gradient(tree_, back, trace_, loss.slopes, gradient);
    optimizer_->step_memory(network.memory, trace_, pace);
  }
  optimizer_->step_rows(network.weights, gradient, pace);
  return total;
}

double Trainer::fit(NetworkDraft& network, std::uint64_t draws, float pace) {
  const Groups groups = by_kind();
  const auto first = std::ranges::find_if(groups, [](const auto& group) { return !group.empty(); });
  if (first == groups.end()) return 0;
  draws = std::min<std::uint64_t>(
      draws, first->size() * kMostEpochs * kAllShares / kDrawShares[first - groups.begin()]);
  const std::uint64_t batches =
      std::clamp(draws / kDrawsPerStep / kWantedSteps, kLeastBatchesPerStep, kMostBatchesPerStep);
  const std::uint64_t steps = draws / kDrawsPerStep / batches + 1;
  const auto gradient = std::make_unique<plane::Gradient>();
  std::vector<const Example*> batch;
  double late_loss = 0;
  double late_draws = 0;
  for (std::uint64_t index = 0; index < steps; ++index) {
    // The pace rises over the first steps, and then falls to nothing.
    const float done = (static_cast<float>(index) + 0.5F) / static_cast<float>(steps);
    const float now = pace * std::min({30 * done, 1.F, 1.3F * (1 - done)});
    const plane::TransposedLayers back(network.weights.layers);
    for (std::uint64_t count = 0; count < batches; ++count) {
      draw(groups, batch);
      const double loss = step(network, batch, back, *gradient, now);
      network.draws += batch.size();
      if (8 * (steps - 1 - index) >= steps) continue;
      late_loss += loss;
      late_draws += static_cast<double>(batch.size());
    }
    optimizer_->step_layers(network.weights.layers, gradient->slopes.layers, now);
    WorkGuard::note_work(600 * batches * kDrawsPerStep, 0);
  }
  return late_loss / late_draws;
}

}  // namespace sprouts
