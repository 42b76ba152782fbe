#include "common/paper/record_reader.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <memory>
#include <set>

#include "common/base/failure.h"
#include "common/host/work_guard.h"
#include "common/io/line_reader.h"
#include "common/paper/respelling.h"

namespace sprouts::paper {
namespace {

// The most readings that are carried at once, times the spots and the moves of the game.
constexpr std::size_t kWorkForWarnings = 20'000;
constexpr std::size_t kWorkForOmissions = 300'000;
constexpr std::size_t kMostStrictReadings = 256;
constexpr std::size_t kStepsForEachSpot = 100;  // Of reading a move, for a WorkGuard.

std::string move_name(std::size_t index, const WrittenMove& move) {
  return "move " + std::to_string(index + 1) + ", " + printable(to_text(move)) + ",";
}

// One way to read the moves so far, by its last step.
struct Step {
  std::shared_ptr<Step> before;
  Reading reading;
  int omissions = 0;         // So far.
  bool defies_mark = false;  // So far.
  int history = 0;  // Equal for lines of one length whose positions have all had the same texts.
};
using Line = std::shared_ptr<Step>;

std::vector<const Step*> steps_of(const Line& line) {
  std::vector<const Step*> steps;
  for (const Step* step = line.get(); step->before; step = step->before.get())
    steps.push_back(step);
  std::ranges::reverse(steps);
  return steps;
}

std::string exact_text(const Step& step) {
  return to_text(spell(step.before->reading.board, step.reading.move, true).written);
}

struct Survivors {
  std::vector<Line> lines;  // Those with the fewest omissions first.
  std::size_t moves = 0;    // That could be read.
  std::string fault;        // Of the next, if there are no lines.
};

// Of lines that have had the same positions and now have the same board, one is enough.
std::vector<Line> distinct_lines(std::vector<Step> steps) {
  std::map<std::pair<int, std::string>, int> histories;
  std::set<std::tuple<int, bool, int, std::vector<int>>> seen;
  std::vector<Line> lines;
  for (Step& step : steps) {
    if (steps.size() > 1) {
      const Board& board = step.reading.board;
      const std::pair history(step.before->history, position_text(board));
      step.history = histories.emplace(history, histories.size()).first->second;
      if (!seen.emplace(step.omissions, step.defies_mark, step.history, board.signature()).second)
        continue;
    }
    lines.push_back(std::make_shared<Step>(std::move(step)));
  }
  return lines;
}

// With `for_doubts`, lines that defy a written mark are carried too.
Survivors carry_readings(const GameRecord& game, int most_omissions, std::size_t work,
                         bool for_doubts) {
  const std::size_t room = work / (1 + game.moves.size() * game.boards[0].spots());
  Survivors found{{std::make_shared<Step>(Step{nullptr, {{}, game.boards[0]}})}, 0, {}};
  // Once a line is dropped, no other with as many omissions could be known to be the only one.
  for (; found.moves < game.moves.size(); ++found.moves) {
    const WrittenMove& written = game.moves[found.moves];
    std::vector<Step> steps;
    found.fault.clear();
    for (const Line& line : found.lines) {
      WorkGuard::note_work(kStepsForEachSpot * line->reading.board.spots(), 0);
      try {
        for (Reading& reading : readings_of(line->reading.board, written)) {
          const int omissions = line->omissions + reading.omissions();
          const bool defies_mark = line->defies_mark || reading.defies_mark;
          if (omissions <= most_omissions && (for_doubts || !defies_mark))
            steps.push_back({line, std::move(reading), omissions, defies_mark});
        }
      } catch (const Failure& failure) {
        if (failure.code() != ExitCode::kBadInput) throw;
        if (found.fault.empty())
          found.fault = move_name(found.moves, written) + " is illegal: " + failure.what();
      }
    }
    std::vector<Line> lines = distinct_lines(std::move(steps));
    std::ranges::stable_sort(lines, {}, [](const Line& line) { return line->omissions; });
    while (!lines.empty() && lines.back()->omissions > 0 && lines.size() > room) {
      most_omissions = lines.back()->omissions - 1;
      std::erase_if(lines, [&](const Line& line) { return line->omissions > most_omissions; });
    }
    if (lines.size() > std::max(room, kMostStrictReadings)) {
      refuse_record(move_name(found.moves, written) + " is ambiguous: the game has " +
                    std::to_string(lines.size()) + " readings by then");
    }
    found.lines = std::move(lines);
    if (found.lines.empty()) break;
  }
  return found;
}

// For a record that can be played to its end only against one of its marks.
[[noreturn]] void refuse_defied_mark(const GameRecord& game, const Line& line,
                                     const std::string& fault) {
  const std::vector<const Step*> steps = steps_of(line);
  const auto step = std::ranges::find_if(steps, &Step::defies_mark);
  const std::size_t move = step - steps.begin();
  refuse_record(move_name(move, game.moves[move]) + " has a '!' that the rest of the game goes " +
                "against: it needs " + exact_text(**step) + ". As it is written, " + fault);
}

// The first move at which two lines part, if they ever give different positions.
std::optional<std::size_t> parting_move(const Line& first, const Line& second) {
  if (first->history == second->history) return std::nullopt;
  const std::vector<const Step*> one = steps_of(first);
  const std::vector<const Step*> other = steps_of(second);
  const auto alike = [](const Step* left, const Step* right) {
    return same_position(left->reading.board.position(), right->reading.board.position());
  };
  if (std::ranges::equal(one, other, alike)) return std::nullopt;
  return std::ranges::mismatch(one, other).in1 - one.begin();
}

void refuse_if_ambiguous(const GameRecord& game, const std::vector<Line>& lines) {
  std::optional<std::size_t> earliest;
  std::set<std::string> texts;
  for (const Line& line : lines) {
    if (line->omissions > lines[0]->omissions) break;
    const std::optional<std::size_t> move = parting_move(lines[0], line);
    if (!move || (earliest && *move > *earliest)) continue;
    if (move != earliest) texts = {exact_text(*steps_of(lines[0])[*move])};
    texts.insert(exact_text(*steps_of(line)[*move]));
    earliest = move;
  }
  if (!earliest) return;
  std::string readings;
  for (const std::string& text : texts) readings += (readings.empty() ? "" : " or ") + text;
  refuse_record(move_name(*earliest, game.moves[*earliest]) + " is ambiguous: it may be " +
                readings + ", and no later move settles it");
}

void warn_of_doubts(const GameRecord& game, const std::vector<Line>& lines, const Log& log) {
  const std::vector<const Step*> steps = steps_of(lines[0]);
  for (std::size_t move = 0; move < steps.size(); ++move) {
    if (const std::vector<int>& strays = steps[move]->reading.strays; !strays.empty()) {
      log.warning(move_name(move, game.moves[move]) + " is read without the dead " +
                  spot_list_text(strays) + " of its list, which the line does not cut off");
    }
    if (steps[move]->reading.omissions() == 0) continue;
    log.warning(move_name(move, game.moves[move]) + " is read as " + exact_text(*steps[move]) +
                ", because a later move needs that");
  }
  for (const Line& line : lines) {
    const std::optional<std::size_t> move = parting_move(lines[0], line);
    if (!move) continue;
    const Reading& other = steps_of(line)[*move]->reading;
    if (!other.lacks_mark && !other.defies_mark) continue;
    log.info(move_name(*move, game.moves[*move]) + " is read by the rule for '!'; as " +
             exact_text(*steps_of(line)[*move]) + " it would give another game");
    return;
  }
}

}  // namespace

std::optional<std::string> read_text_file(const std::string& name) {
  std::error_code ignored;
  if (name != "-" && !std::filesystem::exists(name, ignored)) return std::nullopt;
  std::string text;
  for (LineReader reader(name, LineReader::Comments::kKeep); reader.next();) {
    text.append(text.empty() ? "" : "\n").append(reader.text());
    if (text.size() > kMaxTextBytes) {
      refuse_record(printable(name) + " is too long; the limit is " +
                    std::to_string(kMaxTextBytes) + " bytes");
    }
  }
  return text;
}

GameRecord read_record(std::string_view text, const Log& log) {
  GameRecord game = parse_record(text).game;
  const Survivors near = carry_readings(game, 1, kWorkForWarnings, true);
  Survivors found = near;
  std::erase_if(found.lines, [](const Line& line) { return line->defies_mark; });
  if (found.lines.empty()) found = carry_readings(game, 1, kWorkForWarnings, false);
  if (found.lines.empty()) {
    Survivors loose = carry_readings(game, kMaxLives, kWorkForOmissions, false);
    if (loose.moves > found.moves) found = std::move(loose);
  }
  if (found.lines.empty() && !near.lines.empty())
    refuse_defied_mark(game, near.lines[0], found.fault);
  if (found.lines.empty()) refuse_record(found.fault);
  refuse_if_ambiguous(game, found.lines);
  const bool is_near = !near.lines.empty() && near.lines[0] == found.lines[0];
  warn_of_doubts(game, is_near ? near.lines : found.lines, log);
  // Moved, since the boards of a long game take tens of megabytes.
  std::size_t made = game.moves.size();
  game.boards.resize(made + 1, Board(0));
  for (Step* step = found.lines[0].get(); step->before; step = step->before.get())
    game.boards[made--] = std::move(step->reading.board);
  if (const auto winner = game.winner_on_the_board();
      winner && game.winner && winner != game.winner)
    log.warning(std::string("the record names the wrong winner: ") + numeral_of(*winner) + " won");
  return game;
}

GameRecord read_record_argument(const std::string& argument, const Log& log) {
  if (const std::optional<std::string> text = read_text_file(argument))
    return read_record(*text, log);
  if (!begins_like_record(argument)) {
    refuse_record(in_quotes(argument) +
                  " is neither a file nor a record, which begins like 14+ or 17-");
  }
  return read_record(argument, log);
}

}  // namespace sprouts::paper
