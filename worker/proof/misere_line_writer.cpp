#include "worker/proof/misere_line_writer.h"

namespace sprouts {

MisereLineWriter::MisereLineWriter(ProofSearch& search, std::size_t cache_bytes)
    : LineWriter(search, cache_bytes / 4), game_(cache_bytes / 4 * 3) {
  game_.record_replacements(&replacements_);
}

void MisereLineWriter::write_fact(const Need& need) {
  const bool loses = need.knowledge.exact();
  list_.clear();
  replacements_.clear();
  std::optional<std::size_t> reply;
  game_.begin_moves(need.land);
  for (std::size_t seen = 0; !reply && game_.next_moves(list_);) {
    if (!loses) reply = cited_child(list_, 0, seen);
  }
  if (reply) game_.note_refutation(*reply);
  if (!loses && !reply) reply = cheapest_child(list_, 0);
  if (!loses && !reply) {
    search_.require_look_up(list_);
    reply = search_.find_child(list_, 0);
    if (!reply) refuse_false_fact(need);
  }
  for (const auto& replacement : replacements_) {
    if (loses || replacement.child == reply) cite_replacement(replacement);
  }
  for (const Land& child : loses ? list_.lands() : list_.lands().subspan(*reply, 1)) {
    cite_outcome(child, !loses);
  }
  add_line(need.text, loses ? " L" : " W", loses);
}

void MisereLineWriter::write_claim(const Position& position, std::optional<Nimber> nimber) {
  list_.clear();
  replacements_.clear();
  list_.add_land(game_.encode(position).lands.front());
  for (const auto& replacement : replacements_) cite_replacement(replacement);
  cite_outcome(list_.lands().front(), nimber.has_value());
}

// The empty position wins, and needs no line.
void MisereLineWriter::cite_outcome(const Land& child, bool loses) {
  if (lives_of(list_.key(child)) > 0) {
    cite(list_, child, loses ? Knowledge::exactly(0) : Knowledge::other_than(0));
  } else if (loses) {
    refuse_false_fact({"!"});
  }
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
