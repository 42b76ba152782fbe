// One thread's depth-first search of a couple. It keeps its own stack, so it advances by a budget
// and can stop at any time. It knows no clock. After Interrupted (common/host/work_guard.h) it is
// sound, and can be suspended or started anew.
#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "common/search/expansion.h"
#include "common/search/expansion_cache.h"
#include "common/search/line_step.h"
#include "common/search/sample.h"
#include "common/search/search_kind.h"
#include "common/search/search_tables.h"

namespace sprouts {

struct SearchOptions {
  SearchKind kind = SearchKind::kDfpn;
  std::uint64_t seed = 0;
  bool shared = false;  // Whether other threads use the tables; their work is then avoided.
  std::size_t cache_bytes = std::size_t{64} << 20;  // This thread's caches of moves and children.
  SearchConstants constants = {};

  SharedModel model = shipped_model();
  SharedOutlines outlines = {};
  std::shared_ptr<KeptGuesses> guesses = {};  // If other threads share them.
  // If set, it serves in place of the searcher's own, with its own model. Those that share it must
  // run in one thread.
  std::shared_ptr<ModelledGames> games = {};

  static std::size_t for_games(std::size_t cache_bytes) { return cache_bytes / 4 * 3; }
};

class Searcher {
 public:
  Searcher(SearchTables& tables, const SearchOptions& options);

  void start(const Couple& couple);
  // Takes the couple to have cost that much, and searches only its questions about analogues.
  void start_consultation(const Couple& couple, float spent);
  // Whether it has no question left that is worth more work. It then advances no further.
  bool consulted() const { return consulting_ == Consulting::kDone; }
  // Gives up the question in hand.
  std::vector<Analogy> analogies();
  // Looks for a sum that loses instead. It counts as solved once one does, or all win.
  void start_choice(std::span<const Sum> sums);
  std::optional<std::size_t> losing_choice() const {
    return frames_.front().expansion->losing_child();
  }
  // Does about that many expansions. Returns whether the couple is solved.
  bool advance(std::uint64_t expansions);
  // Advances until the couple is solved, or `go_on` says no between two slices. It grows the
  // tables, so no other thread may be using them. Returns whether the couple is solved.
  bool finish(const std::function<bool()>& go_on = {});
  // Gives up the work below any couple on the stack that others have solved meanwhile.
  void leave_settled_couples();
  // Ends an unsolved search, and leaves its numbers in the tables for the next.
  ProofNumbers suspend();
  // The couple's numbers when the search last came back to it.
  ProofNumbers numbers() const { return depth_ > 0 ? frames_[0].numbers : root_numbers_; }
  // What is known about the land that start was given.
  Knowledge knowledge() const { return root_knowledge_; }

  // Facts of at least that effort are kept for take_facts. The others stay in the tables only.
  void set_report_threshold(Effort threshold) { report_threshold_ = threshold; }
  std::vector<Fact> take_facts();
  // For learning: one in `spacing` of the couples on the plane, when it is solved and whenever it
  // is left open at twice the cost. Zero takes none.
  void set_sample_spacing(std::uint32_t spacing) { sample_spacing_ = spacing; }
  std::vector<Sample> take_samples() { return std::exchange(samples_, {}); }
  // Open children of couples on the stack that have cost min_expansions or more, each couple once:
  // the lands worth looking up elsewhere.
  std::vector<Key> take_wanted_lands(std::uint64_t min_expansions);
  // The stack, from the root down to the last couple that has cost min_expansions or more.
  std::vector<LineStep> line(float min_expansions) const;
  // The tables' present numbers for a couple, if it has been searched.
  std::optional<ProofNumbers> numbers_of(Fingerprint land, Nimber heap) const;

  ModelledGames& games() { return *games_; }
  std::uint64_t expansions() const { return expansions_; }  // Since construction.
  // Since the last call. The tables keep the counts of evictions.
  Counters take_counters() { return std::exchange(counters_, {}); }

 private:
  enum class Consulting : std::uint8_t { kNo, kAsking, kDone };

  struct Frame {
    KeyView land;  // Held by the frame below, or by root_. Empty for a choice.
    Fingerprint fingerprint;
    Nimber heap = 0;
    ProofNumbers limits;  // The search of this couple ends when either number reaches its limit.
    ProofNumbers numbers;
    std::uint64_t began_at = 0;
    std::uint64_t stays_until = 0;  // Or at least until the count of expansions is this.
    std::uint64_t ends_at = 0;      // And at most until it is this.
    float spent_before = 0;
    std::size_t chosen = 0;
    bool looked_up = false;
    bool stale = true;  // Whether the tables may have better numbers for its options.
    std::unique_ptr<Expansion> expansion = std::make_unique<Expansion>();
  };

  Frame& push_frame(KeyView land, Fingerprint fingerprint, Nimber heap, ProofNumbers limits);
  Frame& pop_frame();
  void sample(const Frame& frame, float spent);
  void remember(Frame& frame);
  void enter(KeyView land, Fingerprint fingerprint, Nimber heap, ProofNumbers limits);
  float spent_on(const Frame& frame) const {
    return frame.spent_before + static_cast<float>(expansions_ - frame.began_at);
  }
  void look_up_option(Frame& frame, std::size_t index);
  float survey(Frame& frame);
  ProofNumbers limits_below(const Frame& frame, float runner_up) const;
  Guidance guidance() {
    return {&tables_.hints(), &options_.constants, &tables_.steering(), &lists_, true};
  }
  void refresh(Frame& frame);
  void step();
  void leave();
  void unwind_to(std::size_t depth);

  SearchTables& tables_;
  SearchOptions options_;
  std::shared_ptr<ModelledGames> games_;
  ExpansionCache cache_;
  ListCache lists_;
  Couple root_;
  Knowledge root_knowledge_;
  ProofNumbers root_numbers_;
  Consulting consulting_ = Consulting::kNo;
  std::vector<Frame> frames_;  // Those from depth_ up are spare, and keep their buffers.
  std::size_t depth_ = 0;
  std::uint64_t expansions_ = 0;
  std::uint64_t entries_ = 0;  // Expansions, and returns to a couple that was still cached.
  // Frames past this depth ignore their limits until the count of expansions is that.
  std::size_t dive_from_ = 0;
  std::uint64_t dives_until_ = 0;
  Counters counters_;
  Effort report_threshold_ = 32;
  std::vector<Fact> facts_;
  std::uint32_t sample_spacing_ = 0;
  std::vector<Sample> samples_;
};

}  // namespace sprouts
