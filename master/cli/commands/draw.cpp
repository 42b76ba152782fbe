// `sprouts draw`: a game or a position as a picture, or a game as a page to step through.
#include "common/base/quantities.h"
#include "common/game/notation.h"
#include "common/host/host.h"
#include "common/host/signals.h"
#include "common/io/output_file.h"
#include "master/cli/commands/commands.h"
#include "master/cli/drawing.h"
#include "master/play/game_page.h"
#include "master/play/own_files.h"

namespace sprouts {
namespace {

struct DrawArguments {
  std::optional<std::string> what, position;
  std::string output = "-";
  std::optional<double> seconds;
};

ExitCode draw(const DrawArguments& arguments, const CommonOptions& common) {
  common.refuse_surface();
  if (arguments.what.has_value() == arguments.position.has_value())
    throw Failure(ExitCode::kBadInput, "give one thing to draw: a record or a position");
  const std::uint64_t bare_bytes = resident_bytes();
  const Subject subject = [&]() -> Subject {
    if (arguments.position) return read_position(*arguments.position);
    const WorkGuard guard = guard_paper_work(common);
    return read_subject(*arguments.what, Play::kNormal, console_log());
  }();
  const bool page = wants_page(subject, arguments.output);
  OutputFile file(
      arguments.output,
      common.replacing(replacement_by_picture(subject, page)).reading(arguments.what.value_or("")));
  catch_stop_signals();
  // First, since a page can do without values but not without this.
  const Markup drawn = draw_within_limits(subject, common);
  if (page) {
    SessionOptions options = with_memory_left(common.session(StoreUse::kShare), bare_bytes);
    // The time that a Slurm job has left is not meant for this.
    if (!common.run.time_limit_seconds) options.time_limit_seconds.reset();
    const auto draw_other = [&](const paper::GameRecord& game) {
      return draw_within_limits(game, common);
    };
    file.write(annotated_page(std::get<paper::GameRecord>(subject), drawn, draw_other, options,
                              common.db(), arguments.seconds));
  } else {
    file.write(drawn.html() + '\n');
  }
  file.commit();
  if (is_standard_output(arguments.output)) return ExitCode::kDone;
  return conclude(common, {{"file", arguments.output}}, "wrote " + printable(arguments.output));
}

}  // namespace

void declare_draw(CommandLine& program, const CommonOptions& common) {
  const auto arguments = std::make_shared<DrawArguments>();
  CommandLine command = program.command("draw", "Draw a game or a position",
                                        "sprouts draw '4+ 1(5)2 3(6)3[4]' -o game.svg\n"
                                        "sprouts draw game.txt -o game.html\n"
                                        "sprouts draw '0*4.AB|0*3.AB' -o position.svg");
  command.text({"WHAT", "", "A record, a position, or its file"}, arguments->what);
  command.text({"--position", "P", "A position, also if it is a number"}, arguments->position);
  command.text(
      {"-o,--output", "FILE", "FILE.svg, or FILE.html to step through a game (default: -)"},
      arguments->output);
  command.parsed({"--move-limit", "TIME", "For a page: search this long for each value"},
                 arguments->seconds, read_seconds);
  command.on_run([arguments, &common] { return draw(*arguments, common); });
}

}  // namespace sprouts
