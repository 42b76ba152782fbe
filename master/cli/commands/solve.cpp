// `sprouts solve`: who wins a position, and with which move.
#include "common/base/quantities.h"
#include "master/cli/commands/commands.h"
#include "master/cli/progress_text.h"
#include "master/cli/target.h"
#include "master/play/search_adviser.h"
#include "master/query/answer_text.h"
#include "master/run/steer.h"

namespace sprouts {
namespace {

struct SolveArguments {
  TargetArguments target;
  std::optional<std::string> list;
  std::optional<double> seconds_each;
  bool line = false;
  Question steering;

  Question steered(Question question) const {
    question.first = steering.first;
    question.avoid = steering.avoid;
    question.unsteer = steering.unsteer;
    steering_in(question);
    return question;
  }
};

ExitCode solve_list(const SolveArguments& arguments, const CommonOptions& common) {
  if (arguments.line) throw Failure(ExitCode::kBadInput, "--list does not go with --line");
  QuestionList list = arguments.target.read_list(*arguments.list, common);
  list.asked = arguments.steered(list.asked);
  list.seconds_each = arguments.seconds_each;
  if (common.ends_dry_run()) return ExitCode::kDone;
  Session session(common.session_with_store());
  const bool complete = session.solve_all(list, [&](std::size_t index, const Answer& answer) {
    const Target target = target_at(list.positions[index], list.asked);
    print_line(common.json ? json_text(answer_json(target, answer, session.facts()))
                           : answer_line(target.position, answer));
  });
  session.close();
  return complete ? ExitCode::kDone : ExitCode::kStopped;
}

ExitCode solve(const SolveArguments& arguments, const CommonOptions& common) {
  if (arguments.seconds_each)
    throw Failure(ExitCode::kBadInput,
                  "--limit-each needs --list; one position takes --time-limit");
  const Target target = arguments.target.read(common);
  const Question question = arguments.steered(target.question());
  if (common.ends_dry_run()) return ExitCode::kDone;
  Session session(common.session_with_store());
  const Answer answer = session.solve(question);
  std::optional<BestLine> line;
  if (arguments.line && answer.complete)
    line = best_line(session, target.position, target.play, common.run.seed);
  const std::uint64_t facts = session.facts();
  session.close();
  log_counters(answer.cost);
  if (common.json) {
    Json json = answer_json(target, answer, facts);
    if (line) json["line"] = line->text;
    print_json(json);
  } else {
    print_line(answer_text(target.position, target.spots, target.play, answer));
    if (line) print_line("line: " + line->text);
    log_info(count_text(answer.cost.expansions, "expansion") + " in " +
             seconds_text(answer.cost.seconds) + (answer.outlined ? ", by an outline; " : "; ") +
             printable(common.db().string()) + " holds " + count_text(facts, "fact"));
  }
  return answer.complete && (!line || line->complete) ? ExitCode::kDone : ExitCode::kStopped;
}

}  // namespace

void declare_solve(CommandLine& program, CommonOptions& common) {
  const auto arguments = std::make_shared<SolveArguments>();
  CommandLine command = program.command("solve", "Say who wins a game or a position",
                                        "sprouts solve 17\n"
                                        "sprouts solve --position '0*2.12' --nimber\n"
                                        "sprouts solve 9 --misere\n"
                                        "sprouts solve --list part1.txt\n"
                                        "sprouts solve 5 --surface torus\n"
                                        "mpirun -np 3 sprouts solve 22 --time-limit 15m");
  arguments->target.declare(command);
  command.text({"--list", "FILE", "Solve each position of a list in turn"}, arguments->list);
  declare_limit_each(command, arguments->seconds_each);
  command.flag("--line", arguments->line, "Also give a whole line of best play");
  Question& steering = arguments->steering;
  command.texts({"--first", "P", "Try this reply first; may be repeated"}, steering.first);
  command.texts({"--avoid", "P", "Try this reply last; may be repeated"}, steering.avoid);
  command.flag("--unsteer", steering.unsteer, "Drop the --first and --avoid of earlier legs");
  declare_dry_run(command, common);
  command.on_run([arguments, &common] {
    return arguments->list ? solve_list(*arguments, common) : solve(*arguments, common);
  });
}

}  // namespace sprouts
