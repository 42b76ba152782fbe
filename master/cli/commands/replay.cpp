// `sprouts replay`: who wins after each move of a recorded game, and which moves were mistakes.
#include "common/base/quantities.h"
#include "common/host/host.h"
#include "common/paper/record_reader.h"
#include "master/cli/commands/commands.h"
#include "master/cli/drawing.h"
#include "master/play/annotation.h"

namespace sprouts {
namespace {

struct ReplayArguments {
  std::string record;
  double seconds = 20;
};

ExitCode replay(const ReplayArguments& arguments, const CommonOptions& common) {
  common.refuse_surface();
  const std::uint64_t bare_bytes = resident_bytes();
  const paper::GameRecord game = [&] {
    const WorkGuard guard = guard_paper_work(common);
    return paper::read_record_argument(arguments.record, console_log());
  }();
  const std::vector<Note> notes =
      annotate(game, with_memory_left(common.session_with_store(StoreUse::kShare), bare_bytes),
               arguments.seconds);
  if (!common.json) print_line(annotated_text(game, notes));
  for (std::size_t made = 0; common.json && made < notes.size(); ++made) {
    const Note& note = notes[made];
    const paper::Commentary& commentary = game.commentaries[made];
    if (made == 0 && commentary == paper::Commentary()) continue;
    Json json{{"number", made},
              {"move", step_text(game, made)},
              {"position", note.position},
              {"outcome", outcome_name(note.outcome)},
              {"mistake", note.mistake ? Json(*note.mistake) : Json()}};
    if (!note.better.empty()) json["better"] = note.better;
    if (!note.reason.empty()) json["reason"] = note.reason;
    if (!commentary.mark.empty()) json["mark"] = commentary.mark;
    if (!commentary.notes.empty()) json["notes"] = commentary.notes;
    print_json(json);
  }
  return count_open(notes) == 0 ? ExitCode::kDone : ExitCode::kStopped;
}

}  // namespace

void declare_replay(CommandLine& program, const CommonOptions& common) {
  const auto arguments = std::make_shared<ReplayArguments>();
  CommandLine command = program.command("replay", "Annotate a recorded game",
                                        "sprouts replay '4+ 1(5)2 3(6)3[4] II'\n"
                                        "sprouts replay game.txt --move-limit 5m");
  command.text({"RECORD", "", "A game in WGOSA notation, or its file", true}, arguments->record);
  command.parsed({"--move-limit", "TIME", "Give a value up after this long (default: 20s)"},
                 arguments->seconds, read_seconds);
  command.on_run([arguments, &common] { return replay(*arguments, common); });
}

}  // namespace sprouts
