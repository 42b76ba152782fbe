#include "common/picture/game_picture.h"

#include <algorithm>

#include "common/base/text.h"
#include "common/host/work_guard.h"
#include "common/picture/svg.h"

namespace sprouts::picture {
namespace {

// For each spot, in the order in which they were drawn.
std::vector<std::vector<int>> darts_of_spots(const paper::Board& board) {
  std::vector<std::vector<int>> darts(board.spots());
  const std::vector<int> tails = paper::tails_of_darts(board.map());
  for (int dart = 0; dart < std::ssize(tails); ++dart) darts[tails[dart]].push_back(dart);
  return darts;
}

int move_of(int dart) { return dart / 4 + 1; }

}  // namespace

// A line runs straight through the spot that is put on it, and a loop through the spot that it
// starts from.
Diagram diagram_of(const paper::Board& board) {
  Diagram diagram{
      board.map(), board.spots(),
      std::vector<int>(2 * static_cast<std::size_t>(board.map().edges), paper::kNoDart)};
  for (const std::vector<int>& darts : darts_of_spots(board)) {
    for (std::size_t at = 1; at < darts.size(); ++at) {
      if (darts.size() > 2 && move_of(darts[at - 1]) != move_of(darts[at])) continue;
      diagram.opposites[darts[at - 1]] = darts[at];
      diagram.opposites[darts[at]] = darts[at - 1];
    }
  }
  return diagram;
}

std::string title_of(const paper::GameRecord& game) {
  return "Sprouts " + start_text(game) +
         (game.heading.empty() ? "" : " " + printable(game.heading));
}

Markup game_picture(const paper::GameRecord& game, const ShowShare& show) {
  const paper::Board& board = game.board();
  const Layout layout = lay_out(diagram_of(board), show);
  const int moves = board.moves_made();
  Markup content;
  for (int move = 1; move <= moves; ++move) {
    content += tag("path",
                   {{"class", move == moves ? "line last" : "line"},
                    {"data-made", std::to_string(move)},
                    {"d", path_data(layout, {4 * move - 4, 4 * move - 2})}},
                   tag("title", {}, paper::to_text(game.moves[move - 1]))) +
               "\n";
    WorkGuard::note_work(1000 * layout.edges[2 * move - 1].size(), 0);
  }
  const std::vector<std::vector<int>> darts = darts_of_spots(board);
  for (int spot = 0; spot < board.spots(); ++spot) {
    const int made = std::max(0, spot + 1 - game.boards[0].spots());
    const bool live = board.lives(spot) > 0;
    const std::string number = std::to_string(spot + 1);
    content += tag("g",
                   {{"class", std::string(live ? "spot live" : "spot") +
                                  (made > 0 && made == moves ? " last" : "")},
                    {"data-made", std::to_string(made)},
                    {"data-died", live ? "" : std::to_string(move_of(darts[spot].back()))}},
                   spot_mark(layout.vertices[spot], number, "spot " + number)) +
               "\n";
  }
  return svg_element(layout.size, title_of(game), content);
}

}  // namespace sprouts::picture
