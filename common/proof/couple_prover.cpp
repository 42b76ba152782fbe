#include "common/proof/couple_prover.h"

#include "common/guide/move_picker.h"

namespace sprouts {

void CoupleProver::refuse_false_fact(const Sum& subject) {
  throw Failure(ExitCode::kInternal,
                "a fact about " + guesses_.text_of(subject) + " contradicts its children");
}

// Among the children that are known to have that nimber.
std::optional<std::size_t> CoupleProver::cheapest_reply(const Tally& tally, Nimber nimber) {
  const ChildList& list = tally.list();
  at_hand_.begin(std::nullopt, nimber, source_.facts());
  at_hand_.list() = list;
  at_hand_.count_new_children(source_.facts());
  std::optional<std::size_t> cheapest;
  float least_cost = 0;
  for (std::size_t child = 0; child < list.children().size(); ++child) {
    // The source may have forgotten what the proof holds.
    at_hand_.for_open_lands(
        child, [&](std::size_t land) { at_hand_.learn_of(child, land, tally.known_of(land)); });
    if (at_hand_.nimber_of(child) != nimber) continue;
    float cost = 0;
    tally.for_open_lands(child, [&](std::size_t land) {
      const Fingerprint fingerprint = list.lands()[land].fingerprint;
      const Nimber own = at_hand_.known_of(land).least();
      cost += builder_.price(fingerprint, guesses_.difficulty(list.key(land), fingerprint, own));
    });
    if (!cheapest || cost < least_cost) {
      cheapest = child;
      least_cost = cost;
    }
  }
  return cheapest;
}

std::optional<std::size_t> CoupleProver::search_reply(const ChildList& list, Nimber nimber) {
  source_.before_search(list);
  std::vector<Sum> sums;
  for (const ChildList::Child& child : list.children()) {
    sums.push_back(list.sum(child));
    sums.back().heap ^= nimber;
  }
  return source_.find_losing(sums);
}

std::optional<std::size_t> CoupleProver::find_reply(Tally& tally, Game& game, KeyView land,
                                                    Nimber nimber) {
  assert(nimber < kNimberLimit);
  tally.begin(std::nullopt, nimber, shown_);
  if (MovePicker::make_until_settled(tally, game, land, shown_)) {
    // Of several, the first has the shortest move to write.
    std::size_t first = 0;
    while (tally.nimber_of(first) != nimber) ++first;
    return first;
  }
  if (const auto reply = cheapest_reply(tally, nimber)) return reply;
  source_.before_search(tally.list());
  const Knowledge known = source_.solve(land, nimber);
  if (const auto reply = cheapest_reply(tally, nimber)) return reply;
  if (known.exact() && known.least() < nimber) return std::nullopt;
  return search_reply(tally.list(), nimber);
}

// The proof may have grown since the child was counted.
void CoupleProver::catch_up(Tally& tally, std::size_t child) const {
  tally.for_open_lands(child, [&](std::size_t land) {
    tally.learn_of(child, land, shown_.find(tally.list().lands()[land].fingerprint));
  });
}

void CoupleProver::take_lands(Tally& tally, std::size_t child, std::optional<std::size_t> spared) {
  const ChildList& list = tally.list();
  const ChildList::Child& listed = list.children()[child];
  for (std::size_t land = listed.first_land; land < listed.first_land + listed.land_count; ++land) {
    if (land == spared) continue;
    const Nimber nimber = builder_.take_nimber(list.key(land), list.lands()[land].fingerprint);
    tally.learn_of(child, land, Knowledge::exactly(nimber));
  }
}

void CoupleProver::take_reply(Tally& tally, KeyView land, std::size_t reply, Nimber nimber) {
  take_lands(tally, reply, std::nullopt);
  if (tally.nimber_of(reply) != nimber) refuse_false_fact({{Key(land)}});
  builder_.note_reply(land, nimber, tally.list(), tally.list().children()[reply]);
}

// To prove that a sum wins, all of its lands but one need their nimbers. Of those that the proof
// lacks, it spares the one whose nimber would cost most.
std::optional<std::size_t> CoupleProver::land_to_spare(const Tally& tally, std::size_t child) {
  const ChildList& list = tally.list();
  const auto unknown = [&](std::size_t land) {
    return !source_.facts().find(list.lands()[land].fingerprint).exact();
  };
  int unknown_lands = 0;
  if (tally.child(child).open_lands > 1)
    tally.for_open_lands(child, [&](std::size_t land) { unknown_lands += unknown(land) ? 1 : 0; });
  if (unknown_lands > 1) {
    // Only a search can tell: the land that looks easy may have a nimber far beyond reach.
    source_.before_search(list);
    Sum open{{}, tally.child(child).heap};
    tally.for_open_lands(child, [&](std::size_t land) { open.lands.emplace_back(list.key(land)); });
    source_.find_losing({&open, 1});
  }
  const auto cost = [&](std::size_t land) {
    return std::pair(unknown(land), guesses_.difficulty(list.key(land), 0).lose);
  };
  std::optional<std::size_t> spared;
  tally.for_open_lands(child, [&](std::size_t land) {
    if (!spared || cost(land) > cost(*spared)) spared = land;
  });
  return spared;
}

// Takes what shows that a child wins beside the tally's heap. Returns false if it loses.
bool CoupleProver::refute(Tally& tally, std::size_t child) {
  if (tally.child(child).open_lands > 1) catch_up(tally, child);
  const std::optional<std::size_t> spared = land_to_spare(tally, child);
  take_lands(tally, child, spared);
  const Nimber heap = tally.child(child).heap;
  if (!spared) return heap != 0;
  const ChildList::Land& land = tally.list().lands()[*spared];
  if (heap < kNimberLimit) {
    builder_.take_other_than(tally.list().key(land), land.fingerprint, heap);
  } else {
    builder_.take_nimber(tally.list().key(land), land.fingerprint);
  }
  return true;
}

void CoupleProver::prove_nimber(Tally& tally, Game& game, KeyView land, Nimber nimber) {
  tally.begin(std::nullopt, nimber, shown_);
  if (MovePicker::make_until_settled(tally, game, land, shown_)) refuse_false_fact({{Key(land)}});
  const std::size_t children = tally.list().children().size();
  for (std::size_t child = 0; child < children; ++child) {
    if (!refute(tally, child)) refuse_false_fact({{Key(land)}});
  }
  for (Nimber smaller = 0; smaller < nimber; ++smaller) {
    for (std::size_t child = 0; child < children; ++child) catch_up(tally, child);
    std::optional<std::size_t> reply = cheapest_reply(tally, smaller);
    if (!reply) reply = search_reply(tally.list(), smaller);
    if (!reply) refuse_false_fact({{Key(land)}});
    take_reply(tally, land, *reply, smaller);
  }
}

void CoupleProver::prove_sum(Tally& tally, const Sum& sum, std::optional<Nimber> nimber) {
  tally.begin(std::nullopt, 0, shown_);
  tally.list().add_child(sum);
  tally.count_new_children(shown_);
  if (nimber) take_lands(tally, 0, std::nullopt);
  if (nimber ? tally.nimber_of(0) != nimber : !refute(tally, 0)) refuse_false_fact(sum);
}

}  // namespace sprouts
