// `sprouts equiv`: whether two partial positions may replace each other.
#include <array>

#include "common/base/quantities.h"
#include "common/game/notation.h"
#include "common/game/surface/surface_game.h"
#include "common/study/equivalence.h"
#include "master/cli/commands/commands.h"
#include "master/cli/study_monitor.h"

namespace sprouts {
namespace {

using Kind = Verdict::Kind;

constexpr std::uint64_t kMaxSamples = 100'000'000;

struct EquivArguments {
  std::string left;
  std::string right;
  bool misere = false;
  std::uint64_t samples = EquivalenceOptions().samples;
};

// The solver has its own moves and rules, so this checks one against the other.
void confirm(const Verdict& verdict, Play play, const CommonOptions& common) {
  const std::array wholes{to_text(verdict.left), to_text(verdict.right)};
  const bool plane = surface::is_plane(verdict.left) && surface::is_plane(verdict.right);
  if (play == Play::kMisere && !plane) return;
  Session session(common.session());
  const auto values = session.values(wholes, play);
  session.close();
  if (values[0].value_or(verdict.left_value) != verdict.left_value ||
      values[1].value_or(verdict.right_value) != verdict.right_value) {
    throw Failure(ExitCode::kInternal, "the solver and the complete game trees disagree on " +
                                           to_text(verdict.left) + " or " + to_text(verdict.right));
  }
}

ExitCode equivalent(Kind kind, Play play, Json json, const CommonOptions& common) {
  const bool same = kind == Kind::kSameTree;
  json.update({{"verdict", "equivalent"}, {"proof", same ? "same-tree" : "reversible-moves"}});
  const std::string name = play == Play::kMisere ? "misere" : "normal";
  return conclude(common, json,
                  same ? "equivalent in normal and misere play: the game trees are the same"
                       : "equivalent in " + name + " play: every move is matched or can be undone");
}

ExitCode different(const Verdict& verdict, Play play, Json json, const CommonOptions& common) {
  confirm(verdict, play, common);
  json.update({{"verdict", "different"}, {"surrounding", to_text(verdict.surrounding)}});
  std::string text = "different: in the surrounding " + to_text(verdict.surrounding);
  const auto add = [&](const std::string& side, const Position& whole, Nimber value) {
    const char* outcome = value == 0 ? "loss" : "win";
    json.update({{side + "_position", to_text(whole)}, {side + "_outcome", outcome}});
    if (play == Play::kNormal) json[side + "_nimber"] = value;
    text += "\n  " + to_text(whole) +
            (play == Play::kNormal ? " has nimber " + std::to_string(value)
                                   : std::string(" is a misere ") + outcome);
  };
  add("left", verdict.left, verdict.left_value);
  add("right", verdict.right, verdict.right_value);
  json["drawable"] = verdict.drawable;
  if (!verdict.drawable) text += "\nOne of these cannot be drawn on the plane.";
  return conclude(common, json, text, ExitCode::kCheckFailed);
}

ExitCode undecided(const Verdict& verdict, Json json, const CommonOptions& common) {
  std::string reason =
      verdict.kind == Kind::kTooLarge
          ? "the game trees were not finished"
          : "no proof, and no difference in " + count_text(verdict.samples, "random surrounding");
  if (common.out_of_time()) reason += " (the time limit was reached)";
  if (verdict.stopped && !common.out_of_time()) reason += " (the memory cap was reached)";
  json.update({{"verdict", "undecided"}, {"reason", reason}, {"samples", verdict.samples}});
  return conclude(common, json, "undecided: " + reason, ExitCode::kUndecided);
}

ExitCode equiv(const EquivArguments& arguments, const CommonOptions& common) {
  common.refuse_surface();
  const Position left = read_partial_position(arguments.left, {"the first position"});
  const Position right = read_partial_position(arguments.right, {"the second position"});
  const StudyMonitor monitor(common);
  EquivalenceOptions options;
  options.play = arguments.misere ? Play::kMisere : Play::kNormal;
  options.seed = common.run.seed;
  options.samples = arguments.samples;
  options.should_stop = [&](std::uint64_t moves) {
    StudyMonitor::show(moves, "move");
    return common.out_of_time() || monitor.out_of_memory();
  };
  const Verdict verdict = decide_equivalence(left, right, options);

  const Json json{{"left", to_text(left)}, {"right", to_text(right)}, {"misere", arguments.misere}};
  if (verdict.kind == Kind::kSameTree || verdict.kind == Kind::kReversible)
    return equivalent(verdict.kind, options.play, json, common);
  if (verdict.kind == Kind::kDifferent) return different(verdict, options.play, json, common);
  return undecided(verdict, json, common);
}

}  // namespace

void declare_equiv(CommandLine& program, const CommonOptions& common) {
  const auto arguments = std::make_shared<EquivArguments>();
  CommandLine command =
      program.command("equiv", "Decide whether two partial positions may replace each other",
                      "sprouts equiv 2.A 0.A\n"
                      "sprouts equiv 2.2.2A 2.2.2.2.2A\n"
                      "sprouts equiv '2AB|2B' 1A --misere");
  const std::string limit = "of at most " + std::to_string(kMaxEquivalenceLives) + " lives";
  command.text({"A", "", "Whole regions " + limit + "; a lone capital is a connector", true},
               arguments->left);
  command.text({"B", "", "The same", true}, arguments->right);
  command.flag("--misere", arguments->misere, "Ask it of misere play");
  command.number({"--samples", "K",
                  "Surroundings to try for a counterexample (default: " +
                      std::to_string(arguments->samples) + ")"},
                 arguments->samples, 1, kMaxSamples);
  command.on_run([arguments, &common] { return equiv(*arguments, common); });
}

}  // namespace sprouts
