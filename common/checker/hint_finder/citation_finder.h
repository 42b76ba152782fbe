// Finds the lemmas and facts of a segment that show a position's value, and the hints that cite
// them. It looks up the position, and failing that tries each lemma that fits, depth first.
#pragma once

#include <deque>
#include <unordered_map>

#include "common/checker/hint_finder/hash_chains.h"
#include "common/checker/hint_finder/matcher.h"
#include "common/checker/kernel/segment.h"

namespace sprouts::checker {

// Is told the key of a fact that the segment lacks, and may give it such facts.
using FactSupply = std::function<void(Hash key)>;

// The keys under which facts are sought.
class FactKeys {
 public:
  Hash of(const Position& written, Value value);

 private:
  Simplifier simplifier_;
  Position simple_;
  Colouring colours_;
};

// The hash of what the lemmas leave of a misère position. Pairs of the land `1` cancel.
struct Residue {
  Hash lands = 0;
  bool has_one = false;

  Residue operator+(Residue other) const { return {lands + other.lands, has_one != other.has_one}; }
  Residue operator-(Residue other) const { return {lands - other.lands, has_one != other.has_one}; }
};

class CitationFinder {
 public:
  // Lemmas need not be confluent, so what is found depends on how hard one looks.
  enum Effort : std::uint8_t { kFirstOrder, kAllOrders };

  CitationFinder(bool misere, const Segment& segment, FactSupply supply)
      : misere_(misere), segment_(segment), supply_(std::move(supply)) {}

  // Each makes the segment's latest line of that kind one to cite.
  void note_fact();
  void note_lemma();

  // The position is simplified. Adds no hints unless it succeeds.
  bool find(const Position& position, Value wanted, int weight_limit, Effort effort,
            std::vector<int>& hints);
  // Of a simplified position, with the lemmas in the first order.
  Residue residue_of(const Position& position);
  // Whether a loss has this hash.
  bool may_lose(Residue residue);
  std::size_t bytes() const { return 64 * residues_.size(); }

 private:
  // What is left of the position after as many lemmas as its depth.
  struct Form {
    const Position* position = nullptr;
    Position rewritten;
    Colouring colours;
    LandSplitter splitter;
    std::vector<const Regions*> open_lands;  // Those that lack a fact.
    Regions open_regions;
    GroupFinder groups;
    Matcher matcher;
  };

  struct DeadEnd {
    Position position;
    Colouring colours;
    int heap;
  };

  template <typename Test>
  int find_fact(Hash key, Test test);
  bool explore(std::size_t depth, int heap);
  bool cite_lands(Form& form, int heap);
  bool cite_whole(Form& form);
  int cite(Form& form, const Regions& regions, Value value);
  bool rewrite(std::size_t depth, int heap);
  bool apply(std::size_t depth, int heap, int lemma, const Regions& regions);
  bool is_dead_end(Form& form, int heap);
  void note_dead_end(const Form& form, int heap);

  bool misere_;
  const Segment& segment_;
  FactSupply supply_;
  // Between the kernel's facts on the heap, their colours would make both slow to free.
  std::pmr::monotonic_buffer_resource colour_memory_;
  std::vector<Colouring> fact_colours_, lemma_colours_;
  HashChains facts_;
  HashChains land_lemmas_;   // Those that replace a whole land, by its colours.
  HashChains group_lemmas_;  // Those with connectors, by their signature.
  GroupFilter filter_;
  int cancellation_ = -1;  // The lemma for `1+1`.

  std::unordered_map<Hash, Residue> residues_;  // Of lands, by their colours.
  Hash one_hash_ = 0;
  Form parts_;
  Position land_;
  const Form* last_form_ = nullptr;

  Value wanted_;
  int weight_limit_ = 0;
  Effort effort_ = kFirstOrder;
  int forms_left_ = 0;
  std::vector<int>* hints_ = nullptr;
  std::size_t steps_at_ = 0;  // Where the hints count the lemmas.
  std::deque<Form> forms_;
  std::vector<DeadEnd> dead_ends_;
  HashChains dead_ends_by_colours_;
  Hints step_;
  Placement placement_;
  Position replaced_;
  Simplifier simplifier_;
};

}  // namespace sprouts::checker
