#include "master/play/subject.h"

#include "common/base/failure.h"
#include "common/base/quantities.h"
#include "common/game/notation.h"
#include "common/io/compressor.h"
#include "common/paper/record_reader.h"
#include "common/picture/game_picture.h"
#include "common/picture/position_picture.h"

namespace sprouts {

Subject read_subject(const std::string& argument, Play play, const Log& log) {
  if (paper::RecordScanner count(argument); count.take_number() && count.rest().empty()) {
    const std::size_t first = argument.find_first_of("0123456789");
    const std::size_t end = argument.find_first_not_of("0123456789", first);
    return paper::GameRecord(read_int(argument.substr(first, end - first), 0, kMaxSpots), play);
  }
  const std::optional<std::string> content = paper::read_text_file(argument);
  const std::string& text = content ? *content : argument;
  // `1+1` is a position, and `1+` could be.
  const bool like_record = paper::begins_like_record(text);
  try {
    paper::RecordScanner scanner(text);
    const std::string_view rest = scanner.rest();
    const std::string_view line = rest.substr(0, rest.find_first_of("#\n"));
    scanner.skip(line.size());
    const Position position = read_position(line);
    if (!scanner.rest().empty()) throw Failure(ExitCode::kBadInput, "it has several lines");
    if (!like_record || line.find_last_of('+') < line.find_last_not_of("+ \t\r")) return position;
  } catch (const Failure& failure) {
    if (!like_record) {
      throw Failure(ExitCode::kBadInput, in_quotes(argument) +
                                             (content ? " holds" : " is no file, and") +
                                             " neither a record nor a position: " + failure.what());
    }
  }
  return paper::read_record(text, log);
}

bool wants_page(const Subject& subject, const std::string& file) {
  const std::string extension = content_extension(file);
  if (extension.empty() || extension == ".svg") return false;
  if (extension != ".html" && extension != ".htm") {
    throw Failure(ExitCode::kBadInput,
                  "cannot write " + in_quotes(file) +
                      " as its name says: a picture is .svg, and a page .html");
  }
  if (std::holds_alternative<Position>(subject))
    throw Failure(ExitCode::kBadInput, "a position has no moves to step through: draw it as .svg");
  return true;
}

Markup picture_of(const Subject& subject, const picture::ShowShare& show) {
  const auto* game = std::get_if<paper::GameRecord>(&subject);
  return game != nullptr ? picture::game_picture(*game, show)
                         : picture::position_picture(std::get<Position>(subject), show);
}

}  // namespace sprouts
