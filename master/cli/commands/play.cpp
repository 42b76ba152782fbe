// `sprouts play`: a perfect opponent in the terminal.
#include <poll.h>
#include <unistd.h>

#include <set>

#include "common/host/signals.h"
#include "common/io/output_file.h"
#include "master/cli/commands/commands.h"
#include "master/cli/drawing.h"
#include "master/play/match.h"
#include "master/play/own_files.h"

namespace sprouts {
namespace {

// It polls, because a caught signal does not end a read.
std::optional<std::string> read_typed_line() {
  std::string line;
  for (pollfd input{STDIN_FILENO, POLLIN, 0}; process_stop_reason().empty();) {
    char typed = 0;
    if (poll(&input, 1, 200) <= 0) continue;
    if (read(STDIN_FILENO, &typed, 1) <= 0)
      return line.empty() ? std::nullopt : std::optional(line);
    if (typed == '\n') return line;
    if (line.size() < kMaxTextBytes) line += typed;
  }
  return std::nullopt;
}

void print_last_move(const paper::GameRecord& game, bool json) {
  const std::size_t number = game.moves.size();
  const std::string player = numeral_of(opponent_of(game.to_move()));
  const std::string move = to_text(game.moves.back());
  print_line(json ? json_text({{"number", number},
                               {"player", player},
                               {"move", move},
                               {"position", position_text(game.board())}})
                  : "Move " + std::to_string(number) + ", " + player + " plays " + move);
}

void print_record(const paper::GameRecord& game, bool json) {
  const Json winner = game.winner ? Json(numeral_of(*game.winner)) : Json();
  print_line(json ? json_text({{"record", to_text(game)}, {"winner", winner}}) : to_text(game));
}

ExitCode play(const MatchOptions& options, const std::optional<std::string>& output,
              const CommonOptions& common) {
  common.refuse_surface();
  const auto guarded = [&](const Replacement& own) {
    return common.replacing(own).reading("-").reading(options.certificate.value_or(""));
  };
  const auto say = [&](const std::string& text) {
    print_line(common.json ? json_text({{"message", text}}) : text);
  };
  const auto show_last_move = [&](const auto& game) { print_last_move(game, common.json); };
  std::set<std::string> drawn;
  const auto draw = [&](const paper::GameRecord& game, const std::string& name) {
    // After an `undo`, a picture from this same game shows another line of it.
    const Replacement rule = guarded(replacement_by_picture(game, false));
    OutputFile file(name, drawn.contains(name) ? rule.forced(true) : rule);
    file.write(draw_within_limits(game, common).html() + '\n');
    file.commit();
    drawn.insert(name);
  };
  // The record that it goes on from is no guarded input: it may grow where it is.
  const auto admit = [&](const paper::GameRecord& game) {
    if (output) OutputFile::require_writable(*output, guarded(replacement_by_record(game)));
  };
  const auto keep = [&](const paper::GameRecord& game) {
    try {
      if (output) {
        OutputFile file(*output, guarded(replacement_by_record(game)));
        file.write(to_text(game) + '\n');
        file.commit();
      }
    } catch (const Failure&) {
      print_record(game, common.json);
      throw;
    }
    print_record(game, common.json);
  };
  const bool ended = play_match(options, common.session_with_store(StoreUse::kShare),
                                {read_typed_line, say, show_last_move, draw}, {admit, keep});
  return ended && process_stop_reason().empty() ? ExitCode::kDone : ExitCode::kStopped;
}

}  // namespace

void declare_play(CommandLine& program, const CommonOptions& common) {
  const auto options = std::make_shared<MatchOptions>();
  const auto output = std::make_shared<std::optional<std::string>>();
  CommandLine command = program.command("play", "Play against a perfect opponent",
                                        "sprouts play 7\n"
                                        "sprouts play 9 --misere --second -o game.txt\n"
                                        "sprouts play 21 --certificate 21.cert.zst");
  command.text({"N", "", "A count of spots, or a record to go on from"}, options->start);
  command.flag("--first", "You are I (default: whoever is to move)",
               [options] { options->user = paper::Player::kFirst; });
  command.flag("--second", "You are II", [options] { options->user = paper::Player::kSecond; });
  command.flag("--misere", options->misere, "The player who cannot move wins");
  command.text({"--certificate", "FILE", "Play from this proof alone; you get the losing side"},
               options->certificate);
  command.text({"-o,--output", "FILE", "Also write the record here"}, *output);
  command.on_run([options, output, &common] { return play(*options, *output, common); });
}

}  // namespace sprouts
