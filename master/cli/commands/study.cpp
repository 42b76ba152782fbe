// `sprouts study`, and those of its analyses that are exact: lengths, trees and nimbers.
#include <cstdlib>

#include "common/base/quantities.h"
#include "common/game/games.h"
#include "common/game/notation.h"
#include "common/study/complete_game.h"
#include "master/cli/commands/commands.h"
#include "master/cli/commands/study_samples.h"
#include "master/cli/study_monitor.h"
#include "master/query/answer_text.h"
#include "master/store/store_pages.h"

namespace sprouts {
namespace {

constexpr int kMaxPlaneSpots = 7;
constexpr int kMaxSurfaceSpots = 5;
constexpr int kMaxStudyGenus = 8;

struct Start {
  int spots;
  int genus;

  std::string text() const { return start_text(spots, genus); }
  Json json() const { return {{"spots", spots}, {"surface", surface_name(genus)}}; }
  Json json(const char* key, Json value) const {
    Json object = json();
    object[key] = std::move(value);
    return object;
  }
};

CompleteGame play_out(const Start& start, const CommonOptions& common) {
  if (start.spots > (start.genus == 0 ? kMaxPlaneSpots : kMaxSurfaceSpots) ||
      std::abs(start.genus) > kMaxStudyGenus) {
    throw Failure(ExitCode::kBadInput,
                  "this study plays every game out, so its limit is " +
                      std::to_string(kMaxPlaneSpots) + " spots on the plane, and " +
                      std::to_string(kMaxSurfaceSpots) + " with up to " +
                      std::to_string(kMaxStudyGenus) + " handles or crosscaps");
  }
  const StudyMonitor monitor(common);
  return CompleteGame(starting_position(start.spots, start.genus),
                      [&](std::size_t trees) { monitor.check(trees, "tree"); });
}

ExitCode lengths(const Start& start, const CommonOptions& common) {
  const std::vector<int> found = play_out(start, common).lengths();
  std::string text = start.text() + ": a game lasts";
  for (std::size_t i = 0; i < found.size(); ++i) {
    text += i == 0 ? " " : i + 1 == found.size() ? " or " : ", ";
    text += std::to_string(found[i]);
  }
  return conclude(common, start.json("lengths", found), text + " moves");
}

ExitCode trees(const Start& start, const CommonOptions& common) {
  const std::uint64_t count = play_out(start, common).count_trees();
  return conclude(common, start.json("trees", count),
                  start.text() + ": " + std::to_string(count) + " distinct game trees");
}

Census census_of_store(const CommonOptions& common) {
  const Store store = common.read_store();
  const Variant variant = common.genus == 0 ? Variant::kPlane : Variant::kSurface;
  const StudyMonitor monitor(common);
  Games games;
  Census census;
  for_each_page(store, &Store::scan_facts, {&variant, 1}, [&](const std::vector<Fact>& facts) {
    for (const Fact& fact : facts) {
      if (!fact.knowledge.exact()) continue;
      census.add(lives_of(fact.land), fact.knowledge.least(),
                 [&] { return to_text(games.decode(fact.land)); });
    }
    monitor.check(census.nimbers().total(), "land");
  });
  return census;
}

ExitCode print_census(const Census& census, const std::string& source, Json json, bool as_json) {
  const std::uint64_t lands = census.nimbers().total();
  if (as_json) {
    std::vector<Json> nimbers;
    for (const auto& [nimber, land] : census.smallest()) {
      nimbers.push_back({{"nimber", nimber},
                         {"lands", census.nimbers().counts().at(nimber)},
                         {"smallest", land.text},
                         {"lives", land.lives}});
    }
    std::vector<Json> rows;
    for (const auto& [lives, row] : census.by_lives()) {
      std::vector<std::uint64_t> counts(static_cast<std::size_t>(row.most()) + 1);
      for (const auto& [nimber, count] : row.counts())
        counts[static_cast<std::size_t>(nimber)] = count;
      rows.push_back({{"lives", lives}, {"counts", counts}});
    }
    json.update({{"lands", lands}, {"nimbers", nimbers}, {"by_lives", rows}});
    print_json(json);
    return ExitCode::kDone;
  }
  print_line(source + ": " + count_text(lands, "land"));
  if (lands == 0) return ExitCode::kDone;
  print_histogram("nimber", census.nimbers());
  print_line("");
  for (const std::string& line : census.table()) print_line(line);
  print_line("\nThe smallest land of each nimber:");
  for (const auto& [nimber, land] : census.smallest()) {
    print_line("  *" + std::to_string(nimber) + "\t" + std::to_string(land.lives) + " lives\t" +
               land.text);
  }
  return ExitCode::kDone;
}

ExitCode count_nimbers(std::optional<int> spots, const CommonOptions& common) {
  if (spots.has_value() == common.run.db.has_value()) {
    throw Failure(ExitCode::kBadInput, spots ? "give a count of spots or --db DIR, not both"
                                             : "give a count of spots, or --db DIR");
  }
  if (!spots) {
    const std::string name = common.db().string();
    return print_census(census_of_store(common), printable(name), {{"db", name}}, common.json);
  }
  const Start start{*spots, common.genus};
  return print_census(play_out(start, common).census(), start.text(), start.json(), common.json);
}

}  // namespace

void declare_study(CommandLine& program, const CommonOptions& common) {
  CommandLine study = program.command("study", "Analyses beside the main search",
                                      "sprouts study lengths 4\n"
                                      "sprouts study random 8 --seed 1\n"
                                      "sprouts study brussels 3 --genus 1");
  const auto spots = std::make_shared<std::optional<int>>();
  const auto declare = [&](const char* name, const char* summary, const char* examples,
                           bool required) {
    CommandLine command = study.command(name, summary, examples);
    command.argument({"N", "", "Spots, at most " + std::to_string(kMaxPlaneSpots), required},
                     [spots](const std::string& text) { *spots = read_int(text, 0, kMaxSpots); });
    return command;
  };
  const auto start = [spots, &common] { return Start{**spots, common.genus}; };
  declare("lengths", "List every length that a game can have",
          "sprouts study lengths 4\nsprouts study lengths 3 --surface torus", true)
      .on_run([start, &common] { return lengths(start(), common); });
  declare_study_samples(study, common);
  declare("trees", "Count the distinct game trees of a complete game", "sprouts study trees 5",
          true)
      .on_run([start, &common] { return trees(start(), common); });
  declare("nimbers", "Count the lands of a complete game or of a store by lives and nimber",
          "sprouts study nimbers 5\nsprouts study nimbers --db sprouts.db", false)
      .on_run([spots, &common] { return count_nimbers(*spots, common); });
}

}  // namespace sprouts
