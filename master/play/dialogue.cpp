#include "master/play/dialogue.h"

#include <fmt/format.h>

#include "common/base/text.h"
#include "common/io/compressor.h"
#include "common/paper/choices.h"
#include "common/paper/respelling.h"

namespace sprouts {
namespace {

constexpr const char* kDialogueHelp =
    R"(1(8)2       join spot 1 to spot 2, and call the new spot 8; or just 1-2
1(8)1[2-4]  a line that cuts off the spots 2, 3 and 4; or just 1-1[2-4]
1(9@5)8     of two regions, use the one that has spot 5; or just 1-8@5
moves       list a move for each position that you can reach; type its number to play it
hint        show a winning move
undo        take back your last move, and the reply
board       show the lives of the spots in each region, and the position
draw FILE   write a picture of the game as SVG
record      show the game so far
resign      give up
quit        leave the game unfinished)";

class Dialogue {
 public:
  Dialogue(paper::GameRecord& game, paper::Player user, Adviser& adviser, const Terminal& terminal)
      : game_(game), user_(user), adviser_(adviser), terminal_(terminal) {}

  bool run(std::uint64_t seed) {
    game_.winner.reset();
    terminal_.say(
        fmt::format("You are {}, and the player who cannot move {}. Type a move, or help.",
                    numeral_of(user_), game_.play == Play::kMisere ? "wins" : "loses"));
    while (game_.board().has_move() && !game_.winner) {
      if (game_.to_move() != user_) {
        std::optional<paper::Spelling> move = best_move(game_, adviser_, seed);
        if (!move) return false;
        make(std::move(*move));
      } else if (!take_turn()) {
        return true;
      }
    }
    if (!game_.winner) game_.winner = game_.winner_on_the_board();
    terminal_.say(game_.winner == user_ ? "You win." : "You lose.");
    return true;
  }

 private:
  void make(paper::Spelling move) {
    game_.add(std::move(move));
    listed_.clear();
    terminal_.show_last_move(game_);
  }

  // Returns false if the user leaves.
  bool take_turn() {
    terminal_.say(fmt::format("Your move makes spot {}. Regions: {}", game_.board().spots() + 1,
                              regions_text(false)));
    for (const std::size_t moves = game_.moves.size();
         game_.moves.size() == moves && !game_.winner;) {
      const std::optional<std::string> line = terminal_.read_line();
      if (!line) return false;
      const std::string_view text = paper::RecordScanner(*line).rest();
      const std::string word = lower_case(text.substr(0, text.find_first_of(" \t\r")));
      if (word == "quit" || word == "exit" || word == "q") return false;
      try {
        obey(word, text);
      } catch (const Failure& failure) {
        if (failure.code() != ExitCode::kBadInput && word != "draw") throw;
        terminal_.say(fmt::format("{} is refused: {}.", in_quotes(text), failure.what()));
      }
    }
    return true;
  }

  void obey(const std::string& word, std::string_view text) {
    if (word == "help" || word == "?") {
      terminal_.say(kDialogueHelp);
    } else if (word == "hint") {
      hint();
    } else if (word == "undo") {
      undo();
    } else if (word == "moves" || word == "list") {
      list_moves();
    } else if (word == "board") {
      terminal_.say(regions_text(true) + "\nPosition: " + paper::position_text(game_.board()));
    } else if (word == "draw") {
      draw(paper::RecordScanner(text.substr(word.size())).rest());
    } else if (word == "record") {
      terminal_.say(to_text(game_));
    } else if (word == "resign") {
      game_.winner = opponent_of(user_);
    } else if (!word.empty()) {
      try_move(text);
    }
  }

  std::string regions_text(bool with_lives) const {
    const paper::Board& board = game_.board();
    std::string text;
    for (int face = 0; face < std::ssize(board.map().faces); ++face) {
      if (board.lives_in(face) < 2) continue;
      if (!text.empty()) text += with_lives ? "\n" : " | ";
      text += (with_lives ? "Region " : "") + paper::spot_list_text(board.live_spots(face));
      for (int lives = 3; with_lives && lives > 0; --lives) {
        std::vector<int> spots = board.live_spots(face);
        std::erase_if(spots, [&](int spot) { return board.lives(spot) != lives; });
        if (spots.empty()) continue;
        text += fmt::format("; {} {}: {}", lives, lives == 1 ? "life" : "lives",
                            paper::spot_list_text(spots));
      }
    }
    return text;
  }

  std::string text_of(const paper::Move& move) const {
    return to_text(paper::spell(game_.board(), move).written);
  }

  void hint() {
    const Advice advice = adviser_.advise(game_);
    if (advice.winning_move) {
      terminal_.say(text_of(*advice.winning_move) + " wins.");
    } else {
      terminal_.say(advice.outcome == Outcome::kLoss ? "Every move loses."
                                                     : "The search was stopped.");
    }
  }

  void undo() {
    if (game_.moves.size() < 2) throw Failure(ExitCode::kBadInput, "you have made no move");
    game_.take_back();
    terminal_.say("Took back " + to_text(game_.moves.back()) + ", and the reply.");
    game_.take_back();
    listed_.clear();
  }

  void list_moves() {
    listed_ = paper::choices_of(game_.board());
    for (std::size_t index = 0; index < listed_.size(); ++index) {
      terminal_.say(fmt::format("{:>4}: {:<18} {}", index + 1, text_of(listed_[index].move),
                                listed_[index].position));
    }
  }

  void draw(std::string_view name) {
    name = name.substr(0, name.find_last_not_of(" \t\r\"") + 1);
    if (content_extension(name) != ".svg")
      throw Failure(ExitCode::kBadInput, "give a name that ends in .svg");
    terminal_.draw(game_, std::string(name));
    terminal_.say("Wrote " + printable(name) + ".");
  }

  void try_move(std::string_view text) {
    paper::RecordScanner scanner(text);
    paper::RecordScanner ahead = scanner;
    const std::optional<int> number = ahead.take_number();
    if (!number) throw Failure(ExitCode::kBadInput, "it is no move and no command; try help");
    if (ahead.rest().empty()) {
      if (*number < 1 || *number > std::ssize(listed_))
        throw Failure(ExitCode::kBadInput, "a number alone must be one that moves has just listed");
      make(paper::spell(game_.board(), listed_[*number - 1].move));
      return;
    }
    const paper::WrittenMove written = scanner.take_move(game_.board().spots());
    if (!scanner.rest().empty())
      throw Failure(ExitCode::kBadInput, in_quotes(scanner.rest()) + " follows the move");
    const std::vector<paper::Reading> readings = strict_readings_of(game_.board(), written);
    std::string texts;
    bool alike = true;
    for (const paper::Reading& reading : readings) {
      texts += (texts.empty() ? "" : " or ") +
               to_text(paper::spell(game_.board(), reading.move, true).written);
      alike = alike && paper::same_position(reading.board.position(), readings[0].board.position());
    }
    if (!alike) throw Failure(ExitCode::kBadInput, "it is ambiguous, and may be " + texts);
    // The record must not leave open which of several the game went on from.
    make(readings.size() == 1 ? paper::Spelling{written, readings[0]}
                              : paper::spell(game_.board(), readings[0].move, true));
  }

  paper::GameRecord& game_;
  paper::Player user_;
  Adviser& adviser_;
  const Terminal& terminal_;
  std::vector<paper::Choice> listed_;
};

}  // namespace

bool hold_dialogue(paper::GameRecord& game, paper::Player user, Adviser& adviser,
                   std::uint64_t seed, const Terminal& terminal) {
  return Dialogue(game, user, adviser, terminal).run(seed);
}

}  // namespace sprouts
