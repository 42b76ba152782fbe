#include "master/cli/commands/study_samples.h"

#include <fmt/format.h>

#include "common/base/quantities.h"
#include "common/game/notation.h"
#include "common/study/brussels.h"
#include "common/study/random_play.h"
#include "master/cli/output.h"
#include "master/cli/study_monitor.h"

namespace sprouts {
namespace {

constexpr std::uint64_t kMaxGames = 1'000'000'000;

struct SampleArguments {
  int spots = 0;
  std::uint64_t games = 1000;
  BrusselsRules rules;
  std::optional<int> genus;
};

Json histogram_json(const Histogram& histogram) {
  Json counts = Json::object();
  for (const auto& [value, count] : histogram.counts()) counts[std::to_string(value)] = count;
  return {{"min", histogram.least()},
          {"max", histogram.most()},
          {"mean", histogram.mean()},
          {"counts", counts}};
}

// Returns how many were played: at least one, and fewer than asked only at the time limit.
std::uint64_t play_games(std::uint64_t games, const CommonOptions& common,
                         const std::function<void(Dice&)>& play) {
  Dice dice(common.run.seed);
  std::uint64_t played = 0;
  do {
    play(dice);
    StudyMonitor::show(++played, "game");
  } while (played < games && !common.out_of_time());
  return played;
}

void print_sample_heading(const std::string& subject, std::uint64_t games, std::uint64_t seed,
                          const char* rule, std::uint64_t first_player_wins) {
  print_line(subject + ": " + count_text(games, "random game") + ", seed " + std::to_string(seed));
  print_line(std::string("Sampling: ") + rule + '.');
  const double share = static_cast<double>(first_player_wins) / static_cast<double>(games);
  print_line(fmt::format("The first player won {} ({:.1f}%).", count_text(first_player_wins),
                         100 * share));
}

ExitCode random_games(const SampleArguments& arguments, const CommonOptions& common) {
  if (common.genus != 0) {
    throw Failure(ExitCode::kBadInput, "`study random` plays on the plane: leave out --surface");
  }
  RandomSample sample;
  const std::uint64_t games = play_games(
      arguments.games, common, [&](Dice& dice) { sample.play_game(arguments.spots, dice); });
  const double moves_per_spot = sample.lengths.mean() / arguments.spots;
  if (common.json) {
    print_json({{"spots", arguments.spots},
                {"games", games},
                {"seed", common.run.seed},
                {"sampling", kRandomPlayRule},
                {"first_player_wins", sample.first_player_wins},
                {"moves_per_spot", moves_per_spot},
                {"lengths", histogram_json(sample.lengths)},
                {"survivors", histogram_json(sample.survivors)},
                {"pharisees", histogram_json(sample.pharisees)}});
  } else {
    print_sample_heading(count_text(arguments.spots, "spot"), games, common.run.seed,
                         kRandomPlayRule, sample.first_player_wins);
    print_line(
        fmt::format("{:.3f}", moves_per_spot) +
        " moves a spot. In every game, moves = 2n + pharisees/4 and no neighbour was shared.");
    print_histogram("moves", sample.lengths);
    print_histogram("survivors", sample.survivors);
    print_histogram("pharisees", sample.pharisees);
  }
  return games == arguments.games ? ExitCode::kDone : ExitCode::kStopped;
}

ExitCode brussels(const SampleArguments& arguments, const CommonOptions& common) {
  if (arguments.genus && common.genus != 0) {
    throw Failure(ExitCode::kBadInput, "give --genus or --surface, not both");
  }
  BrusselsRules rules = arguments.rules;
  rules.genus = arguments.genus.value_or(common.genus);
  Histogram lengths;
  Histogram regions;
  std::uint64_t first_player_wins = 0;
  const std::uint64_t games = play_games(arguments.games, common, [&](Dice& dice) {
    const BrusselsGame game = play_brussels(rules, dice);
    lengths.add(game.moves);
    regions.add(game.regions);
    if (game.moves % 2 == 1) ++first_player_wins;
  });
  const char* rule = rules.new_arms == NewArms::kStar ? "star" : "crossbar";
  const int formula = (rules.arms + 1) * rules.stars - 2;
  const std::uint64_t as_formula =
      lengths.counts().contains(formula) ? lengths.counts().at(formula) : 0;
  if (common.json) {
    print_json({{"stars", rules.stars},
                {"arms", rules.arms},
                {"rule", rule},
                {"surface", surface_name(rules.genus)},
                {"games", games},
                {"seed", common.run.seed},
                {"sampling", kBrusselsSamplingRule},
                {"first_player_wins", first_player_wins},
                {"formula", formula},
                {"games_as_formula", as_formula},
                {"lengths", histogram_json(lengths)},
                {"regions", histogram_json(regions)}});
  } else {
    print_sample_heading(count_text(rules.stars, "star") + " of " + count_text(rules.arms, "arm") +
                             ", " + rule + " rule, " + surface_name(rules.genus),
                         games, common.run.seed, kBrusselsSamplingRule, first_player_wins);
    print_line(count_text(as_formula, "game") + " had the (K+1)n-2 = " + std::to_string(formula) +
               " moves of the formula.");
    print_histogram("moves", lengths);
    print_histogram("regions", regions);
  }
  return games == arguments.games ? ExitCode::kDone : ExitCode::kStopped;
}

NewArms read_rule(const std::string& name) {
  if (name == "crossbar") return NewArms::kCrossbar;
  if (name == "star") return NewArms::kStar;
  throw Failure(ExitCode::kBadInput, in_quotes(name) + " is neither crossbar nor star");
}

}  // namespace

void print_histogram(const std::string& title, const Histogram& histogram) {
  print_line("");
  print_line(fmt::format("{} (mean {:.2f})", title, histogram.mean()));
  for (const std::string& line : histogram.lines()) print_line(line);
}

void declare_study_samples(CommandLine& study, const CommonOptions& common) {
  const auto arguments = std::make_shared<SampleArguments>();
  const std::string limit = ", at most " + std::to_string(kMaxSpots);
  const CommandLine::Argument games{"--games", "COUNT", "Games to play (default: 1000)"};

  CommandLine random = study.command("random", "Play random games and examine their drawings",
                                     "sprouts study random 8\n"
                                     "sprouts study random 20 --games 100000 --seed 7");
  random.number({"N", "", "Spots" + limit, true}, arguments->spots, 1, kMaxSpots);
  random.number(games, arguments->games, 1, kMaxGames);
  random.on_run([arguments, &common] { return random_games(*arguments, common); });

  CommandLine crosses = study.command("brussels", "Play random games of Brussels sprouts",
                                      "sprouts study brussels 5\n"
                                      "sprouts study brussels 5 --arms 3 --rule star\n"
                                      "sprouts study brussels 5 --genus 2");
  crosses.number({"N", "", "Crosses or stars" + limit, true}, arguments->rules.stars, 1, kMaxSpots);
  crosses.number(games, arguments->games, 1, kMaxGames);
  crosses.number({"--arms", "K", "Arms of each star at the start (default: 4)"},
                 arguments->rules.arms, 1, BrusselsRules::kMaxArms);
  crosses.parsed(
      {"--rule", "NAME", "What a move adds: crossbar (default), or star with K-2 free arms"},
      arguments->rules.new_arms, read_rule);
  crosses.argument({"--genus", "G", "Handles of the surface; crosscaps if negative"},
                   [arguments](const std::string& text) {
                     arguments->genus = read_int(text, -kMaxGenus, kMaxGenus);
                   });
  crosses.on_run([arguments, &common] { return brussels(*arguments, common); });
}

}  // namespace sprouts
