// The lines of normal play: facts about the nimbers of lands.
#pragma once

#include "common/game/plane/plane_game.h"
#include "common/proof/line_writer.h"

namespace sprouts {

class NormalLineWriter final : public LineWriter {
 public:
  NormalLineWriter(ProofSearch& search, std::size_t cache_bytes);

 private:
  void write_fact(const Need& need) override;
  void write_claim(const Position& position, std::optional<Nimber> nimber) override;
  void cite_rules() override;
  Nimber take_nimber(KeyView land, Fingerprint fingerprint) override;
  void take_other_than(KeyView land, Fingerprint fingerprint, Nimber nimber) override;

  void write_nimber(const Need& need, Nimber nimber);

  std::unique_ptr<plane::PlaneGame> game_;  // Its own, since a search would end the listing.
};

}  // namespace sprouts
