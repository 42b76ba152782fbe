// One thread's source of facts for a certificate: the tables, then the store, and last a search.
// Nothing here has to be trusted: a wrong answer gives a certificate that the checker refuses.
#pragma once

#include "common/proof/proof_source.h"
#include "common/proof/proof_tables.h"
#include "common/protocol/proof_messages.h"
#include "common/search/searcher.h"

namespace sprouts {

// Empty if there is no store. It may wait, and so must not be called with the tables in use.
using StoreLookUp = std::function<std::vector<Fact>(std::vector<Key>)>;

class ProofSearch final : public ProofSource {
 public:
  // Thrown in place of a search or look-up, while the need is only being tried.
  struct Deferred {};

  ProofSearch(ProofTables& tables, const SearchOptions& options, StoreLookUp look_up);

  // All below runs between these two. The result gets what was searched.
  void begin_job() { use_.lock(); }
  void end_job(ProofResult& result);
  // Also after an exception.
  void leave_tables();
  void let_grow() { tables_.let_grow(use_); }

  // A job's needs are first tried, so that one look-up serves all that lack a fact.
  void begin_trials() { trying_ = true; }
  void end_trials();

  ModelledGames& games() { return searcher_.games(); }
  FactTable& cited() { return tables_.cited; }

  const FactTable& facts() const override { return tables_.search.facts(); }
  // Defers the need, unless the store has been asked about these lands.
  void before_search(const ChildList& children) override;
  Knowledge solve(KeyView land, Nimber heap) override;
  std::optional<std::size_t> find_losing(std::span<const Sum> sums) override;

 private:
  void fetch(std::vector<Key> lands);
  void finish_search();

  ProofTables& tables_;
  ProofTables::Use use_;
  Searcher searcher_;
  StoreLookUp look_up_;
  bool trying_ = false;
  bool searching_ = false;
  std::vector<Key> wanted_;
  std::uint64_t counted_ = 0;
};

}  // namespace sprouts
