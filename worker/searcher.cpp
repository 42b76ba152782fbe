#include "worker/searcher.h"

#include <limits>
#include <utility>

namespace sprouts {
namespace {

constexpr float kNoLimit = std::numeric_limits<float>::infinity();

}  // namespace

Searcher::Searcher(SearchTables& tables, const SearchOptions& options)
    : tables_(tables),
      options_(options),
      games_(options.cache_bytes / 4 * 3),
      cache_(options.cache_bytes / 4) {}

void Searcher::start(const Couple& couple) {
  suspend();
  root_ = couple;
  const Fingerprint fingerprint = fingerprint_of(root_.land);
  root_knowledge_ = tables_.facts().find(fingerprint);
  if (!root_knowledge_.settles(root_.heap)) {
    enter(root_.land, fingerprint, root_.heap, {kNoLimit, kNoLimit});
  }
}

bool Searcher::advance(std::uint64_t expansions) {
  const std::uint64_t began_at = entries_;
  while (depth_ > 0 && entries_ - began_at < expansions) step();
  return root_knowledge_.settles(root_.heap);
}

ProofNumbers Searcher::suspend() {
  for (Frame& frame : frames_) frame.limits = {0, 0};
  while (depth_ > 0) step();
  return root_numbers_;
}

void Searcher::start_choice(std::span<const Sum> sums) {
  suspend();
  root_ = {};
  root_knowledge_ = {};
  push_frame({}, {}, 0, {kNoLimit, kNoLimit}).expansion->assign(games_, sums, tables_.facts());
}

Searcher::Frame& Searcher::push_frame(KeyView land, Fingerprint fingerprint, Nimber heap,
                                      ProofNumbers limits) {
  if (depth_ == frames_.size()) frames_.emplace_back();
  Frame& frame = frames_[depth_++];
  frame.land = land;
  frame.fingerprint = fingerprint;
  frame.heap = heap;
  frame.limits = limits;
  frame.deadline = UINT64_MAX;
  frame.began_at = expansions_;
  frame.spent_before = 0;
  frame.looked_up = false;
  if (options_.shared) ++tables_.visitors(couple_id(fingerprint, heap));
  return frame;
}

void Searcher::enter(KeyView land, Fingerprint fingerprint, Nimber heap, ProofNumbers limits) {
  Frame& frame = push_frame(land, fingerprint, heap, limits);
  ++entries_;
  const std::optional<Estimate> earlier = tables_.estimate_of(couple_id(fingerprint, heap));
  if (earlier) frame.spent_before = earlier->spent;
  if (earlier && cache_.take(fingerprint, heap, frame.expansion)) {
    frame.expansion->refresh(tables_.facts());
  } else {
    ++expansions_;
    frame.expansion->expand(games_, land, heap, tables_.facts());
  }
}

// Puts what a frame has found into the tables. It may take the frame's expansion.
void Searcher::remember(Frame& frame) {
  const float spent = std::max(1.F, spent_on(frame));
  const Effort effort = effort_of(static_cast<std::uint64_t>(spent));
  const Knowledge knowledge = frame.expansion->knowledge();
  if (options_.observer)
    options_.observer(frame.land, frame.heap, knowledge, expansions_ - frame.began_at);
  if (frame.expansion->settled()) {
    const bool news = tables_.facts().add(frame.fingerprint, knowledge, effort);
    if (news && effort >= report_threshold_) facts_.push_back({Key(frame.land), knowledge, effort});
  } else {
    tables_.facts().add(frame.fingerprint, knowledge, 0);
    tables_.restore({couple_id(frame.fingerprint, frame.heap), frame.numbers, effort, spent});
    cache_.put(frame.fingerprint, frame.heap, frame.expansion);
  }
}

void Searcher::leave() {
  Frame& frame = frames_[--depth_];
  if (options_.shared) --tables_.visitors(couple_id(frame.fingerprint, frame.heap));
  const bool settled = frame.expansion->settled();
  if (depth_ == 0) {
    root_knowledge_ = frame.expansion->knowledge();
    root_numbers_ = frame.numbers;
  }
  if (!frame.land.empty()) remember(frame);
  if (depth_ == 0) return;
  Frame& parent = frames_[depth_ - 1];
  if (!settled) parent.expansion->remember(parent.chosen, frame.numbers);
  if (settled || expansions_ - frame.began_at > 1) parent.expansion->refresh(tables_.facts());
}

void Searcher::step() {
  Frame& frame = frames_[depth_ - 1];
  if (frame.expansion->settled()) {
    leave();
    return;
  }
  const bool dfpn = options_.kind == SearchKind::kDfpn;
  const std::span<const Option> options = frame.expansion->options();
  NumberSum sum;
  float best = kNoLimit;
  float second = kNoLimit;
  for (std::size_t index = 0; index < options.size(); ++index) {
    const Option& option = options[index];
    const std::uint64_t couple = couple_id(option.fingerprint, option.heap);
    if (dfpn) {
      if (const auto estimate = tables_.estimate_of(couple))
        frame.expansion->remember(index, estimate->numbers);
    }
    const ProofNumbers child = option.child_numbers(option.initial);
    sum.add(child);
    const std::uint64_t noise =
        (couple ^ options_.seed * 0xd6e8feb86659fd93ULL) * 0x9e3779b97f4a7c15ULL;
    float cost = child.lose * (1 + static_cast<float>(noise >> 56) / 8192);
    if (options_.shared)
      cost *= 1 + 8 * static_cast<float>(tables_.visitors(couple).load(std::memory_order_relaxed));
    if (cost < best) {
      second = std::exchange(best, cost);
      frame.chosen = index;
    } else {
      second = std::min(second, cost);
    }
  }
  frame.numbers = sum.total();
  frame.numbers.lose = frame.numbers.lose * kLoseGrowth + kSpentInLose * spent_on(frame);
  frame.numbers.win = frame.numbers.win * kWinGrowth + kSpentInWin * spent_on(frame);
  if (frame.numbers.win >= frame.limits.win || frame.numbers.lose >= frame.limits.lose ||
      expansions_ >= frame.deadline) {
    leave();
    return;
  }

  const Option& option = options[frame.chosen];
  ProofNumbers limits{kNoLimit, kNoLimit};
  if (dfpn) {
    const ProofNumbers child = option.child_numbers(option.initial);
    limits.lose =
        std::max(std::min((frame.limits.win - kSpentInWin * spent_on(frame)) / kWinGrowth * kSlack,
                          second * kPatience + kMargin),
                 child.lose * 1.05F);
    limits.win =
        child.win + (frame.limits.lose - frame.numbers.lose) / (kShare * kLoseGrowth) * kSlack;
    if (option.in_sum) {
      limits = {kNoLimit, std::min(limits.lose - option.rest.lose, limits.win - option.rest.win) /
                              option.step_share};
    }
  }
  const float allowed = std::min({1e15F, (frame.limits.lose - frame.numbers.lose) / kSpentInLose,
                                  (frame.limits.win - frame.numbers.win) / kSpentInWin});
  const std::uint64_t deadline =
      std::min(frame.deadline, expansions_ + 4 + static_cast<std::uint64_t>(allowed * kSlack));
  enter(option.land, option.fingerprint, option.heap, limits);
  frames_[depth_ - 1].deadline = deadline;
}

std::vector<Fact> Searcher::take_facts() { return std::exchange(facts_, {}); }

std::vector<Key> Searcher::take_wanted_lands(std::uint64_t min_expansions) {
  std::vector<Key> lands;
  for (std::size_t level = 0; level < depth_; ++level) {
    Frame& frame = frames_[level];
    if (frame.looked_up || expansions_ - frame.began_at < min_expansions) continue;
    frame.looked_up = true;
    for (const Option& option : frame.expansion->options()) lands.emplace_back(option.land);
  }
  return lands;
}

std::optional<ProofNumbers> Searcher::numbers_of(Fingerprint land, Nimber heap) const {
  const std::optional<Estimate> estimate = tables_.estimate_of(couple_id(land, heap));
  if (!estimate) return std::nullopt;
  return estimate->numbers;
}

}  // namespace sprouts
