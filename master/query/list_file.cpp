#include "master/query/list_file.h"

#include <nlohmann/json.hpp>

#include "common/game/position_list.h"
#include "common/io/line_reader.h"
#include "master/inspect/store_view.h"

namespace sprouts {
namespace {

// Of a line that --json printed. A row of `status --tree` has its heap under a key of its own.
std::string position_in_json(const Cell& line) {
  const auto object = nlohmann::json::parse(line.text, nullptr, /*allow_exceptions=*/false);
  const auto found = object.find("position");
  if (found == object.end() || !found->is_string())
    refuse_text(line.place, "this is neither a position nor a JSON object that has one");
  const auto heap = object.find("heap");
  if (heap == object.end() || *heap == 0) return *found;
  return found->get<std::string>() + " + *" + heap->dump();
}

// Empty if the comment is not that of a part.
std::string whole_in(const Cell& comment, Play play) {
  if (!comment.text.starts_with(kPartMark)) return {};
  const std::vector<Cell> cells = cells_of(comment.from(kPartMark.size()));
  const auto whole = cells.empty() ? std::nullopt : read_label(std::string(cells[0].text));
  if (!whole) return {};
  if (whole->second != play) {
    refuse_text(comment.place, play == Play::kNormal
                                   ? "this part is for misere play; give --misere"
                                   : "this part is for normal play; leave out --misere");
  }
  return label_of(whole->first, play);
}

}  // namespace

std::optional<std::string> listed_position(Cell line, Play play) {
  std::string json_position;
  if (line.text.starts_with('{')) line.text = json_position = position_in_json(line);
  const std::vector<Cell> cells = cells_of(line);
  if (cells.empty()) return std::nullopt;
  const Cell cell = position_cell(cells);
  require_playable(read_listed_position(cell), play, cell.place);
  return std::string(cell.text);
}

QuestionList read_question_list(const std::string& path, const Question& asked) {
  QuestionList list{path, {}, asked};
  bool mixed = false;
  for (LineReader reader(path, LineReader::Comments::kKeep); reader.next();) {
    Cell line{reader.text(), reader.place()};
    if (const std::size_t comment = line.text.find('#'); comment != std::string_view::npos) {
      if (std::string whole = whole_in(line.from(comment), asked.play); !whole.empty()) {
        mixed = mixed || (!list.part_of.empty() && list.part_of != whole);
        list.part_of = std::move(whole);
      }
      line.text = line.text.substr(0, comment);
      line.text = line.text.substr(0, line.text.find_last_not_of(" \t") + 1);
    }
    if (auto text = listed_position(line, asked.play)) list.positions.push_back(std::move(*text));
  }
  // Parts of several targets, joined in one file, are charged to none.
  if (mixed) list.part_of.clear();
  return list;
}

}  // namespace sprouts
