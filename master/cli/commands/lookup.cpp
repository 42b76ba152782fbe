// `sprouts lookup`: what a store knows of some positions. It only reads.
#include "master/cli/commands/commands.h"
#include "master/cli/target.h"
#include "master/inspect/store_view.h"
#include "master/query/answer_text.h"
#include "master/query/list_file.h"

namespace sprouts {

void declare_lookup(CommandLine& program, const CommonOptions& common) {
  const auto texts = std::make_shared<std::vector<std::string>>();
  const auto positions = std::make_shared<std::vector<std::string>>();
  const auto list = std::make_shared<std::optional<std::string>>();
  const auto misere = std::make_shared<bool>();
  CommandLine command = program.command("lookup", "Say what the store knows, also beside a run",
                                        "sprouts lookup 45 '0*10.ABCD|0*33.ABCD' --db runs/45");
  command.texts({"P", "", "Positions; a bare number is a count of spots"}, *texts);
  command.texts({"--position", "P", "A position, also if it looks like a number; may be repeated"},
                *positions);
  command.text({"--list", "FILE", "Each position of a list"}, *list);
  command.flag("--misere", *misere, "The player who cannot move wins");
  command.on_run([texts, positions, list, misere, &common] {
    std::vector<Target> targets;
    for (const std::string& text : *texts)
      targets.push_back(TargetArguments{text, {}, false, *misere}.read(common));
    for (const std::string& text : *positions)
      targets.push_back(TargetArguments{{}, text, false, *misere}.read(common));
    if (targets.empty() && !*list)
      throw Failure(ExitCode::kBadInput, "give a count of spots, a position, or --list FILE");
    QuestionList listed;
    listed.asked.play = *misere ? Play::kMisere : Play::kNormal;
    if (*list) listed = read_question_list(**list, listed.asked);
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
  });
}

}  // namespace sprouts
