#include "common/guide/model/guess_cache.h"

#include <doctest/doctest.h>

#include <thread>

#include "common/game/notation.h"
#include "common/game/plane/scramble.h"
#include "common/guide/model/modelled_games.h"

namespace sprouts {
namespace {

using WideGuess = std::array<std::uint32_t, 15>;

std::uint64_t hash_for(std::uint64_t item) { return plane::scramble(plane::scramble(item + 1)); }

WideGuess guess_for(std::uint64_t hash) {
  WideGuess guess;
  for (std::uint32_t& part : guess) part = static_cast<std::uint32_t>(hash = hash_for(hash));
  return guess;
}

// Returns how many of the items had to be worked out.
int ask_about(plane::GuessCache<WideGuess>& cache, std::uint64_t items, std::atomic<int>& wrong) {
  int made = 0;
  for (std::uint64_t item = 0; item < items; ++item) {
    const std::uint64_t hash = hash_for(item);
    const WideGuess found = cache.find_or(hash, [&] {
      ++made;
      return guess_for(hash);
    });
    if (found != guess_for(hash)) ++wrong;
  }
  return made;
}

}  // namespace

TEST_CASE("a cache of guesses grows until it holds most of what is asked for") {
  constexpr int kItems = 100'000;  // Three times its first size.
  plane::GuessCache<WideGuess> cache(std::size_t{64} << 20);
  std::atomic<int> wrong = 0;
  CHECK(ask_about(cache, kItems, wrong) == kItems);
  for (int pass = 0; pass < 8; ++pass) ask_about(cache, kItems, wrong);
  CHECK(ask_about(cache, kItems, wrong) < kItems / 2);
  CHECK(wrong == 0);
}

TEST_CASE("threads that fight over one slot never read a mixture of their guesses") {
  plane::GuessCache<WideGuess> cache(1);
  std::atomic<int> wrong = 0;
  const auto fight = [&] {
    for (int pass = 0; pass < 50'000; ++pass) ask_about(cache, 2, wrong);
  };
  {
    const std::jthread first(fight);
    const std::jthread second(fight);
  }
  CHECK(wrong == 0);
}

TEST_CASE("games that share their guesses each get those of their own model") {
  constexpr std::size_t kBytes = std::size_t{1} << 20;
  const auto guesses = std::make_shared<KeptGuesses>(kBytes);
  for (const Play play : {Play::kNormal, Play::kMisere}) {
    std::vector<float> costs;
    for (const SharedModel& model : {shipped_model(), blank_model(), shipped_model()}) {
      ModelledGames games(kBytes, model, guesses);
      const Key land = games.encode(read_position("0*12.1a1a"), play).lands.at(0);
      costs.push_back(games.difficulty(land, 0).lose);
      CHECK(costs.back() == ModelledGames(kBytes, model).difficulty(land, 0).lose);
    }
    CHECK(costs[0] != costs[1]);
  }
}

}  // namespace sprouts
