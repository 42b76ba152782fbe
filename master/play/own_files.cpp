#include "master/play/own_files.h"

#include <algorithm>

#include "common/game/notation.h"
#include "common/io/input_file.h"
#include "common/paper/record_reader.h"
#include "common/paper/respelling.h"
#include "common/picture/game_picture.h"

namespace sprouts {
namespace {

template <typename Item>
bool begins_with(const std::vector<Item>& whole, const std::vector<Item>& part) {
  return part.size() <= whole.size() && std::equal(part.begin(), part.end(), whole.begin());
}

// The moves and the notes of a record, and what else it has, in an order that a later one extends.
std::vector<std::string> entries_of(const paper::GameRecord& game) {
  std::vector<std::string> entries{game.heading};
  for (std::size_t made = 0; made <= game.moves.size(); ++made) {
    entries.push_back(step_text(game, made));
    entries.push_back(to_text(game.commentaries[made]));
  }
  if (game.winner) entries.emplace_back(numeral_of(*game.winner));
  return entries;
}

// The titles of the first picture in a file that this program drew: its own, and then those of its
// lines, which are moves. They are escaped.
std::vector<std::string> titles_in(const std::filesystem::path& path) {
  std::vector<std::string> titles;
  std::string text;
  InputFile file(path);
  for (std::string_view bytes = file.read(); !bytes.empty(); bytes = file.read()) text += bytes;
  constexpr std::string_view kBegin = "<title>";
  for (std::size_t at = text.find("class=\"sprouts\"");
       (at = text.find(kBegin, at)) != std::string::npos;) {
    at += kBegin.size();
    const std::size_t end = text.find("</title>", at);
    if (end == std::string::npos) break;
    if (titles.empty() || std::string_view(text).substr(end).starts_with("</title></path>"))
      titles.push_back(text.substr(at, end - at));
  }
  return titles;
}

std::vector<std::string> titles_of(const paper::GameRecord& game) {
  std::vector<std::string> titles{Markup(picture::title_of(game)).html()};
  for (const paper::WrittenMove& move : game.moves) titles.push_back(to_text(move));
  return titles;
}

}  // namespace

Replacement replacement_by_record(const paper::GameRecord& game) {
  return {"a record that this game continues with nothing lost",
          [entries = entries_of(game)](const EarlierFile& file) {
            const paper::ParsedRecord earlier =
                paper::parse_record(paper::read_text_file(file.path).value_or(""));
            return !earlier.has_comments && begins_with(entries, entries_of(earlier.game));
          }};
}

Replacement replacement_by_picture(const Subject& subject, bool page) {
  const auto earlier_titles = [page](const EarlierFile& file) {
    const bool same_kind = file.head.starts_with(page ? "<!DOCTYPE html" : "<svg");
    return same_kind ? titles_in(file.path) : std::vector<std::string>();
  };
  if (const auto* game = std::get_if<paper::GameRecord>(&subject)) {
    return {page ? "a page of this game" : "a picture of this game",
            [earlier_titles, titles = titles_of(*game)](const EarlierFile& file) {
              const std::vector<std::string> earlier = earlier_titles(file);
              return !earlier.empty() && begins_with(titles, earlier);
            }};
  }
  return {"a picture of this position",
          [earlier_titles, position = std::get<Position>(subject)](const EarlierFile& file) {
            const std::vector<std::string> earlier = earlier_titles(file);
            return earlier.size() == 1 &&
                   (earlier[0] == to_text(position) ||
                    paper::same_position(read_position(earlier[0]), position));
          }};
}

}  // namespace sprouts
