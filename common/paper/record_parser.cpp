#include "common/paper/record_parser.h"

#include <algorithm>
#include <cctype>

#include "common/base/failure.h"
#include "common/base/text.h"

namespace sprouts::paper {
namespace {

void append_words(std::string& heading, std::string_view text) {
  bool apart = true;
  for (const char c : text) {
    const bool blank = static_cast<unsigned char>(c) <= ' ' || c == 0x7f;
    if (!blank && apart && !heading.empty()) heading += ' ';
    if (!blank) heading += c;
    apart = blank;
  }
}

// From the bracket at the cursor to the one that closes it. `what` names it in a refusal.
std::string_view take_bracketed(RecordScanner& scanner, char closing, const std::string& what) {
  const std::string_view text = scanner.rest();
  std::size_t size = 1;
  for (int depth = 1; depth > 0; ++size) {
    if (size == text.size()) refuse_record(what + " is never closed");
    depth += int{text[size] == text[0]} - int{text[size] == closing};
  }
  scanner.skip(size);
  return text.substr(0, size);
}

void take_names(RecordScanner& scanner, std::string& heading) {
  while (scanner.rest().starts_with('('))
    append_words(heading, take_bracketed(scanner, ')', "the '(' before the players' names"));
}

// `place` is such as "after move 3".
void take_notes(RecordScanner& scanner, Commentary& commentary, const std::string& place) {
  while (scanner.rest().starts_with('{')) {
    const std::string_view note = take_bracketed(scanner, '}', "the '{' of the note " + place);
    append_words(commentary.notes.emplace_back(), note.substr(1, note.size() - 2));
  }
}

bool at_mark(RecordScanner scanner) {
  const std::string_view text = scanner.rest();
  return (text.starts_with('N') || text.starts_with('P')) &&
         (text.size() == 1 || std::islower(static_cast<unsigned char>(text[1])) == 0);
}

// Of the last board. Returns whether there was a note or a mark.
bool take_commentary(RecordScanner& scanner, GameRecord& game) {
  Commentary& commentary = game.commentaries.back();
  const std::string place =
      game.moves.empty() ? "at the start" : "after move " + std::to_string(game.moves.size());
  if (scanner.rest().starts_with('{')) {
    take_notes(scanner, commentary, place);
    return true;
  }
  if (!at_mark(scanner)) return false;
  const std::string mark(scanner.rest().substr(0, 1));
  if (!commentary.mark.empty() && commentary.mark != mark)
    refuse_record("the position " + place + " is marked both N and P");
  commentary.mark = mark;
  scanner.skip(1);
  return true;
}

// Words before the first move, if they have a year or the two separators of a date. Anything else
// may be a move with a slip in it.
void take_date(RecordScanner& scanner, std::string& heading) {
  RecordScanner ahead = scanner;
  std::string date;
  while (!ahead.rest().empty() && !ahead.at_move()) {
    const std::string_view word = ahead.rest().substr(0, ahead.rest().find_first_of(" \t\r\n{"));
    const std::string_view bare = word.substr(0, word.find_last_not_of(",;.") + 1);
    if (word.empty() || word == "1." || bare == "I" || bare == "II" || bare == "N" || bare == "P")
      break;
    if (word.find_first_of("()[]@") != std::string_view::npos) return;
    append_words(date, word);
    ahead.skip(word.size());
  }
  std::string shape = date;
  std::ranges::replace_if(
      shape, [](char c) { return c >= '0' && c <= '9'; }, '9');
  if (shape.find("9999") == std::string::npos && std::ranges::count(shape, '/') != 2) return;
  append_words(heading, date);
  scanner = ahead;
}

struct Start {
  int spots;
  Play play;
};

std::optional<Start> take_start(RecordScanner& scanner) {
  const std::optional<int> spots = scanner.take_number();
  if (spots && scanner.take("+")) return Start{*spots, Play::kNormal};
  if (spots && scanner.take_dash()) return Start{*spots, Play::kMisere};
  return std::nullopt;
}

// Passes over what stands between moves: punctuation, and the next one's number.
void take_separators(RecordScanner& scanner) {
  while (scanner.take(",") || scanner.take(";") || scanner.take(".")) {
  }
  RecordScanner ahead = scanner;
  if (ahead.take_number() && ahead.take(".") && ahead.at_move()) scanner = ahead;
}

}  // namespace

bool begins_like_record(std::string_view text) {
  RecordScanner scanner(text);
  return scanner.take("(") || scanner.take("{") || take_start(scanner).has_value();
}

ParsedRecord parse_record(std::string_view text) {
  if (text.size() > kMaxTextBytes)
    refuse_record("a record has at most " + std::to_string(kMaxTextBytes) + " bytes");
  RecordScanner scanner(text);
  std::string heading;
  Commentary opening;
  const auto take_names_and_notes = [&] {
    do {
      take_names(scanner, heading);
      take_notes(scanner, opening, "at the start");
    } while (scanner.rest().starts_with('('));
  };
  take_names_and_notes();
  const std::string_view first_line = scanner.rest().substr(0, scanner.rest().find('\n'));
  const std::optional<Start> start = take_start(scanner);
  if (!start) {
    refuse_record("a record begins with its spots and its play, such as 14+ or 17-, " +
                  (first_line.empty() ? "but this one is empty"
                                      : "not with " + in_quotes(first_line.substr(0, 30))));
  }
  if (start->spots > kMaxSpots)
    refuse_record("a game has at most " + std::to_string(kMaxSpots) + " spots");
  GameRecord game(start->spots, start->play);
  take_names_and_notes();
  take_date(scanner, heading);
  game.heading = heading;
  game.commentaries[0] = opening;

  for (take_separators(scanner); !scanner.rest().empty(); take_separators(scanner)) {
    if (take_commentary(scanner, game)) continue;
    if (RecordScanner ahead = scanner; game.winner || take_start(ahead).has_value()) {
      if (game.winner || ahead.rest().empty() || ahead.at_move() || ahead.take("(")) {
        refuse_record("a record has one game, but " + in_quotes(scanner.rest().substr(0, 30)) +
                      " follows its end");
      }
    }
    if (scanner.take("I")) {
      game.winner = scanner.take("I") ? Player::kSecond : Player::kFirst;
      continue;
    }
    try {
      game.moves.push_back(scanner.take_move());
    } catch (const Failure& failure) {
      refuse_record("move " + std::to_string(game.moves.size() + 1) +
                    " cannot be read: " + failure.what());
    }
    game.commentaries.emplace_back();
  }
  return {std::move(game), scanner.passed_comment()};
}

}  // namespace sprouts::paper
