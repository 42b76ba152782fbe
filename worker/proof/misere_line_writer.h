// The lines of misère play: outcomes of whole positions. Every child is one key, so a list's lands
// and its children have the same indices.
#pragma once

#include <set>

#include "common/game/misere/misere_game.h"
#include "worker/proof/line_writer.h"

namespace sprouts {

class MisereLineWriter final : public LineWriter {
 public:
  MisereLineWriter(ProofSearch& search, std::size_t cache_bytes);

 private:
  void write_fact(const Need& need) override;
  void write_claim(const Position& position, std::optional<Nimber> nimber) override;
  void cite_rules() override;

  void cite_outcome(const Land& child, bool loses);
  void cite_replacement(const misere::Replacement& replacement);

  misere::MisereGame game_;  // Its own, since a search would end the listing.
  ChildList list_;
  std::vector<misere::Replacement> replacements_;
  std::set<Key> replaced_;  // In this job.
};

}  // namespace sprouts
