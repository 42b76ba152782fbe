#include "common/proof/couple_prover.h"

#include <doctest/doctest.h>

#include <map>

#include "common/game/notation.h"

namespace sprouts {
namespace {

// Its facts are made up. It notes what it is asked, and never finds anything.
struct NotingProof final : ProofSource, ProofBuilder {
  const FactTable& facts() const override { return known; }
  Knowledge solve(KeyView /*land*/, Nimber heap) override { return Knowledge::exactly(heap); }
  std::optional<std::size_t> find_losing(std::span<const Sum> sums) override {
    searched.assign(sums.begin(), sums.end());
    return std::nullopt;
  }
  Nimber take_nimber(KeyView land, Fingerprint fingerprint) override {
    const Nimber nimber = nimber_of(land, fingerprint, shown.find(fingerprint));
    taken[Key(land)] = Knowledge::exactly(nimber);
    return nimber;
  }
  void take_other_than(KeyView land, Fingerprint /*fingerprint*/, Nimber nimber) override {
    taken[Key(land)] = Knowledge::other_than(nimber);
  }
  float price(Fingerprint land, const Difficulty& /*guess*/) override {
    return land == cheap ? 1 : 2;
  }

  FactTable known{1 << 16};
  FactTable shown{1 << 16};
  Fingerprint cheap;
  std::vector<Sum> searched;
  std::map<Key, Knowledge> taken;
  ModelledGames guesses{1 << 20};
  CoupleProver prover{*this, *this, shown, guesses};
  Games games{1 << 20};
  Tally tally;
};

TEST_CASE("a sum's known lands join its heap, and only two unknown ones need a search") {
  NotingProof proof;
  const Sum sum = proof.games.encode(read_position("0*9+0*10+0*11+*4"));
  REQUIRE(sum.lands.size() == 3);
  proof.shown.add(fingerprint_of(sum.lands[0]), Knowledge::exactly(1), 1);
  proof.prover.prove_sum(proof.tally, sum, std::nullopt);
  CHECK(proof.searched == std::vector{Sum{{sum.lands[1], sum.lands[2]}, 5}});

  proof.searched.clear();
  proof.known.add(fingerprint_of(sum.lands[2]), Knowledge::exactly(2), 1);
  proof.prover.prove_sum(proof.tally, sum, std::nullopt);
  CHECK(proof.searched.empty());
  CHECK(proof.taken == std::map<Key, Knowledge>{{sum.lands[0], Knowledge::exactly(1)},
                                                {sum.lands[1], Knowledge::other_than(7)},
                                                {sum.lands[2], Knowledge::exactly(2)}});

  proof.shown.add(fingerprint_of(sum.lands[1]), Knowledge::exactly(7), 1);
  proof.shown.add(fingerprint_of(sum.lands[2]), Knowledge::exactly(2), 1);
  CHECK_THROWS_AS(proof.prover.prove_sum(proof.tally, sum, std::nullopt), Failure);
  CHECK_THROWS_AS(proof.prover.prove_sum(proof.tally, sum, 1), Failure);
  CHECK_NOTHROW(proof.prover.prove_sum(proof.tally, sum, 0));
}

TEST_CASE("a reply is one that the proof holds, or else the cheapest that is known") {
  NotingProof proof;
  const Key land = proof.games.encode(read_position("0*12")).lands.at(0);
  Game& game = proof.games.of(land);
  ChildList list;
  game.list_moves(land, list);
  for (const ChildList::Child& child : list.children()) {
    if (child.land_count == 1 && child.heap == 0)
      proof.known.add(list.lands(child)[0].fingerprint, Knowledge::exactly(0), 1);
  }
  const auto reply = [&] {
    const auto index = proof.prover.find_reply(proof.tally, game, land, 0);
    const ChildList& children = proof.tally.list();
    return children.lands(children.children()[index.value()])[0].fingerprint;
  };
  const Fingerprint first = reply();
  proof.cheap = list.lands().back().fingerprint;
  REQUIRE(proof.cheap != first);
  CHECK(reply() == proof.cheap);
  proof.shown.add(first, Knowledge::exactly(0), 1);
  CHECK(reply() == first);
  CHECK_THROWS_AS(proof.prover.prove_nimber(proof.tally, game, land, 0), Failure);
}

}  // namespace
}  // namespace sprouts
