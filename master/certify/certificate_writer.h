// Writes the proof of a claim about normal play on the plane (docs/certificates.md), depth first,
// so that every line follows the lines it rests on.
//
// Only a bounded table remembers what is written. When the proof outgrows it, small parts are
// forgotten and written again, which makes the file longer and no less valid.
#pragma once

#include <deque>
#include <functional>
#include <memory>

#include "common/game/plane/plane_game.h"
#include "common/proof/fact_table.h"
#include "master/certify/proof_source.h"

namespace sprouts {

struct CertificateSummary {
  std::string claim;
  std::uint64_t nimbers = 0;  // Exact facts.
  std::uint64_t lines = 0;
  std::uint64_t bytes = 0;  // Of the file.
};

class CertificateWriter {
 public:
  // `write_line` gets each line without its newline.
  CertificateWriter(ProofSource& source, std::size_t memory_bytes,
                    std::function<void(std::string_view)> write_line);

  // Claims the nimber, or else the outcome. Call it once.
  CertificateSummary write(const Position& position, bool claim_nimber);

 private:
  using Land = ChildList::Land;
  using Child = ChildList::Child;

  // Holds one list of children for each level of the walk.
  class Level;

  Nimber nimber_of(KeyView land, Fingerprint fingerprint);
  std::optional<Nimber> written_value(const ChildList& list, const Child& child) const;
  std::optional<std::size_t> cheapest_known(const ChildList& list, Nimber nimber);
  std::optional<std::size_t> choose_reply(const ChildList& list, Nimber nimber, bool may_give_up);

  Nimber prove_nimber(KeyView land, Fingerprint fingerprint);
  Nimber prove_sum(const ChildList& list, const Child& child);
  void prove_other_than(KeyView land, Fingerprint fingerprint, Nimber nimber);
  void prove_sum_other_than(const ChildList& list, const Child& child, Nimber nimber);
  void write_fact(KeyView land, Fingerprint fingerprint, Knowledge knowledge,
                  const std::string& rest, std::uint64_t lines_before);
  void write_new_lemmas();
  void write_line(std::string_view line);

  ProofSource& source_;
  std::function<void(std::string_view)> write_line_;
  // Listing moves and asking about other lands must not disturb each other.
  std::unique_ptr<plane::PlaneGame> mover_, reader_;
  FactTable written_;
  std::size_t lemmas_written_ = 0;
  std::deque<ChildList> lists_;
  std::size_t depth_ = 0;
  CertificateSummary summary_;
};

}  // namespace sprouts
