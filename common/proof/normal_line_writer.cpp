#include "common/proof/normal_line_writer.h"

namespace sprouts {

NormalLineWriter::NormalLineWriter(ProofSearch& search, std::size_t cache_bytes)
    : LineWriter(search, cache_bytes / 4),
      game_(std::make_unique<plane::PlaneGame>(cache_bytes / 4 * 3, plane::standard_rules())) {}

void NormalLineWriter::write_fact(const Need& need) {
  if (need.knowledge.exact()) return write_nimber(need, need.knowledge.least());
  // The largest is the likeliest to lack a reply, and then one exact line serves for all.
  for (Nimber nimber = kNimberLimit; nimber-- > 0;) {
    if (!need.knowledge.is_not(nimber)) continue;
    const auto reply = prover_.find_reply(tally_, *game_, need.land, nimber);
    if (!reply) {
      const Nimber exact = search_.nimber_of(need.land, fingerprint_of(need.land));
      if (need.knowledge.is_not(exact)) prover_.refuse_false_fact({{Key(need.land)}});
      return write_nimber(need, exact);
    }
    add_line(need.text, " !" + std::to_string(nimber) + " ; " + game_->describe_move(*reply),
             false);
    game_->note_refutation(*reply);
    prover_.take_reply(tally_, need.land, *reply, nimber);
  }
}

void NormalLineWriter::write_nimber(const Need& need, Nimber nimber) {
  prover_.prove_nimber(tally_, *game_, need.land, nimber);
  add_line(need.text, ' ' + std::to_string(nimber), true);
}

void NormalLineWriter::write_claim(const Position& position, std::optional<Nimber> nimber) {
  prover_.prove_sum(tally_, game_->encode(position), nimber);
}

Nimber NormalLineWriter::take_nimber(KeyView land, Fingerprint fingerprint) {
  const Nimber nimber = search_.nimber_of(land, fingerprint, search_.cited().find(fingerprint));
  cite(land, fingerprint, Knowledge::exactly(nimber));
  return nimber;
}

void NormalLineWriter::take_other_than(KeyView land, Fingerprint fingerprint, Nimber nimber) {
  cite(land, fingerprint, Knowledge::other_than(nimber));
}

void NormalLineWriter::cite_rules() {
  for (const std::size_t rule : game_->rules_in_use()) cite_lemma(plane::standard_rules()[rule]);
}

}  // namespace sprouts
