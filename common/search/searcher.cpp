#include "common/search/searcher.h"

#include <cmath>
#include <utility>

#include "common/host/work_guard.h"

namespace sprouts {
namespace {

// A factor between 1 and 1.03 that breaks ties by the seed.
float jitter(std::uint64_t couple, std::uint64_t seed) {
  const std::uint64_t noise = (couple ^ seed * 0xd6e8feb86659fd93ULL) * 0x9e3779b97f4a7c15ULL;
  return 1 + static_cast<float>(noise >> 56) / 8192;
}

// A child that looks won is best left to the thread that has it, since its siblings are needed too.
// One that looks lost is worth helping with: any other reply would be a second proof.
float crowding_of(ProofNumbers child, float appeal, int visitors) {
  return 1 + kCrowding * static_cast<float>(visitors) *
                 std::sqrt(std::min(child.lose / child.win, kMostCrowdingOdds)) / appeal;
}

}  // namespace

Searcher::Searcher(SearchTables& tables, const SearchOptions& options)
    : tables_(tables),
      options_(options),
      games_(options.games
                 ? options.games
                 : std::make_shared<ModelledGames>(SearchOptions::for_games(options.cache_bytes),
                                                   options.model, options.guesses)),
      cache_(options.cache_bytes / 16 * 3),
      lists_(options.cache_bytes / 16) {
  if (!options.games) games_->set_outlines(options.outlines);
}

void Searcher::start(const Couple& couple) {
  suspend();
  root_ = couple;
  const Fingerprint fingerprint = fingerprint_of(root_.land);
  root_knowledge_ = tables_.facts().find(fingerprint);
  if (!root_knowledge_.settles(root_.heap)) {
    enter(root_.land, fingerprint, root_.heap, {kNoLimit, kNoLimit});
  }
}

void Searcher::start_consultation(const Couple& couple, float spent) {
  start(couple);
  consulting_ = Consulting::kAsking;
  if (depth_ > 0) frames_[0].spent_before = std::max(frames_[0].spent_before, spent);
}

std::vector<Analogy> Searcher::analogies() {
  if (depth_ == 0) return {};
  unwind_to(1);
  refresh(frames_[0]);
  return frames_[0].expansion->analogies();
}

bool Searcher::advance(std::uint64_t expansions) {
  const std::uint64_t began_at = entries_;
  while (depth_ > 0 && !consulted() && entries_ - began_at < expansions) step();
  return root_knowledge_.settles(root_.heap);
}

bool Searcher::finish(const std::function<bool()>& go_on) {
  constexpr std::uint64_t kSlice = 512;
  assert(!options_.shared);
  for (;;) {
    const bool solved = advance(kSlice);
    const bool stopped = !solved && go_on && !go_on();
    tables_.grow();
    if (solved || stopped) return solved;
  }
}

void Searcher::refresh(Frame& frame) {
  frame.expansion->refresh(tables_.facts());
  frame.expansion->count(counters_);
  frame.stale = true;
}

void Searcher::unwind_to(std::size_t depth) {
  while (depth_ > depth) {
    if (Frame& frame = frames_[depth_ - 1]; !frame.expansion->settled()) survey(frame);
    leave();
  }
}

void Searcher::leave_settled_couples() {
  for (std::size_t level = 0; level < depth_; ++level) {
    Frame& frame = frames_[level];
    if (frame.land.empty() || !tables_.facts().find(frame.fingerprint).settles(frame.heap))
      continue;
    if (!frame.expansion->settled()) counters_.overtaken_expansions += expansions_ - frame.began_at;
    unwind_to(level + 1);
    refresh(frame);
  }
}

ProofNumbers Searcher::suspend() {
  unwind_to(0);
  consulting_ = Consulting::kNo;
  return root_numbers_;
}

void Searcher::start_choice(std::span<const Sum> sums) {
  suspend();
  root_ = {};
  root_knowledge_ = {};
  auto expansion = std::make_unique<Expansion>();
  expansion->assign(*games_, sums, tables_.facts(), guidance());
  push_frame({}, {}, 0, {kNoLimit, kNoLimit}).expansion = std::move(expansion);
}

Searcher::Frame& Searcher::push_frame(KeyView land, Fingerprint fingerprint, Nimber heap,
                                      ProofNumbers limits) {
  if (depth_ == frames_.size()) frames_.emplace_back();
  Frame& frame = frames_[depth_++];
  frame.land = land;
  frame.fingerprint = fingerprint;
  frame.heap = heap;
  frame.limits = limits;
  frame.stays_until = 0;
  frame.ends_at = UINT64_MAX;
  frame.began_at = expansions_;
  frame.spent_before = 0;
  frame.looked_up = false;
  frame.stale = true;
  if (options_.shared) ++tables_.visitors(couple_id(fingerprint, heap));
  return frame;
}

void Searcher::enter(KeyView land, Fingerprint fingerprint, Nimber heap, ProofNumbers limits) {
  Frame& frame = push_frame(land, fingerprint, heap, limits);
  ++entries_;
  const std::optional<Estimate> earlier = tables_.estimate_of(couple_id(fingerprint, heap));
  if (earlier) frame.spent_before = earlier->spent;
  if (earlier && cache_.take(fingerprint, heap, frame.expansion)) {
    ++counters_.cache_hits;
    refresh(frame);
  } else {
    try {
      frame.expansion->expand(*games_, land, fingerprint, heap, tables_.facts(), guidance());
    } catch (const Interrupted&) {
      pop_frame();
      throw;
    }
    ++expansions_;
    counters_.count_expansion(heap, static_cast<std::size_t>(lives_of(land)));
    ++(earlier ? counters_.repeated_expansions : counters_.first_expansions);
    frame.expansion->count(counters_);
  }
}

void Searcher::sample(const Frame& frame, float spent) {
  // Couples that win or are left at once far outnumber the others.
  constexpr std::uint64_t kTrivialSpacing = 4;
  if (sample_spacing_ == 0 || variant_of(frame.land) == Variant::kSurface) return;
  const Knowledge knowledge = frame.expansion->knowledge();
  const bool trivial = spent < 2 && !knowledge.is(frame.heap);
  const std::uint64_t spacing = sample_spacing_ * (trivial ? kTrivialSpacing : 1);
  if ((couple_id(frame.fingerprint, frame.heap) >> 8) % spacing != 0) return;
  // Most expansions leave a fact.
  const float facts_before = static_cast<float>(tables_.facts().size()) - 0.7F * spent;
  samples_.push_back({Key(frame.land), frame.heap, knowledge, spent, warmth_of(facts_before)});
}

// Puts what a frame has found into the tables. It may take the frame's expansion.
void Searcher::remember(Frame& frame) {
  const float spent = std::max(1.F, spent_on(frame));
  const Effort effort = effort_of(static_cast<std::uint64_t>(spent));
  const Knowledge knowledge = frame.expansion->knowledge();

  if (frame.expansion->settled()) {
    ++counters_.solved_couples;
    const bool news = tables_.facts().add(frame.fingerprint, knowledge, effort);
    if (news || spent > 1) sample(frame, spent);
    if (news && effort >= report_threshold_) facts_.push_back({Key(frame.land), knowledge, effort});
  } else {
    if (effort > effort_of(static_cast<std::uint64_t>(frame.spent_before))) sample(frame, spent);
    tables_.facts().add(frame.fingerprint, knowledge, 0);
    tables_.restore({couple_id(frame.fingerprint, frame.heap), frame.numbers, effort, spent});
    cache_.put(frame.fingerprint, frame.heap, frame.expansion);
  }
}

Searcher::Frame& Searcher::pop_frame() {
  assert(depth_ > 0);
  Frame& frame = frames_[--depth_];
  if (options_.shared) --tables_.visitors(couple_id(frame.fingerprint, frame.heap));
  return frame;
}

void Searcher::leave() {
  Frame& frame = pop_frame();
  const bool settled = frame.expansion->settled();
  if (depth_ == 0) {
    root_knowledge_ = frame.expansion->knowledge();
    root_numbers_ = frame.numbers;
  }
  const Knowledge knowledge = frame.expansion->knowledge();
  if (!frame.land.empty()) remember(frame);
  if (depth_ == 0) return;
  Frame& parent = frames_[depth_ - 1];
  if (!settled) parent.expansion->remember(parent.chosen, frame.numbers);
  const std::uint64_t made = expansions_ - frame.began_at;
  // One expansion finds nothing about any other land.
  if (settled && made == 1) {
    parent.expansion->learn(frame.fingerprint, knowledge);
  } else if (settled || made > 1) {
    refresh(parent);
  }
}

void Searcher::look_up_option(Frame& frame, std::size_t index) {
  const Option& option = frame.expansion->options()[index];
  const auto look_up = [&] {
    return tables_.estimate_of(couple_id(option.fingerprint, option.heap));
  };
  std::optional<Estimate> estimate = look_up();
  if (estimate && frame.expansion->reconsider(index, estimate->spent)) estimate = look_up();
  frame.expansion->remember(index, estimate ? estimate->numbers : option.initial);
}

// Updates the frame's numbers and its chosen option, and returns the runner-up's cost.
float Searcher::survey(Frame& frame) {
  frame.expansion->note_spent(spent_on(frame));
  const std::span<const Option> options = frame.expansion->options();
  assert(!options.empty());
  NumberSum sum;
  float best = kNoLimit;
  float second = kNoLimit;
  frame.chosen = 0;
  const bool stale = std::exchange(frame.stale, false);
  const auto unread = [&](const Option& option) {
    return options_.kind == SearchKind::kDfpn && (stale || !option.looked_up);
  };
  for (const Option& option : options) {
    if (unread(option)) tables_.prefetch_estimate(couple_id(option.fingerprint, option.heap));
  }
  for (std::size_t index = 0; index < options.size(); ++index) {
    const Option& option = options[index];
    if (unread(option)) look_up_option(frame, index);
    const std::uint64_t couple = couple_id(option.fingerprint, option.heap);
    const ProofNumbers child = option.child_numbers(option.initial);
    sum.add(option, child);
    float cost = child.lose * jitter(couple, options_.seed);
    const int visitors =
        options_.shared ? tables_.visitors(couple).load(std::memory_order_relaxed) : 0;
    if (visitors > 0) cost *= crowding_of(child, option.appeal, visitors);
    if (cost < best) {
      second = std::exchange(best, cost);
      frame.chosen = index;
    } else {
      second = std::min(second, cost);
    }
  }
  frame.numbers = sum.total(frame.expansion->work_beyond_options());
  frame.numbers.win += options_.constants.spent_weight * spent_on(frame);
  frame.numbers.lose += options_.constants.spent_weight * spent_on(frame);
  assert(frame.numbers.well_formed());
  return second;
}

// The numbers of the chosen option's couple at which this frame would choose otherwise, or stop.
ProofNumbers Searcher::limits_below(const Frame& frame, float runner_up) const {
  if (options_.kind == SearchKind::kAlphaBeta) return {kNoLimit, kNoLimit};
  const Option& option = frame.expansion->options()[frame.chosen];
  const ProofNumbers child = option.child_numbers(option.initial);
  const float lose =
      std::max(std::min(frame.limits.win, runner_up * (1 + options_.constants.patience) + 1),
               child.lose * 1.05F);
  const float win = child.win + (frame.limits.lose - frame.numbers.lose) / kSiblingShare;
  return option.couple_limits({win, lose});
}

void Searcher::step() {
  Frame& frame = frames_[depth_ - 1];
  if (frame.expansion->settled()) {
    leave();
    return;
  }
  const std::size_t options = frame.expansion->options().size();
  WorkGuard::note_work(4 * options, options);
  const float runner_up = survey(frame);
  const bool diving = depth_ > dive_from_ && expansions_ < dives_until_;
  const bool is_over = frame.numbers.reach(frame.limits) || expansions_ >= frame.ends_at;
  if (!diving && is_over && expansions_ >= frame.stays_until) {
    leave();
    return;
  }
  // Each visit lasts a share of the time spent here so far. So however the numbers round, or the
  // tables forget, some visit is at last long enough to finish its couple.
  const std::uint64_t stays_until =
      expansions_ + 1 +
      static_cast<std::uint64_t>(static_cast<float>(expansions_ - frame.began_at) * kLeastVisit);
  const Option& option = frame.expansion->options()[frame.chosen];
  if (depth_ == 1 && consulting_ == Consulting::kAsking && !option.question) {
    consulting_ = Consulting::kDone;
    return;
  }
  if (!diving) {
    dive_from_ = depth_;
    dives_until_ = expansions_ + static_cast<std::uint64_t>(options_.constants.dive);
  }
  const bool may_turn =
      (option.in_sum || spent_on(frame) >= kDearCouple) && options_.kind == SearchKind::kDfpn;
  const std::uint64_t ends_at = frame.ends_at;
  enter(option.land, option.fingerprint, option.heap, limits_below(frame, runner_up));
  Frame& entered = frames_[depth_ - 1];
  entered.stays_until = stays_until;
  const auto doubled = static_cast<std::uint64_t>(std::max(entered.spent_before, kLeastOverrun));
  entered.ends_at = may_turn ? std::min(ends_at, expansions_ + doubled) : ends_at;
}

std::vector<Fact> Searcher::take_facts() { return std::exchange(facts_, {}); }

std::vector<Key> Searcher::take_wanted_lands(std::uint64_t min_expansions) {
  std::vector<Key> lands;
  for (std::size_t level = 0; level < depth_; ++level) {
    Frame& frame = frames_[level];
    if (frame.looked_up || expansions_ - frame.began_at < min_expansions) continue;
    frame.looked_up = true;
    frame.expansion->list_open_lands(lands);
  }
  return lands;
}

std::vector<LineStep> Searcher::line(float min_expansions) const {
  std::vector<LineStep> steps;
  for (const Frame& frame : std::span(frames_).first(depth_)) {
    if (frame.land.empty() || frame.expansion->settled() || spent_on(frame) < min_expansions) break;
    steps.push_back(
        {{Key(frame.land), frame.heap}, static_cast<std::uint32_t>(frame.expansion->open_moves())});
  }
  return steps;
}

std::optional<ProofNumbers> Searcher::numbers_of(Fingerprint land, Nimber heap) const {
  const std::optional<Estimate> estimate = tables_.estimate_of(couple_id(land, heap));
  if (!estimate) return std::nullopt;
  return estimate->numbers;
}

}  // namespace sprouts
