// Supplies a proof's facts from a table, and else by searching in this thread.
#pragma once

#include "common/proof/proof_source.h"
#include "common/search/searcher.h"

namespace sprouts {

class LocalProver final : public ProofSource {
 public:
  LocalProver(SearchTables& tables, const SearchOptions& options)
      : tables_(tables), searcher_(tables, options) {}

  std::uint64_t expansions() const { return searcher_.expansions(); }

  const FactTable& facts() const override { return tables_.facts(); }
  Knowledge solve(KeyView land, Nimber heap) override {
    searcher_.start({Key(land), heap});
    searcher_.finish();
    return searcher_.knowledge();
  }
  std::optional<std::size_t> find_losing(std::span<const Sum> sums) override {
    searcher_.start_choice(sums);
    searcher_.finish();
    return searcher_.losing_choice();
  }

 private:
  SearchTables& tables_;
  Searcher searcher_;
};

}  // namespace sprouts
