#include "master/play/game_page.h"

#include "common/base/quantities.h"
#include "common/picture/game_picture.h"
#include "master/play/game_page_assets.h"
#include "master/store/store.h"

namespace sprouts {
namespace {

// A picture takes time by its spots, so a long game has better moves drawn only for its first
// mistakes.
constexpr int kSpotsOfBetterPictures = 300;

Markup move_row(const paper::GameRecord& game, const Note& note, std::size_t made) {
  const std::string move = step_text(game, made);
  const std::string number = made == 0 ? "" : std::to_string(made);
  const std::string player = made == 0 ? "" : numeral_of(paper::player_after(made - 1));
  const std::string winner = winner_text(note, made);
  const std::string remark = remark_text(note);
  const std::string commentary = commentary_text(game.commentaries[made], note);
  const Markup cell =
      move + tag("small", {}, remark) + (commentary.empty() ? Markup() : tag("i", {}, commentary));
  const std::string verdict =
      (made == 0 ? "The start" : "Move " + number + ", " + player + " plays " + move) +
      ". With best play: " + winner + (remark.empty() ? "." : " (" + remark + ").");
  return tag("tr",
             {{"class", note.mistake == true ? "mistake" : ""},
              {"data-verdict", verdict},
              {"data-position", note.position}},
             tag("td", {}, number) + tag("td", {}, player) + tag("td", {}, cell) +
                 tag("td", {}, winner)) +
         "\n";
}

Markup step_controls(std::size_t moves) {
  const std::string last = std::to_string(moves);
  const auto button = [](const char* name, const std::string& steps) {
    return tag("button", {{"value", steps}}, name);
  };
  return tag("nav", {},
             button("Start", '-' + last) + button("Back", "-1") + button("Next", "1") +
                 button("End", last) +
                 Markup::void_element("input", {{"id", "step"},
                                                {"type", "range"},
                                                {"aria-label", "Move"},
                                                {"max", last},
                                                {"value", last}})) +
         tag("nav", {},
             tag("button", {{"id", "mistake"}}, "First mistake") +
                 tag("button", {{"id", "better"}}, "Better move") +
                 tag("button", {{"data-zoom", "1.5"}, {"aria-label", "Zoom in"}}, "+") +
                 tag("button", {{"data-zoom", "0.667"}, {"aria-label", "Zoom out"}}, "−") +
                 tag("button", {{"data-zoom", "0"}}, "Fit"));
}

// The game up to each mistake, with the better move in its place.
Markup better_pictures(const paper::GameRecord& game, const std::vector<Note>& notes,
                       const DrawGame& draw) {
  Markup pictures;
  paper::GameRecord other = game;
  int spots = 0;
  std::vector<std::size_t> drawn;
  for (std::size_t made = 1; made < notes.size() && spots < kSpotsOfBetterPictures; ++made) {
    if (!notes[made].better_move) continue;
    drawn.push_back(made);
    spots += game.boards[made].spots();
  }
  for (; !drawn.empty(); drawn.pop_back()) {
    const std::size_t made = drawn.back();
    while (other.moves.size() >= made) other.take_back();
    other.add(paper::spell(other.board(), *notes[made].better_move));
    const std::string player = numeral_of(paper::player_after(made - 1));
    try {
      pictures += tag("div",
                      {{"id", "better-" + std::to_string(made)},
                       {"hidden", ""},
                       {"data-verdict", "Move " + std::to_string(made) + ", " + player +
                                            " could have won by " + notes[made].better + "."},
                       {"data-position", paper::position_text(other.board())}},
                      draw(other));
    } catch (const Failure& failure) {
      // The page can do without a picture that is too crowded, or that a limit has stopped.
      if (failure.code() == ExitCode::kInternal) throw;
    }
  }
  return pictures;
}

std::string game_page(const paper::GameRecord& game, const Markup& pictures,
                      const std::vector<Note>& notes) {
  Markup head;
  for (const char* name : {"", "By", "Move", "Best play"}) head += tag("th", {}, name);
  Markup rows;
  for (std::size_t made = 0; made < notes.size(); ++made) rows += move_row(game, notes[made], made);
  const std::string title = picture::title_of(game);
  const std::string facts =
      count_text(game.boards[0].spots(), "spot") +
      (game.play == Play::kMisere ? ", misère play" : ", normal play") +
      (game.winner ? std::string(", won by ") + numeral_of(*game.winner) : "") +
      ". Filled spots are alive. The arrow keys step through the game, and the picture can be "
      "dragged and zoomed.";
  const Markup words = tag("p", {{"id", "verdict"}, {"aria-live", "polite"}}) +
                       tag("p", {}, tag("code", {{"id", "position"}}));
  const Markup board = step_controls(game.moves.size()) +
                       tag("div", {{"id", "pictures"}}, pictures) +
                       tag("div", {{"id", "words"}}, words);
  const Markup table =
      tag("table", {}, tag("thead", {}, tag("tr", {}, head)) + tag("tbody", {}, rows));
  const Markup body =
      tag("h1", {}, title) + tag("p", {{"id", "facts"}}, facts) +
      tag("main", {},
          tag("section", {{"id", "board"}}, board) + tag("section", {{"id", "moves"}}, table));
  return html_page(title, kGameStyle, body, kGameScript);
}

}  // namespace

std::string annotated_page(const paper::GameRecord& game, const Markup& drawn, const DrawGame& draw,
                           SessionOptions options, const std::filesystem::path& db,
                           std::optional<double> seconds) {
  constexpr double kSecondsInAll = 0.5;
  if (Store::exists(db)) options.db = db;
  if (!seconds && options.expansion_limit == 0 && !options.time_limit_seconds)
    options.time_limit_seconds = kSecondsInAll;
  const Log log = options.log;
  options.log.sink = [log](LogLevel level, std::string_view message) {
    if (level != LogLevel::kInfo) log.write(level, message);
  };
  const std::vector<Note> notes =
      annotate(game, options, seconds.value_or(std::numeric_limits<double>::infinity()));
  if (const std::size_t open = count_open(notes); open > 0) {
    log.warning("the page leaves " + count_text(open, "position") +
                " open; give --move-limit, or replay the game on the same store first");
  }
  return game_page(game, tag("div", {{"id", "played"}}, drawn) + better_pictures(game, notes, draw),
                   notes);
}

}  // namespace sprouts
