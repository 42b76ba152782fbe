#include <doctest/doctest.h>

#include "common/base/failure.h"
#include "common/study/brussels.h"
#include "common/study/random_play.h"

namespace sprouts {
namespace {

RandomSample sample_of(int spots, int games, std::uint64_t seed = 1) {
  Dice dice(seed);
  RandomSample sample;
  for (int game = 0; game < games; ++game) sample.play_game(spots, dice);
  return sample;
}

double share(const Histogram& histogram, int least, int most) {
  std::uint64_t inside = 0;
  for (const auto& [value, count] : histogram.counts()) {
    if (value >= least && value <= most) inside += count;
  }
  return static_cast<double>(inside) / static_cast<double>(histogram.total());
}

std::vector<int> brussels_lengths(const BrusselsRules& rules, int games) {
  Dice dice(1);
  Histogram lengths;
  for (int game = 0; game < games; ++game) lengths.add(play_brussels(rules, dice).moves);
  std::vector<int> values;
  for (const auto& [value, count] : lengths.counts()) values.push_back(value);
  return values;
}

TEST_CASE("random play: small games reach every possible length and no other") {
  for (int spots = 1; spots <= 4; ++spots) {
    const RandomSample sample = sample_of(spots, 3000);
    CHECK(sample.lengths.least() == 2 * spots);
    CHECK(sample.lengths.most() == 3 * spots - 1);
    CHECK(sample.survivors.mean() == doctest::Approx(3 * spots - sample.lengths.mean()));
  }
  CHECK(sample_of(1, 10).first_player_wins == 0);
  const RandomSample two = sample_of(2, 100);
  CHECK(two.first_player_wins == two.lengths.counts().at(5));
}

TEST_CASE("random play: a seed fixes the sample") {
  CHECK(sample_of(8, 200, 5).lengths.counts() == sample_of(8, 200, 5).lengths.counts());
  CHECK(sample_of(8, 200, 5).lengths.counts() != sample_of(8, 200, 6).lengths.counts());
}

TEST_CASE("random play: lengths are those of the manual") {
  const RandomSample eight = sample_of(8, 2000);
  const RandomSample twenty = sample_of(20, 500);
  CHECK(eight.lengths.mean() / 8 == doctest::Approx(2.45).epsilon(0.005));
  CHECK(share(eight.lengths, 19, 20) > 0.8);
  CHECK(twenty.lengths.mean() / 20 == doctest::Approx(2.49).epsilon(0.005));
  CHECK(share(twenty.lengths, 47, 51) > 0.9);
}

TEST_CASE("random play: roles are read from the drawing") {
  using enum Role;
  // A loop on spot 0 through spot 1, then a line across it through spot 2.
  CHECK(mark_roles({{1, 1, 2}, {0, 0, 2}, {0, 1}}) ==
        std::vector{kNeighbour, kNeighbour, kSurvivor});
  // A loop at each end of a stem.
  CHECK(mark_roles({{1, 1}, {0, 0, 2}, {1, 3, 3}, {2, 2, 4}, {3, 5, 5}, {4, 4}}) ==
        std::vector{kSurvivor, kNeighbour, kNeighbour, kNeighbour, kNeighbour, kSurvivor});
  CHECK_THROWS_WITH(mark_roles({{2, 3, 4}, {2, 3, 4}, {0, 1}, {0, 1}, {0, 1}}),
                    "a finished game has two survivors that share a neighbour");
  CHECK_THROWS_WITH(mark_roles({{1, 1}, {0, 0}}),
                    "a finished game has a survivor with a live neighbour");
}

TEST_CASE("brussels: the crossbar rule fixes the length") {
  Dice dice(1);
  for (int stars = 1; stars <= 20; ++stars) {
    for (int arms = 1; arms <= 6; ++arms) {
      for (int trial = 0; trial < (arms == 4 ? 20 : 3); ++trial) {
        const BrusselsGame game = play_brussels({stars, arms}, dice);
        CHECK(game.moves == (arms + 1) * stars - 2);
        CHECK(game.regions == arms * stars);
      }
    }
  }
}

TEST_CASE("brussels: new stars") {
  CHECK(brussels_lengths({3, 4, NewArms::kStar}, 100) == std::vector{13});
  const std::vector<int> three_arms = brussels_lengths({3, 3, NewArms::kStar}, 500);
  CHECK(three_arms.size() > 1);
  CHECK(three_arms.back() < (3 + 1) * 3 - 2);
  CHECK_THROWS_AS(brussels_lengths({3, 5, NewArms::kStar}, 1), Failure);
  CHECK_THROWS_AS(brussels_lengths({3, 1, NewArms::kStar}, 1), Failure);
}

TEST_CASE("brussels: a handle adds up to two moves, and a crosscap one") {
  CHECK(brussels_lengths({2, 4, NewArms::kCrossbar, 1}, 500) == std::vector{8, 10});
  CHECK(brussels_lengths({2, 4, NewArms::kCrossbar, 3}, 500) == std::vector{8, 10, 12, 14});
  CHECK(brussels_lengths({2, 4, NewArms::kCrossbar, -2}, 500) == std::vector{8, 9, 10});
}

TEST_CASE("histogram: lines") {
  Histogram histogram;
  for (int i = 0; i < 999; ++i) histogram.add(7);
  histogram.add(9);
  CHECK(histogram.lines() ==
        std::vector<std::string>{"     7       999   99.9%  " + std::string(40, '#'),
                                 "     9         1    0.1%  #"});
}

}  // namespace
}  // namespace sprouts
