// `sprouts moves`: the distinct children of a position.
#include "common/game/notation.h"
#include "common/host/host.h"
#include "common/host/work_guard.h"
#include "master/cli/commands/commands.h"
#include "master/cli/target.h"
#include "master/inspect/store_view.h"
#include "master/query/answer_text.h"
#include "master/store/store_status.h"

namespace sprouts {
namespace {

struct MovesArguments {
  TargetArguments target;
  bool values = false;
};

std::string valued_line(const std::string& child, const Answer& answer, bool json) {
  const bool winning = answer.outcome == Outcome::kLoss;
  if (json) {
    Json object = outcome_json({read_position(child), Play::kNormal, false, {}}, answer);
    if (answer.complete) object["winning"] = winning;
    return json_text(object);
  }
  if (!answer.complete) return child + "\t?";
  const std::string letter = winning ? "L" : "W";
  return child + '\t' + (answer.nimber ? std::to_string(*answer.nimber) : letter) +
         (winning ? "\twinning" : "");
}

// In `solve`, a bare number counts spots.
void remark_on_number(const std::string& text) {
  if (text.empty() || text == "0" || text.find_first_not_of("0123456789") != std::string::npos)
    return;
  log_warning(in_quotes(text) +
              " is read as one boundary, not as a count of spots; that start is " +
              in_quotes("0*" + text));
}

std::vector<std::string> moves_within_limits(const Target& target, const CommonOptions& common) {
  const std::uint64_t cap = common.memory_cap();
  const WorkGuard guard([&](std::size_t items) {
    return common.out_of_time() ? "reached the time limit" : memory_cap_reason(cap, items);
  });
  return Session::moves(to_text(target.position));
}

ExitCode print_values(const std::vector<std::string>& children, Play play,
                      const CommonOptions& common) {
  // About a second of search.
  constexpr std::uint64_t kGlanceExpansions = 20'000;
  SessionOptions options = common.session();
  const StoreOptions reading = common.store_options(StoreAccess::kRead);
  const StoreStatus status = options.db ? read_status(*options.db, reading) : StoreStatus();
  const bool live = status.writer && !status.writer->brief;
  // Between two legs of a long search, the question is how far that has come.
  const bool glance =
      !status.reason().empty() && !common.run.time_limit_seconds && common.run.expansion_limit == 0;
  if (glance) options.expansion_limit = kGlanceExpansions;

  std::vector<std::optional<int>> values(children.size());
  std::string reason;
  if (live) {
    log_info("another run holds the store, so these are the values that it has saved so far");
  } else {
    Session session(options);
    values = session.values(children, play);
    reason = session.stop_reason();
    session.close();
  }
  const bool glanced = glance && reason == kExpansionLimitReason;
  if (glanced)
    log_info("the store has an unfinished search, so this one was short; --time-limit allows more");

  std::optional<Store> store;
  std::optional<StoreView> view;
  if (live || glanced) view.emplace(store.emplace(*options.db, reading));
  for (std::size_t i = 0; i < children.size(); ++i) {
    const Answer answer = view && !values[i] ? view->look_up(read_position(children[i]), play)
                                             : answer_of(values[i], play, reason);
    print_line(valued_line(children[i], answer, common.json));
  }
  const bool open = std::ranges::count(values, std::optional<int>()) > 0;
  return open && !view ? ExitCode::kStopped : ExitCode::kDone;
}

ExitCode moves(const MovesArguments& arguments, const CommonOptions& common) {
  remark_on_number(*arguments.target.position);
  const Target target = arguments.target.read(common);
  const std::vector<std::string> children = moves_within_limits(target, common);
  if (!arguments.values) {
    for (const std::string& child : children) {
      print_line(common.json ? json_text({{"position", child}}) : child);
    }
    return ExitCode::kDone;
  }

  return print_values(children, target.play, common);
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
