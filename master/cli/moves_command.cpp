// `sprouts moves`: the distinct children of a position.
#include "common/game/notation.h"
#include "master/cli/commands.h"
#include "master/cli/output.h"
#include "master/cli/target.h"

namespace sprouts {
namespace {

struct MovesArguments {
  TargetArguments target;
  bool values = false;
};

std::string valued_line(const std::string& child, std::optional<Nimber> value, Play play,
                        bool json) {
  if (json) {
    Json object;
    object.set("position", child);
    if (!value) return object.set("outcome", "unknown").text();
    object.set("outcome", *value == 0 ? "loss" : "win");
    if (play == Play::kNormal) object.set("nimber", *value);
    return object.set("winning", *value == 0).text();
  }
  if (!value) return child + "\t?";
  const std::string misere = *value == 0 ? "L" : "W";
  return child + '\t' + (play == Play::kMisere ? misere : std::to_string(*value)) +
         (*value == 0 ? "\twinning" : "");
}

ExitCode moves(const MovesArguments& arguments, const CommonOptions& common) {
  const Target target = arguments.target.read(common);
  const std::vector<Position> children = moves_of(target.position);
  if (!arguments.values) {
    for (const Position& child : children) {
      print_line(common.json ? Json().set("position", to_text(child)).text() : to_text(child));
    }
    return ExitCode::kDone;
  }

  Session session(common.run);
  const auto values = session.values(children, target.play);
  session.close();
  ExitCode code = ExitCode::kDone;
  for (std::size_t i = 0; i < children.size(); ++i) {
    print_line(valued_line(to_text(children[i]), values[i], target.play, common.json));
    if (!values[i]) code = ExitCode::kStopped;
  }
  return code;
}

}  // namespace

void declare_moves(CommandLine& program, const CommonOptions& common) {
  const auto arguments = std::make_shared<MovesArguments>();
  CommandLine command = program.command("moves", "List the distinct children of a position",
                                        "sprouts moves '0*3'\n"
                                        "sprouts moves '0*2.AB|0.AB' --values");
  command.text({"P", "", "A position, also if it looks like a number", true},
               arguments->target.position);
  command.flag("--values", arguments->values, "Add their nimbers and mark the winning moves");
  command.flag("--misere", arguments->target.misere, "With --values: W or L for misere play");
  command.on_run([arguments, &common] { return moves(*arguments, common); });
}

}  // namespace sprouts
