// `sprouts lookup`: what a store knows of some positions. It only reads.
#include "master/cli/commands/commands.h"
#include "master/cli/target.h"
#include "master/inspect/store_view.h"
#include "master/query/answer_text.h"

namespace sprouts {
namespace {

struct LookupArguments {
  std::vector<std::string> texts;
  std::vector<std::string> positions;
  std::optional<std::string> list;
  bool misere = false;
};

ExitCode lookup(const LookupArguments& arguments, const CommonOptions& common) {
  const auto& [texts, positions, list, misere] = arguments;
  std::vector<Target> targets;
  for (const std::string& text : texts)
    targets.push_back(TargetArguments{text, {}, false, misere}.read(common));
  for (const std::string& text : positions)
    targets.push_back(TargetArguments{{}, text, false, misere}.read(common));
  if (targets.empty() && !list)
    throw Failure(ExitCode::kBadInput, "give a count of spots, a position, or --list FILE");
  QuestionList listed;
  if (list) listed = TargetArguments{{}, {}, false, misere}.read_list(*list, common);
  const Store store = common.read_store();
  StoreView view(store);
  const auto print = [&](const Target& target) {
    const Answer answer = view.look_up(target.position, target.play);
    print_line(common.json ? json_text(outcome_json(target, answer))
                           : knowledge_line(target.position, answer));
  };
  std::ranges::for_each(targets, print);
  for (const std::string& text : listed.positions) print(target_at(text, listed.asked));
  return ExitCode::kDone;
}

}  // namespace

void declare_lookup(CommandLine& program, const CommonOptions& common) {
  const auto arguments = std::make_shared<LookupArguments>();
  CommandLine command = program.command("lookup", "Say what the store knows, also beside a run",
                                        "sprouts lookup 45 '0*10.ABCD|0*33.ABCD' --db runs/45");
  command.texts({"P", "", "Positions; a bare number is a count of spots"}, arguments->texts);
  command.texts({"--position", "P", "A position, also if it looks like a number; may be repeated"},
                arguments->positions);
  command.text({"--list", "FILE", "Each position of a list"}, arguments->list);
  command.flag("--misere", arguments->misere, "The player who cannot move wins");
  command.on_run([arguments, &common] { return lookup(*arguments, common); });
}

}  // namespace sprouts
