// `sprouts nimbers`: the value of each position of a list.
#include <algorithm>

#include "common/base/quantities.h"
#include "common/io/line_reader.h"
#include "common/io/spool.h"
#include "master/cli/commands/commands.h"
#include "master/cli/scan_monitor.h"
#include "master/query/list_file.h"

namespace sprouts {
namespace {

constexpr std::size_t kBatch = 1024;

struct NimbersArguments {
  std::string file = "-";
  bool misere = false;
  bool stream = false;
};

std::string value_line(std::string text, int value, Play play, bool json) {
  if (json) {
    Json object{{"position", text}, {"outcome", value == 0 ? "loss" : "win"}};
    object.update(play == Play::kMisere ? Json{{"misere", true}} : Json{{"nimber", value}});
    return json_text(object);
  }
  // A tab beside a separator would add a column.
  std::ranges::replace(text, '\t', ' ');
  if (play == Play::kMisere) return text + (value == 0 ? "\tL" : "\tW");
  return text + '\t' + std::to_string(value);
}

// Every line gets one answer, a bad one too, so that the program at the other end stays in step.
ExitCode stream_nimbers(const std::string& file, Play play, const CommonOptions& common) {
  const auto stopped = [&] { return !common.stop_reason().empty(); };
  LineReader reader(file, LineReader::Comments::kDrop, stopped);
  Session session(common.session(StoreUse::kShare));
  ExitCode code = ExitCode::kDone;
  while (code != ExitCode::kStopped && reader.next() && !stopped()) {
    std::optional<std::string> text;
    try {
      text = listed_position({reader.text(), reader.place()}, play);
    } catch (const Failure& failure) {
      log_error(failure.what());
      const Json error{{"error", failure.what()}, {"exit_code", failure.code()}};
      print_line(common.json ? json_text(error) : printable(reader.text()) + "\t?");
      code = failure.code();
    }
    if (!text) continue;
    const std::optional<int> value = session.values({&*text, 1}, play).front();
    if (value) print_line(value_line(*text, *value, play, common.json));
    if (!value) code = ExitCode::kStopped;
  }
  session.close();
  return stopped() ? ExitCode::kStopped : code;
}

ExitCode nimbers(const NimbersArguments& arguments, const CommonOptions& common) {
  common.refuse_surface();
  const Play play = arguments.misere ? Play::kMisere : Play::kNormal;
  if (arguments.stream) return stream_nimbers(arguments.file, play, common);
  // The whole list is read first, so that a bad line changes nothing.
  Spool lines;
  const auto monitor = scan_monitor("reading", common, /*catches_signals=*/false);
  for (LineReader reader(arguments.file); reader.next();) {
    const auto text = listed_position({reader.text(), reader.place()}, play);
    if (!text) continue;
    lines.add(*text);
    if (lines.size() % kBatch == 0) monitor(lines.size());
  }

  Session session(common.session(StoreUse::kShare));
  std::uint64_t printed = 0;
  for (std::vector<std::string> texts; !(texts = lines.take(kBatch)).empty();) {
    const auto values = session.values(texts, play);
    for (std::size_t i = 0; i < texts.size(); ++i, ++printed) {
      if (!values[i]) {
        session.close();
        log_warning("stopped after " + count_text(printed) + " of " +
                    count_text(lines.size(), "position"));
        return ExitCode::kStopped;
      }
      print_line(value_line(texts[i], *values[i], play, common.json));
    }
  }
  session.close();
  return ExitCode::kDone;
}

}  // namespace

void declare_nimbers(CommandLine& program, const CommonOptions& common) {
  const auto arguments = std::make_shared<NimbersArguments>();
  CommandLine command = program.command("nimbers", "Print the nimber of each position of a list",
                                        "sprouts nimbers positions.txt\n"
                                        "echo '0*2.12' | sprouts nimbers --json\n"
                                        "sprouts nimbers positions.txt --misere --db sprouts.db");
  command.text({"FILE", "", "One position a line (default: standard input)"}, arguments->file);
  command.flag("--misere", arguments->misere, "Print W or L for misere play");
  command.flag("--stream", arguments->stream, "Answer each line as soon as it arrives");
  command.on_run([arguments, &common] { return nimbers(*arguments, common); });
}

}  // namespace sprouts
