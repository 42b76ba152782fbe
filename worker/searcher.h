// One thread's depth-first search of a couple. It keeps its own stack, so it advances by a budget
// and can stop at any time. It knows no clock.
#pragma once

#include <deque>
#include <functional>
#include <vector>

#include "common/proof/expansion.h"
#include "common/proof/search_kind.h"
#include "worker/search_tables.h"

namespace sprouts {

struct SearchOptions {
  SearchKind kind = SearchKind::kDfpn;
  std::uint64_t seed = 0;
  bool shared = false;  // Whether other threads use the tables; their work is then avoided.
  std::size_t cache_bytes = std::size_t{64} << 20;  // This thread's move cache.
  // If set, it is told of each couple that the search leaves, and of the expansions spent there.
  std::function<void(KeyView land, Nimber heap, Knowledge, std::uint64_t expansions)> observer = {};
};

class Searcher {
 public:
  Searcher(SearchTables& tables, const SearchOptions& options);

  void start(const Couple& couple);
  // Does about that many expansions. Returns whether the couple is solved.
  bool advance(std::uint64_t expansions);
  // Ends an unsolved search, and leaves its numbers in the tables for the next.
  ProofNumbers suspend();
  // The couple's numbers when the search last came back to it.
  ProofNumbers numbers() const { return depth_ > 0 ? frames_[0].numbers : root_numbers_; }
  // What is known about the land that start was given.
  Knowledge knowledge() const { return root_knowledge_; }

  // Facts of at least that effort are kept for take_facts. The others stay in the tables only.
  void set_report_threshold(Effort threshold) { report_threshold_ = threshold; }
  std::vector<Fact> take_facts();
  // Open children of couples on the stack that have cost min_expansions or more, each couple once:
  // the lands worth looking up elsewhere.
  std::vector<Key> take_wanted_lands(std::uint64_t min_expansions);
  // The tables' present numbers for a couple, if it has been searched.
  std::optional<ProofNumbers> numbers_of(Fingerprint land, Nimber heap) const;

  Games& games() { return games_; }
  std::uint64_t expansions() const { return expansions_; }  // Since construction.

 private:
  struct Frame {
    KeyView land;  // Held by the frame below, or by root_.
    Fingerprint fingerprint;
    Nimber heap = 0;
    ProofNumbers limits;  // The search of this couple ends when either number reaches its limit.
    ProofNumbers numbers;
    std::uint64_t began_at = 0;
    std::uint64_t deadline = 0;
    float spent_before = 0;
    std::size_t chosen = 0;
    bool looked_up = false;
    Expansion expansion;
  };

  void enter(KeyView land, Fingerprint fingerprint, Nimber heap, ProofNumbers limits);
  float spent_on(const Frame& frame) const {
    return frame.spent_before + static_cast<float>(expansions_ - frame.began_at);
  }
  void step();
  void leave();
  void record(const Frame& frame, Effort effort);

  SearchTables& tables_;
  SearchOptions options_;
  Games games_;
  Couple root_;
  Knowledge root_knowledge_;
  ProofNumbers root_numbers_;
  std::deque<Frame> frames_;  // Those from depth_ up are spare, and keep their buffers.
  std::size_t depth_ = 0;
  std::uint64_t expansions_ = 0;
  Effort report_threshold_ = 32;
  std::vector<Fact> facts_;
};

}  // namespace sprouts
