// The lines of misère play: outcomes of whole positions. "Nimber 0" reads "loses".
#pragma once

#include <set>

#include "common/game/misere/misere_game.h"
#include "common/proof/line_writer.h"

namespace sprouts {

class MisereLineWriter final : public LineWriter {
 public:
  MisereLineWriter(ProofSearch& search, std::size_t cache_bytes);

 private:
  void write_fact(const Need& need) override;
  void write_claim(const Position& position, std::optional<Nimber> nimber) override;
  void cite_rules() override;
  Nimber take_nimber(KeyView land, Fingerprint fingerprint) override;
  void take_other_than(KeyView land, Fingerprint fingerprint, Nimber nimber) override;

  void cite_replacement(const misere::Replacement& replacement);

  misere::MisereGame game_;  // Its own, since a search would end the listing.
  std::vector<misere::Replacement> replacements_;
  std::set<Key> replaced_;  // In this job.
};

}  // namespace sprouts
