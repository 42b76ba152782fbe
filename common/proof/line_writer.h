// Writes the lines that meet a job's needs, and lists the needs that those lines have in turn. Each
// thread has its own. docs/certificates.md describes the lines.
#pragma once

#include "common/proof/couple_prover.h"
#include "common/proof/proof_search.h"
#include "common/protocol/need.h"

namespace sprouts {

class LineWriter : public ProofBuilder {
 public:
  LineWriter(ProofSearch& search, std::size_t cache_bytes);
  LineWriter(const LineWriter&) = delete;
  LineWriter& operator=(const LineWriter&) = delete;

  ProofResult write(const ProofJob& job);

 protected:
  // Both may throw ProofSearch::Deferred, and what they have written is then dropped.
  virtual void write_fact(const Need& need) = 0;
  virtual void write_claim(const Position& position, std::optional<Nimber> nimber) = 0;
  // Cites every rule that the moves have used so far.
  virtual void cite_rules() = 0;

  void add_line(std::string_view subject, std::string_view rest, bool exact);
  void cite(KeyView land, Fingerprint fingerprint, Knowledge knowledge);
  void cite_lemma(std::string_view sides);

  ProofSearch& search_;
  CoupleProver prover_{search_, *this, search_.cited(), search_.games()};
  Tally tally_;

 private:
  struct Citation {
    Key land;
    Fingerprint fingerprint;
    Knowledge knowledge;
  };

  struct Spelled {
    Fingerprint land;
    std::uint64_t job = 0;  // The last whose result lists it,
    Knowledge listed;       // and with what.
    std::string text;
  };

  float price(Fingerprint land, const Difficulty& guess) override;
  void meet(const Need& need);
  bool try_to_meet(const Need& need);

  ProofResult result_;
  std::vector<Citation> citations_;  // Of the need in hand; the first `cited_` count.
  std::size_t cited_ = 0;
  std::vector<Spelled> spelled_;  // By fingerprint. Neighbouring needs cite much the same lands.
};

}  // namespace sprouts
