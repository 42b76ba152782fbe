#include "common/proof/misere_line_writer.h"

namespace sprouts {

MisereLineWriter::MisereLineWriter(ProofSearch& search, std::size_t cache_bytes)
    : LineWriter(search, cache_bytes / 4), game_(cache_bytes / 4 * 3) {
  game_.record_replacements(&replacements_);
}

void MisereLineWriter::write_fact(const Need& need) {
  const bool loses = need.knowledge.exact();
  replacements_.clear();
  std::optional<std::size_t> reply;
  if (loses) {
    prover_.prove_nimber(tally_, game_, need.land, 0);
  } else {
    reply = prover_.find_reply(tally_, game_, need.land, 0);
    if (!reply) prover_.refuse_false_fact({{Key(need.land)}});
    game_.note_refutation(*reply);
    prover_.take_reply(tally_, need.land, *reply, 0);
  }
  for (const auto& replacement : replacements_) {
    if (loses || replacement.child == reply) cite_replacement(replacement);
  }
  add_line(need.text, loses ? " L" : " W", loses);
}

void MisereLineWriter::write_claim(const Position& position, std::optional<Nimber> nimber) {
  replacements_.clear();
  prover_.prove_sum(tally_, game_.encode(position), nimber);
  for (const auto& replacement : replacements_) cite_replacement(replacement);
}

// Only a position that loses is ever asked for. The empty one wins, and needs no line.
Nimber MisereLineWriter::take_nimber(KeyView land, Fingerprint fingerprint) {
  if (lives_of(land) == 0) prover_.refuse_false_fact({{Key(land)}});
  cite(land, fingerprint, Knowledge::exactly(0));
  return 0;
}

void MisereLineWriter::take_other_than(KeyView land, Fingerprint fingerprint, Nimber nimber) {
  if (lives_of(land) > 0) cite(land, fingerprint, Knowledge::other_than(nimber));
}

void MisereLineWriter::cite_replacement(const misere::Replacement& replacement) {
  if (!replaced_.insert(replacement.land).second) return;
  const auto [land, one_move] = replacement.stand_in;
  const std::string right = land.empty()
                                ? (one_move ? "1" : "!")
                                : to_text(game_.decode_land(land)) + (one_move ? "+1" : "");
  cite_lemma(to_text(game_.decode_land(replacement.land)) + " = " + right);
}

// A misère certificate has no heaps, so a rule's `*1` is written as the land that it stands for.
void MisereLineWriter::cite_rules() {
  replaced_.clear();
  cite_lemma(kCancellation);
  for (const std::size_t rule : game_.rules_in_use()) {
    const std::string_view text = misere::rules()[rule];
    const std::size_t heap = text.find(" + *1");
    cite_lemma(std::string(text.substr(0, heap)) + (heap == text.npos ? "" : "+1"));
  }
}

}  // namespace sprouts
