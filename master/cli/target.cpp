#include "master/cli/target.h"

#include <algorithm>
#include <cmath>

#include "common/base/quantities.h"
#include "common/paper/game_record.h"
#include "master/query/list_file.h"

namespace sprouts {
namespace {

double to_microseconds(double seconds) { return std::round(seconds * 1e6) / 1e6; }

}  // namespace

Question Target::question() const { return {to_text(position), play, nimber}; }

Target target_at(const std::string& position, const Question& asked) {
  const Position read = read_position(position);
  return {read, asked.play, asked.want_nimber, spots_of_any_start(read)};
}

Target starting_target(int spots, int genus, Play play) {
  return {starting_position(spots, genus), play, false, spots};
}

void TargetArguments::declare(CommandLine& command, bool with_nimber) {
  command.text({"N", "", "A count of spots; anything but a bare number is a position"},
               spots_or_position);
  command.text({"--position", "P", "A position, also if it looks like a number"}, position);
  if (with_nimber) command.flag("--nimber", nimber, "Find the nimber, not only the winner");
  command.flag("--misere", misere, "The player who cannot move wins");
}

Target TargetArguments::read(const CommonOptions& common) const {
  if (spots_or_position.has_value() == position.has_value()) {
    throw Failure(ExitCode::kBadInput, position ? "give a count of spots or --position, not both"
                                                : "give a count of spots, or --position P");
  }
  if (nimber && misere) {
    throw Failure(ExitCode::kBadInput,
                  "misere play has no nimbers: leave out --nimber or --misere");
  }
  const Play play = misere ? Play::kMisere : Play::kNormal;
  const std::string& text = position ? *position : *spots_or_position;

  // A stray space or carriage return from a script must not turn the count 12 into a position.
  constexpr std::string_view kBlanks = " \t\r\n";
  std::string_view bare = text;
  bare.remove_prefix(std::min(bare.find_first_not_of(kBlanks), bare.size()));
  bare = bare.substr(0, bare.find_last_not_of(kBlanks) + 1);
  if (!position && !bare.empty() && bare.find_first_not_of("-0123456789") == std::string::npos) {
    Target target = starting_target(read_int(bare, 0, kMaxSpots), common.genus, play);
    target.nimber = nimber;
    require_playable(target.position, play);
    return target;
  }

  Target target{read_position(text), play, nimber, std::nullopt};
  target.spots = spots_of_any_start(target.position);
  if (target.spots && target.position.regions.front().genus == 0) {
    target.position.regions.front().genus = common.genus;
  } else {
    common.refuse_surface();
  }
  require_playable(target.position, play);
  return target;
}

std::vector<Target> TargetArguments::read_all(const CommonOptions& common) const {
  const std::string text = spots_or_position.value_or("");
  const auto has = [&](const char* mark) { return text.find(mark) != text.npos; };
  // A position has a dash only in its surface, as in 0*3@-1.
  const bool is_range = has("..") || has(",") || (has("-") && !has("@"));
  if (!is_range) return {read(common)};
  std::vector<Target> targets;
  for (const int spots : read_ranges(text, 0, kMaxSpots))
    targets.push_back(
        TargetArguments{std::to_string(spots), position, nimber, misere}.read(common));
  return targets;
}

QuestionList TargetArguments::read_list(const std::string& file,
                                        const CommonOptions& common) const {
  if (given()) throw Failure(ExitCode::kBadInput, "--list goes with no other position");
  common.refuse_surface();
  return read_question_list(file, TargetArguments{"0", {}, nimber, misere}.read(common).question());
}

Json outcome_json(const Target& target, const Answer& answer) {
  Json json{{"position", to_text(target.position)}};
  if (target.spots) json["spots"] = *target.spots;
  if (target.play == Play::kMisere) json["misere"] = true;
  json["outcome"] = outcome_name(answer.outcome);
  if (!answer.complete) json["reason"] = answer.reason;
  if (answer.nimber) json["nimber"] = *answer.nimber;
  if (!answer.not_nimbers.empty()) json["not_nimbers"] = answer.not_nimbers;
  return json;
}

Json answer_json(const Target& target, const Answer& answer, std::uint64_t facts) {
  Json json = outcome_json(target, answer);
  if (answer.winning_move) json["winning_move"] = *answer.winning_move;
  if (const auto move = paper::opening_text(target.position, answer.winning_move))
    json["winning_move_wgosa"] = *move;
  if (answer.outlined) json["outlined"] = true;
  const Cost& cost = answer.cost;
  json.update({{"expansions", cost.expansions},
               {"facts", facts},
               {"seconds", to_microseconds(cost.seconds)},
               {"cpu_seconds", to_microseconds(cost.cpu_seconds)},
               {"learning_seconds", to_microseconds(cost.learning_seconds)},
               {"workers", cost.workers},
               {"jobs", cost.jobs},
               {"tree_nodes", cost.tree_nodes},
               {"counters", cost.counters}});
  return json;
}

}  // namespace sprouts
