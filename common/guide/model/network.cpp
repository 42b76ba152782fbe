#include "common/guide/model/network.h"

#include "common/game/plane/scramble.h"
#include "common/guide/model/fixed_sum.h"

namespace sprouts::plane {
namespace {

constexpr std::size_t kRelus = kWidth / 2;
// Keeps any weights from overflowing in a deep tree. Trained ones stay far below it.
constexpr float kMostState = 64;

// Outputs reach twice as far as the other values.
constexpr int kOutputFraction = kValueFraction - 1;

using Source = MessageSource;

template <typename Sum, typename OutputSum>
class ForwardPass {
 public:
  using Number = typename Sum::Row::value_type;
  using Step = typename TraceOf<Number>::Step;
  using Memory = MemoryView<std::conditional_t<std::is_same_v<Number, Fixed>, std::int8_t, float>>;

  // Training has no cache, since the backward pass needs a trace without gaps.
  ForwardPass(const WeightsOf<Number>& weights, Memory memory, TraceOf<Number>& trace,
              RowCache* cache = nullptr)
      : weights_(weights), memory_(memory), trace_(trace), cache_(cache) {}

  SPROUTS_INLINE void run(std::span<const Branch> branches, typename OutputSum::Row& outputs) {
    if (trace_.steps.size() < branches.size()) trace_.steps.resize(branches.size());
    trace_.features.clear();
    trace_.recalls.clear();
    if constexpr (kCaches) prefetch(branches);
    for (std::size_t index = 0; index < branches.size(); ++index) prepare(branches, index);
    for (std::size_t index = branches.size(); index-- > 1;) {
      Step& step = trace_.steps[index];
      if (step.source == Source::kNotNeeded) continue;
      if (step.source == Source::kComputed) find_message(branches[index], step);
      Sum gated(step.message);
      gated.multiply(Sum(step.gate));
      const std::size_t parent = branches[index].parent;
      gated.add_to(trace_.steps[parent].input);
      recall(name_of_joint(branches[parent], branches[index]), parent);
    }
    find_state(trace_.steps[0]);
    Sum hidden(weights_.hidden_offset);
    hidden.add_product(trace_.steps[0].state, weights_.layers.hidden);
    hidden.relu();
    hidden.store(trace_.hidden);
    OutputSum output;
    output.add_product(trace_.hidden, weights_.layers.output);
    output.store(outputs);
  }

 private:
  static constexpr bool kCaches = std::is_same_v<Number, Fixed>;

  SPROUTS_INLINE const RowOf<Number>* cached(std::uint64_t hash) const {
    if constexpr (kCaches) return cache_->find(hash);
    return nullptr;
  }
  SPROUTS_INLINE void keep(std::uint64_t hash, Sum& sum) {
    if constexpr (kCaches) sum.store(cache_->put(hash));
  }

  SPROUTS_INLINE void recall(std::uint64_t name, std::size_t step) {
    if (memory_.tags.empty()) return;
    if constexpr (!kCaches) trace_.recalls.emplace_back(name, step);
    const auto* found = memory_.find(name);
    if (found == nullptr) return;
    constexpr int kScale = kCaches ? (1 << kValueFraction) / kMemorySteps : 1;
    const auto row = *found;
    RowOf<Number>& input = trace_.steps[step].input;
    for (std::size_t at = 0; at < kMemoryWidth; ++at)
      input[kFirstRecalled + at] += static_cast<Number>(row[at] * kScale);
  }

  // Adds the rows of the features that `list` gives.
  template <typename List>
  SPROUTS_INLINE void add_features(std::uint64_t hash, List list, Sum& total) {
    if (const auto* known = cached(hash)) return total.add(*known);
    const std::size_t first = trace_.features.size();
    list();
    Sum sum;
    for (const Feature& feature : std::span(trace_.features).subspan(first))
      sum.add(weights_.features[feature.index], feature.value);
    keep(hash, sum);
    total.add(sum);
  }

  // Inverted, since it shares the cache with the hashes of branches, which are mixed alike.
  static std::uint64_t region_hash(const Branch& branch) {
    return scramble(~branch.shape->hash ^ std::uint64_t{branch.zeros} << 40);
  }

  static std::uint64_t ports_hash(const Branch& branch, PortSet ports, PortRole role) {
    return scramble(scramble(region_hash(branch) + static_cast<std::uint64_t>(role)) + ports);
  }

  // The rows that every pass needs, so that the waits for them overlap.
  SPROUTS_INLINE void prefetch(std::span<const Branch> branches) const {
    cache_->prefetch(region_hash(branches[0]));
    for (const Branch& branch : branches.subspan(1)) {
      if (branch.parent != 0) break;
      cache_->prefetch(branch.hash);
      cache_->prefetch(ports_hash(branches[0], branch.from_parent, PortRole::kToChild));
    }
  }

  SPROUTS_INLINE void add_ports(const Branch& branch, PortSet ports, PortRole role, Sum& total) {
    if (ports == 0) return;
    add_features(
        ports_hash(branch, ports, role),
        [&] { list_port_features(*branch.shape, branch.zeros, ports, role, trace_.features); },
        total);
  }

  // All that does not depend on the children.
  SPROUTS_INLINE void prepare(std::span<const Branch> branches, std::size_t index) {
    const Branch& branch = branches[index];
    Step& step = trace_.steps[index];
    step.source = Source::kComputed;
    if (index > 0 && kCaches) {
      if (trace_.steps[branch.parent].source != Source::kComputed) {
        step.source = Source::kNotNeeded;
        return;
      }
      if (const auto* message = cached(branch.hash)) {
        Sum(*message).store(step.message);
        step.source = Source::kCached;
      }
    }
    step.first_feature = trace_.features.size();
    if (step.source == Source::kComputed) {
      Sum input(weights_.input_offsets[branch.lives % 2]);
      add_features(
          region_hash(branch), [&] { list_features(*branch.shape, branch.zeros, trace_.features); },
          input);
      add_ports(branch, branch.to_parent, PortRole::kToParent, input);
      add_ports(branch, branch.in_cycles, PortRole::kInCycle, input);
      input.store(step.input);
      for_names_of(branch, [&](std::uint64_t name) SPROUTS_INLINE { recall(name, index); });
    }
    step.first_gate_feature = trace_.features.size();
    Sum gate;
    add_ports(branches[branch.parent], branch.from_parent, PortRole::kToChild, gate);
    gate.shift(1);
    gate.store(step.gate);
    step.end_of_features = trace_.features.size();
  }

  SPROUTS_INLINE void find_state(Step& step) {
    Sum bent(step.input);
    bent.relu_and_wave(kRelus);
    bent.store(step.bent);
    Sum state(weights_.state_offset);
    state.add_product(step.bent, weights_.layers.state);
    state.relu();
    state.cap(kMostState);
    state.store(step.state);
  }

  SPROUTS_INLINE void find_message(const Branch& branch, Step& step) {
    find_state(step);
    Sum message;
    message.add_product(step.state, weights_.layers.message);
    message.store(step.message);
    keep(branch.hash, message);
  }

  const WeightsOf<Number>& weights_;
  const Memory memory_;
  TraceOf<Number>& trace_;
  RowCache* cache_;
};

template <std::size_t kLanes>
class BackwardPass {
 public:
  BackwardPass(const TransposedLayers& back, Trace& trace, Gradient& gradient)
      : back_(back), trace_(trace), gradient_(gradient), total_(gradient.slopes) {}

  SPROUTS_INLINE void run(std::span<const Branch> branches, const Outputs& slopes) {
    for (std::size_t index = 0; index < branches.size(); ++index) {
      Trace::Step& step = trace_.steps[index];
      assert(step.source == Source::kComputed);
      Sum state_slope;
      if (index == 0) {
        through_outputs(slopes, state_slope);
      } else {
        through_message(step, trace_.steps[branches[index].parent].input_slope, state_slope);
      }
      state_slope.keep_where(step.state);
      state_slope.add_to(total_.state_offset);
      Sum input_slope;
      through_layer(back_.state, step.bent, state_slope, total_.layers.state, input_slope);
      input_slope.back_through_relu_and_wave(kRelus, step.input);
      input_slope.store(step.input_slope);
      input_slope.add_to(total_.input_offsets[branches[index].lives % 2]);
      add_to_features(step.first_feature, step.first_gate_feature, input_slope);
    }
  }

 private:
  using Sum = Accumulator<kLanes, kWidth>;

  // Through out = input * layer: adds to the layer's gradient and to the input's slope.
  template <std::size_t kSize>
  SPROUTS_INLINE static void through_layer(const std::array<Activations, kSize>& transposed,
                                           const Activations& input,
                                           Accumulator<kLanes, kSize>& slope,
                                           std::array<std::array<float, kSize>, kWidth>& gradient,
                                           Sum& input_slope) {
    alignas(64) std::array<float, kSize> slopes;
    slope.store(slopes);
    slope.add_outer_product(input, gradient);
    input_slope.add_product(slopes, transposed);
  }

  SPROUTS_INLINE void through_outputs(const Outputs& slopes, Sum& state_slope) {
    Accumulator<kLanes, kOutputs> output_slope(slopes);
    Sum hidden_slope;
    through_layer(back_.output, trace_.hidden, output_slope, total_.layers.output, hidden_slope);
    hidden_slope.keep_where(trace_.hidden);
    hidden_slope.add_to(total_.hidden_offset);
    through_layer(back_.hidden, trace_.steps[0].state, hidden_slope, total_.layers.hidden,
                  state_slope);
  }

  SPROUTS_INLINE void through_message(const Trace::Step& step, const Activations& parent_slope,
                                      Sum& state_slope) {
    Sum gate_slope(parent_slope);
    gate_slope.multiply(Sum(step.message));
    add_to_features(step.first_gate_feature, step.end_of_features, gate_slope);
    Sum message_slope(parent_slope);
    message_slope.multiply(Sum(step.gate));
    through_layer(back_.message, step.state, message_slope, total_.layers.message, state_slope);
  }

  SPROUTS_INLINE void add_to_features(std::size_t first, std::size_t end, const Sum& slope) {
    for (const Feature& feature : std::span(trace_.features).subspan(first, end - first)) {
      slope.add_to(total_.features[feature.index], feature.value);
      if (gradient_.listed[feature.index]) continue;
      gradient_.features.push_back(feature.index);
      gradient_.listed[feature.index] = true;
    }
  }

  const TransposedLayers& back_;
  Trace& trace_;
  Gradient& gradient_;
  Weights& total_;
};

}  // namespace

TransposedLayers::TransposedLayers(const Layers& layers) {
  transpose(layers.state, state);
  transpose(layers.message, message);
  transpose(layers.hidden, hidden);
  transpose(layers.output, output);
}

void to_fixed_point(FixedWeights& weights) {
  const auto convert = [](auto&& rows, int fraction) SPROUTS_INLINE {
    for (auto& row : rows) {
      for (Fixed& weight : row) weight = to_fixed(weight_from(weight), fraction);
    }
  };
  with_widest_lanes([&]<std::size_t>() SPROUTS_INLINE {
    convert(weights.rows().first(Weights::kVectorRows), kValueFraction);
    convert(weights.layers.state, kWeightFraction);
    convert(weights.layers.message, kWeightFraction);
    convert(weights.layers.hidden, kWeightFraction);
    convert(weights.layers.output, kWeightFraction + kOutputFraction - kValueFraction);
  });
}

Outputs evaluate(const RegionTree& land, const Weights& weights, MemoryView<float> memory,
                 Trace& trace) {
  Outputs outputs;
  with_widest_lanes([&]<std::size_t kLanes>() SPROUTS_INLINE {
    ForwardPass<Accumulator<kLanes, kWidth>, Accumulator<kLanes, kOutputs>>(weights, memory, trace)
        .run(land.branches(), outputs);
  });
  return outputs;
}

Outputs evaluate(const RegionTree& land, const FixedWeights& weights,
                 MemoryView<std::int8_t> memory, FixedTrace& trace, RowCache& cache) {
  Outputs outputs;
  with_widest_lanes([&]<std::size_t kLanes>() SPROUTS_INLINE {
    std::array<Fixed, kOutputs> fixed;
    ForwardPass<FixedSum<kLanes, kWidth>, FixedSum<kLanes, kOutputs>>(weights, memory, trace,
                                                                      &cache)
        .run(land.branches(), fixed);
    for (std::size_t at = 0; at < kOutputs; ++at)
      outputs[at] = static_cast<float>(fixed[at]) / (1 << kOutputFraction);
  });
  return outputs;
}

void add_gradient(const RegionTree& land, const TransposedLayers& back, Trace& trace,
                  const Outputs& slopes, Gradient& gradient) {
  with_widest_lanes([&]<std::size_t kLanes>() SPROUTS_INLINE {
    BackwardPass<kLanes>(back, trace, gradient).run(land.branches(), slopes);
  });
}

}  // namespace sprouts::plane
