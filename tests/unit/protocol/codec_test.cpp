#include "common/protocol/codec.h"

#include <doctest/doctest.h>

#include "common/io/frame.h"

namespace sprouts {
namespace {

const Key kLand("\1\6a\0c", 5);

FactBatch two_facts() {
  FactBatch batch;
  batch.add(Fact{kLand, Knowledge::exactly(3), 31});
  batch.add(Fact{"\1\2", Knowledge::other_than(23), 0});
  return batch;
}

template <class Content>
Content round_trip(const Content& content) {
  return std::get<Content>(decode_message(encode_message(content)));
}

TEST_CASE("a batch gives back the facts that went in") {
  const FactBatch batch = two_facts();
  std::vector<Fact> facts;
  for (const FactView fact : batch) facts.push_back(fact.owned());
  const std::vector<Fact> expected{{kLand, Knowledge::exactly(3), 31},
                                   {"\1\2", Knowledge::other_than(23), 0}};
  CHECK(facts == expected);
  CHECK(FactBatch::from_bytes(batch.bytes()) == batch);
}

TEST_CASE("a batch that ends inside a record is refused") {
  const std::string bytes = two_facts().bytes();
  for (std::size_t size = 1; size < bytes.size(); ++size) {
    CHECK(FactBatch::from_bytes(bytes.substr(0, size)).has_value() == (size == 6 + kLand.size()));
  }
}

TEST_CASE("orders survive the codec") {
  const Orders got =
      round_trip(Orders{{4, 5},
                        {{6, {kLand, 2}, Job::kUnlimited, 3, 12, {13, kNoLimit}, 14, 15}},
                        {1, 7, true, true, 2, 3, 4, true},
                        {9, {kLand}, 10, 11}});
  CHECK(got.cancelled == std::vector<std::uint64_t>{4, 5});
  REQUIRE(got.jobs.size() == 1);
  CHECK(got.jobs[0].id == 6);
  CHECK(got.jobs[0].couple == Couple{kLand, 2});
  CHECK(got.jobs[0].budget == Job::kUnlimited);
  CHECK(got.jobs[0].width == 3);
  CHECK(got.jobs[0].least == 12);
  CHECK(got.jobs[0].limits.win == 13);
  CHECK(got.jobs[0].limits.lose == kNoLimit);
  CHECK(got.jobs[0].least_to_split == 14);
  CHECK(got.jobs[0].consults_after == 15);
  CHECK(got.thresholds == Thresholds{1, 7, true, true, 2, 3, 4, true});
  CHECK(got.request.lands == std::vector<Key>{kLand});
  CHECK(got.request.id + got.request.estimates + got.request.reserve == 30);
}

TEST_CASE("the messages of a certificate survive the codec") {
  const ProofOrders orders =
      round_trip(ProofOrders{3, true, true, {{4, "needs"}}, two_facts(), two_facts(), {5}});
  CHECK(std::tuple(orders.proof, orders.misere, orders.has_store) == std::tuple(3U, true, true));
  CHECK(std::tuple(orders.jobs.at(0).id, orders.jobs.at(0).needs, orders.answered.at(0)) ==
        std::tuple(4U, "needs", 5U));
  CHECK(std::tuple(orders.cited, orders.stored) == std::tuple(two_facts(), two_facts()));
  const ProofReport report = round_trip(
      ProofReport{3, {{4, "lines", 5, 6, "needs", two_facts(), two_facts()}}, {{7, {kLand}}}});
  const ProofResult& result = report.results.at(0);
  CHECK(std::tuple(report.proof, result.id, result.lines, result.exact_facts, result.expansions,
                   result.needs) == std::tuple(3U, 4U, "lines", 5U, 6U, "needs"));
  CHECK(std::tuple(result.cited, result.found) == std::tuple(two_facts(), two_facts()));
  CHECK(std::tuple(report.look_ups.at(0).id, report.look_ups.at(0).lands.at(0)) ==
        std::tuple(7U, kLand));
}

TEST_CASE("a report survives the codec") {
  Report report;
  report.expansions = std::uint64_t{1} << 40;
  report.facts = report.answers = report.reserve = two_facts();
  report.samples = {{"land", 2, Knowledge::other_than(1), 70}};
  report.results.push_back(
      {7, 8, Knowledge::other_than(1), {2, 3}, true, {{99, {4, 5}, 6}}, two_facts()});
  const Sum child{{kLand, kLand}, 3};
  Briefing& briefing = report.results[0].briefing;
  briefing.children.add_child({});
  briefing.children.add_child(child);
  briefing.guesses = {{1, 2, 0.5F, 4, {0, 0.25F}, 6}};
  briefing.couples = {9};
  report.results[0].analogies = {{10, true}};
  report.wanted = {kLand};
  report.stop_reason = "why";
  report.counters.look_ups_dropped = 7;
  const Report got = round_trip(report);
  CHECK(got.expansions == report.expansions);
  CHECK(got.facts == two_facts());
  CHECK(got.answers == two_facts());
  CHECK(got.reserve == two_facts());
  CHECK(got.samples == report.samples);
  CHECK(got.wanted == report.wanted);
  CHECK(got.stop_reason == "why");
  CHECK(got.counters.look_ups_dropped == 7);
  REQUIRE(got.results.size() == 1);
  CHECK(got.results[0].knowledge == Knowledge::other_than(1));
  CHECK(got.results[0].outlasted);
  CHECK(got.results[0].child_estimates.at(0).numbers.lose == 5);
  CHECK(got.results[0].child_facts == two_facts());
  CHECK(got.results[0].analogies.at(0).child == 10);
  CHECK(got.results[0].analogies.at(0).loses);
  const ChildList& children = got.results[0].briefing.children;
  REQUIRE(children.children().size() == 2);
  CHECK(children.sum(children.children()[0]) == Sum{});
  CHECK(children.sum(children.children()[1]) == child);
  CHECK(got.results[0].briefing.couples == briefing.couples);
  const Difficulty guess = got.results[0].briefing.guesses.at(0);
  CHECK(std::tuple(guess.lose, guess.win, guess.chance, guess.rarity, guess.nimbers[1],
                   guess.untouched) == std::tuple(1.F, 2.F, 0.5F, 4.F, 0.25F, 6.F));
}

TEST_CASE("the other messages survive the codec") {
  CHECK(round_trip(Notice::kExit) == Notice::kExit);
  CHECK(round_trip(Fault{ExitCode::kBadInput, "why"}).code == ExitCode::kBadInput);
  CHECK(round_trip(Hello{1, 2, 3, "pinned"}).warning == "pinned");
  CHECK(round_trip(Setup{1, 2, 3, SearchKind::kAlphaBeta, 4, 5}).search == SearchKind::kAlphaBeta);
  CHECK(round_trip(TableUpdate{1, {}, two_facts(), {}}).hints == two_facts());
  const PeerFacts peer = round_trip(PeerFacts{7, two_facts()});
  CHECK(peer.session == 7);
  CHECK(peer.facts == two_facts());
}

TEST_CASE("every flipped bit and every cut is refused") {
  const std::string frame = encode_message(TableUpdate{1, two_facts(), {}, {{99, {4, 5}, 6}}});
  for (std::size_t at = 0; at < frame.size(); ++at) {
    CHECK_THROWS_AS(decode_message(frame.substr(0, at)), Failure);
    for (int bit = 0; bit < 8; ++bit) {
      std::string damaged = frame;
      damaged[at] = static_cast<char>(damaged[at] ^ 1 << bit);
      CHECK_THROWS_AS(decode_message(damaged), Failure);
    }
  }
}

TEST_CASE("a sound frame of another version is named as such") {
  CHECK(unseal({"TEST", 1}, seal({"TEST", 1}, "abc")).content == "abc");
  CHECK(unseal({"TEST", 1}, seal({"TEST", 2}, "abc")).fault ==
        "comes from another version of sprouts");
}

}  // namespace
}  // namespace sprouts
