#include "common/paper/written_move.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <set>

#include "common/base/failure.h"
#include "common/base/text.h"
#include "common/game/position.h"

namespace sprouts::paper {
namespace {

// Each move takes a life, so no game has more.
constexpr int kLastSpot = kMaxSpots + kMaxLives;

// With what pages and word processors put in their place.
constexpr auto kBlanks = std::to_array<std::string_view>(
    {" ", "\t", "\r", "\n", "\"", "\u00a0", "\u2009", "\u200b", "\u202f", "\ufeff"});
constexpr auto kDashes =
    std::to_array<std::string_view>({"-", "\u2010", "\u2011", "\u2013", "\u2014", "\u2212"});

}  // namespace

std::string spot_list_text(const std::vector<int>& spots) {
  std::string text;
  for (std::size_t first = 0, last = 0; first < spots.size(); first = ++last) {
    while (last + 1 < spots.size() && spots[last + 1] == spots[last] + 1) ++last;
    text += (first == 0 ? "" : ",") + std::to_string(spots[first] + 1);
    if (last > first) text += '-' + std::to_string(spots[last] + 1);
  }
  return text;
}

std::string to_text(const WrittenMove& move) {
  std::string text = std::to_string(move.from + 1) + (move.from_marked ? "!(" : "(");
  text += std::to_string(move.made + 1);
  if (move.reaches) text += '@' + std::to_string(*move.reaches + 1);
  text += (move.to_marked ? ")!" : ")") + std::to_string(move.to + 1);
  if (move.turn_marked) text += '!';
  if (!move.listed.empty()) text += '[' + spot_list_text(move.listed) + ']';
  return text;
}

void refuse_record(const std::string& cause) { throw Failure(ExitCode::kBadInput, cause); }

std::string_view RecordScanner::rest() {
  for (std::size_t size = 0; size != rest_.size();) {
    size = rest_.size();
    for (const std::string_view blank : kBlanks) {
      if (rest_.starts_with(blank)) skip(blank.size());
    }
    if (!rest_.starts_with('#')) continue;
    skip(std::min(rest_.find('\n'), rest_.size()));
    passed_comment_ = true;
  }
  return rest_;
}

bool RecordScanner::take(std::string_view word) {
  if (!rest().starts_with(word)) return false;
  skip(word.size());
  return true;
}

bool RecordScanner::take_dash() {
  return std::ranges::any_of(kDashes, [this](std::string_view dash) { return take(dash); });
}

std::optional<int> RecordScanner::take_number() {
  const std::string_view text = rest();
  const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  if (digits == 0) return std::nullopt;
  int number = std::numeric_limits<int>::max();  // Stays, if there are too many digits.
  std::from_chars(text.data(), text.data() + digits, number);
  skip(digits);
  return number;
}

bool RecordScanner::at_move() const {
  RecordScanner ahead = *this;
  if (!ahead.take_number()) return false;
  ahead.take("!");
  return ahead.take("(");
}

void RecordScanner::refuse(const std::string& wanted) {
  const std::string_view found = rest().substr(0, rest().find_first_of(" \t\r\n"));
  refuse_record("expected " + wanted + ", but " +
                (found.empty() ? "the text ends" : "found " + in_quotes(found.substr(0, 30))));
}

int RecordScanner::take_spot(const char* what) {
  const std::string_view text = rest();
  const std::optional<int> number = take_number();
  if (!number) refuse(what);
  if (*number < 1 || *number > kLastSpot) {
    refuse_record("there is no spot " + printable(text.substr(0, text.size() - rest_.size())));
  }
  return *number - 1;
}

std::vector<int> RecordScanner::take_list() {
  std::set<int> spots;
  while (!take("]")) {
    if (at_move()) refuse("']'");
    const int first = take_spot("a spot or ']'");
    const int last = take_dash() ? take_spot("the last spot of the range") : first;
    for (int spot = std::min(first, last); spot <= std::max(first, last); ++spot)
      spots.insert(spot);
    if (!take(",")) take(";");
  }
  return {spots.begin(), spots.end()};
}

WrittenMove RecordScanner::take_move(std::optional<int> made) {
  WrittenMove move;
  move.from = take_spot("a move such as 1(4)2");
  move.from_marked = take("!");
  const auto take_reach = [&] {
    if (!take("@")) return;
    if (move.reaches) refuse_record("it has '@' twice");
    move.reaches = take_spot("a spot after '@'");
  };
  if (take("(")) {
    move.made = take_spot("the number of the new spot");
    take_reach();
    if (!take(")")) refuse("')'");
  } else if (made) {
    take_dash();
    move.made = *made;
  } else {
    refuse("'(' and the number of the new spot");
  }
  move.to_marked = take("!");
  move.to = take_spot("the spot where the line ends");
  take_reach();
  move.turn_marked = take("!");
  if (take("[")) move.listed = take_list();
  if (!move.turn_marked) move.turn_marked = take("!");
  if (take("!")) refuse_record("it has '!' twice after its last spot");
  if (take("[")) refuse_record("it has two lists");
  return move;
}

}  // namespace sprouts::paper
