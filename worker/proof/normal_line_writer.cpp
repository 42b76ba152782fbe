#include "worker/proof/normal_line_writer.h"

#include "common/search/open_sum.h"

namespace sprouts {

NormalLineWriter::NormalLineWriter(ProofSearch& search, std::size_t cache_bytes)
    : LineWriter(search, cache_bytes / 4),
      game_(std::make_unique<plane::PlaneGame>(cache_bytes / 4 * 3, plane::standard_rules())) {}

void NormalLineWriter::write_fact(const Need& need) {
  if (need.knowledge.exact()) return write_nimber(need, need.knowledge.least());
  // The largest is the likeliest to lack a reply, and then one exact line serves for all.
  for (int nimber = kNimberLimit - 1; nimber >= 0; --nimber) {
    if (!need.knowledge.is_not(static_cast<Nimber>(nimber))) continue;
    const std::optional<std::size_t> reply = find_reply(need, static_cast<Nimber>(nimber));
    if (!reply) {
      const Nimber exact = search_.nimber_of(need.land, fingerprint_of(need.land));
      if (need.knowledge.is_not(exact)) refuse_false_fact(need);
      return write_nimber(need, exact);
    }
    add_line(need.text, " !" + std::to_string(nimber) + " ; " + game_->describe_move(*reply),
             false);
    game_->note_refutation(*reply);
    if (cite_sum(list_.children()[*reply]) != nimber) refuse_false_fact(need);
  }
}

// Nothing if the land's nimber is smaller, and no child is known to have this one.
std::optional<std::size_t> NormalLineWriter::find_reply(const Need& need, Nimber nimber) {
  list_.clear();
  game_->begin_moves(need.land);
  for (std::size_t seen = 0; game_->next_moves(list_);) {
    if (const auto reply = cited_child(list_, nimber, seen)) return reply;
  }
  if (const auto reply = cheapest_child(list_, nimber)) return reply;
  search_.require_look_up(list_);
  const Knowledge known = search_.solve(need.land, nimber);
  if (const auto reply = cheapest_child(list_, nimber)) return reply;
  if (known.exact() && known.least() < nimber) return std::nullopt;
  return search_.find_child(list_, nimber);
}

void NormalLineWriter::write_nimber(const Need& need, Nimber nimber) {
  list_.clear();
  game_->list_moves(need.land, list_);
  for (Nimber smaller = 0; smaller < nimber; ++smaller) {
    std::optional<std::size_t> reply = cheapest_child(list_, smaller);
    if (!reply) {
      search_.require_look_up(list_);
      reply = search_.find_child(list_, smaller);
    }
    if (!reply || cite_sum(list_.children()[*reply]) != smaller) refuse_false_fact(need);
  }
  for (const Child& child : list_.children()) {
    if (!cite_sum_other_than(child, nimber)) refuse_false_fact(need);
  }
  add_line(need.text, ' ' + std::to_string(nimber), true);
}

Nimber NormalLineWriter::cite_sum(const Child& child) {
  Nimber value = child.heap;
  for (const Land& land : list_.lands(child)) {
    const Nimber nimber = search_.nimber_of(list_.key(land), land.fingerprint);
    cite(list_, land, Knowledge::exactly(nimber));
    value ^= nimber;
  }
  return value;
}

bool NormalLineWriter::cite_sum_other_than(const Child& child, Nimber nimber) {
  const auto known = [&](Fingerprint land) {
    return search_.known(land).merged(search_.cited().find(land));
  };
  if (const auto sum = open_sum(list_, child, nimber, known)) {
    search_.require_look_up(list_);
    search_.find_losing({&*sum, 1});
  }
  const auto in_proof = [&](Fingerprint land) { return search_.cited().find(land).exact(); };
  const Land* spared = spared_land(list_, child, search_.games(), in_proof, known);
  Nimber heap = nimber ^ child.heap;
  for (const Land& land : list_.lands(child)) {
    if (&land == spared) continue;
    const Nimber own = search_.nimber_of(list_.key(land), land.fingerprint);
    cite(list_, land, Knowledge::exactly(own));
    heap ^= own;
  }
  if (spared == nullptr) return heap != 0;
  cite(list_, *spared,
       heap < kNimberLimit
           ? Knowledge::other_than(heap)
           : Knowledge::exactly(search_.nimber_of(list_.key(*spared), spared->fingerprint)));
  return true;
}

void NormalLineWriter::write_claim(const Position& position, std::optional<Nimber> nimber) {
  const Sum sum = game_->encode(position);
  list_.clear();
  for (const Key& land : sum.lands) list_.add_land(land);
  list_.finish_child(sum.heap);
  const Child& root = list_.children().front();
  if (nimber ? cite_sum(root) == *nimber : cite_sum_other_than(root, 0)) return;
  refuse_false_fact({to_text(position)});
}

void NormalLineWriter::cite_rules() {
  for (const std::size_t rule : game_->rules_in_use()) cite_lemma(plane::standard_rules()[rule]);
}

}  // namespace sprouts
