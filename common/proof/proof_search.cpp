#include "common/proof/proof_search.h"

namespace sprouts {
namespace {

constexpr std::uint64_t kProofSlice = 256;
constexpr std::uint64_t kExpansionsBeforeLookUp = 512;
constexpr Effort kWorthSaving = 6;
constexpr std::size_t kLandsInLookUp = 8192;

}  // namespace

ProofSearch::ProofSearch(ProofTables& tables, const SearchOptions& options, StoreLookUp look_up)
    : tables_(tables),
      use_(tables.growth, std::defer_lock),
      searcher_(tables.search, options),
      look_up_(std::move(look_up)) {
  if (look_up_) searcher_.set_report_threshold(kWorthSaving);
}

void ProofSearch::end_job(ProofResult& result) {
  for (const Fact& fact : searcher_.take_facts()) result.found.add(fact);
  result.expansions = searcher_.expansions() - std::exchange(counted_, searcher_.expansions());
  use_.unlock();
}

// A search that was broken off would leave its marks on the tables.
void ProofSearch::leave_tables() {
  if (!use_.owns_lock()) use_.lock();
  if (searching_) searcher_.suspend();
  use_.unlock();
}

void ProofSearch::end_trials() {
  trying_ = false;
  fetch(std::exchange(wanted_, {}));
}

void ProofSearch::fetch(std::vector<Key> lands) {
  if (!look_up_ || lands.empty()) return;
  use_.unlock();
  const std::vector<Fact> facts = look_up_(std::move(lands));
  use_.lock();
  for (const Fact& fact : facts) {
    tables_.search.learn(fact);
    let_grow();
  }
}

void ProofSearch::before_search(const ChildList& children) {
  if (!trying_ || !look_up_) return;
  for (const ChildList::Land& land : children.lands()) {
    if (!facts().find(land.fingerprint).exact()) wanted_.emplace_back(children.key(land));
  }
  if (wanted_.size() >= kLandsInLookUp) fetch(std::exchange(wanted_, {}));
  throw Deferred();
}

void ProofSearch::finish_search() {
  searching_ = true;
  while (!searcher_.advance(kProofSlice)) {
    let_grow();
    searcher_.leave_settled_couples();
    if (look_up_) fetch(searcher_.take_wanted_lands(kExpansionsBeforeLookUp));
  }
  searching_ = false;
}

Knowledge ProofSearch::solve(KeyView land, Nimber heap) {
  if (const Knowledge at_hand = facts().find(fingerprint_of(land)); at_hand.settles(heap))
    return at_hand;
  if (trying_ && look_up_) {
    wanted_.emplace_back(land);
    throw Deferred();
  }
  searcher_.start({Key(land), heap});
  finish_search();
  return searcher_.knowledge();
}

std::optional<std::size_t> ProofSearch::find_losing(std::span<const Sum> sums) {
  searcher_.start_choice(sums);
  finish_search();
  return searcher_.losing_choice();
}

}  // namespace sprouts
