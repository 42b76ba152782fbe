#include "master/play/annotation.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/nowide/utf/convert.hpp>

#include "common/base/clock.h"
#include "common/base/quantities.h"
#include "common/base/text.h"
#include "master/play/search_adviser.h"

namespace sprouts {
namespace {

// A session whose questions each have a time limit of their own.
class TimedSession {
 public:
  TimedSession(SessionOptions options, double seconds)
      : seconds_(seconds),
        counts_expansions_(options.expansion_limit > 0),
        session_(timed(std::move(options))) {}

  Session& session() { return session_; }

  // `question` returns whether it was answered. If it was not, the result says why.
  std::string ask(const std::function<bool()>& question) {
    if (has_outstayed_stop()) return session_.stop_reason();
    std::string reason;
    deadline_ = seconds_since_start() + seconds_;
    try {
      // A cancellation that came too late for its own question falls on this one.
      if (!question() && (late() || !question())) reason = "not found in " + seconds_text(seconds_);
    } catch (const Failure& failure) {
      if (failure.code() != ExitCode::kBadInput) throw;
      reason = failure.what();  // The position is past the size limit.
    }
    const bool timed_out = late();
    deadline_.reset();
    return reason.empty() || timed_out || session_.stop_reason().empty() ? reason
                                                                         : session_.stop_reason();
  }

 private:
  // A stopped session still looks values up, but for hundreds of huge positions that would outlast
  // the limit. An expansion limit is kept without it, and should not depend on the clock.
  bool has_outstayed_stop() {
    constexpr double kLookUpSeconds = 1;
    if (counts_expansions_ || session_.stop_reason().empty()) return false;
    if (!stopped_at_) stopped_at_ = seconds_since_start();
    return seconds_since_start() > *stopped_at_ + kLookUpSeconds;
  }

  bool late() const { return deadline_ && seconds_since_start() > *deadline_; }

  SessionOptions timed(SessionOptions options) {
    options.stop_request = [this, request = options.stop_request] {
      if (late()) session_.cancel();
      return request ? request() : std::string();
    };
    // The session would announce each cancellation as the end of the run.
    options.log.sink = [log = options.log](LogLevel level, std::string_view message) {
      if (level != LogLevel::kInfo || !message.starts_with("stopped: cancelled"))
        log.write(level, message);
    };
    return options;
  }

  double seconds_;
  bool counts_expansions_;
  std::optional<double> stopped_at_;
  std::optional<double> deadline_;
  Session session_;
};

}  // namespace

std::vector<Note> annotate(const paper::GameRecord& game, SessionOptions options, double seconds) {
  TimedSession timed(std::move(options), seconds);
  SearchAdviser adviser(timed.session());
  std::vector<Note> notes(game.boards.size());
  for (std::size_t moves = notes.size(); moves-- > 0;) {
    Note& note = notes[moves];
    note.position = paper::position_text(game.boards[moves]);
    if (moves + 1 < notes.size() && notes[moves + 1].outcome == Outcome::kLoss) {
      note.outcome = Outcome::kWin;
      continue;
    }
    note.reason = timed.ask([&] {
      note.outcome = adviser.outcome(game.boards[moves], game.play);
      return note.outcome != Outcome::kUnknown;
    });
  }
  for (std::size_t moves = 1; moves < notes.size(); ++moves) {
    const Note& before = notes[moves - 1];
    Note& note = notes[moves];
    if (before.outcome == Outcome::kLoss) {
      note.outcome = Outcome::kWin;
      note.reason.clear();
    }
    if (before.outcome == Outcome::kLoss || note.outcome == Outcome::kLoss) {
      note.mistake = false;
    } else if (before.outcome == Outcome::kWin && note.outcome == Outcome::kWin) {
      note.mistake = true;
      const paper::Board& board = game.boards[moves - 1];
      note.reason = timed.ask([&] {
        const std::optional<paper::Move> move = adviser.winning_move(board, game.play);
        if (move) note.better = to_text(paper::spell(board, *move).written);
        note.better_move = move;
        return move.has_value();
      });
    } else if (note.reason.empty()) {
      note.reason = before.reason;
    }
  }
  timed.session().close();
  return notes;
}

std::size_t count_open(const std::vector<Note>& notes) {
  return std::ranges::count_if(notes, [](const Note& note) { return !note.reason.empty(); });
}

std::string winner_text(const Note& note, std::size_t moves) {
  if (note.outcome == Outcome::kUnknown) return "unknown";
  const paper::Player winner = paper::player_after(moves + (note.outcome == Outcome::kLoss));
  return numeral_of(winner) + std::string(" wins");
}

std::string remark_text(const Note& note) {
  if (note.mistake == true) {
    return note.better.empty() ? "mistake; the better move is unknown: " + note.reason
                               : "mistake: " + note.better + " wins";
  }
  if (note.reason.empty() || note.outcome == Outcome::kUnknown) return note.reason;
  return "a mistake or not is unknown: " + note.reason;
}

std::string commentary_text(const paper::Commentary& commentary, const Note& note) {
  std::string text = to_text(commentary);
  if (note.outcome == (commentary.mark == "N" ? Outcome::kLoss : Outcome::kWin) &&
      !commentary.mark.empty())
    text.insert(commentary.mark.size(), " (wrong)");
  // A note has no control bytes, and may be long. Bytes that are not UTF-8 become U+FFFD.
  return boost::nowide::utf::convert_string<char>(text.data(), text.data() + text.size());
}

std::string annotated_text(const paper::GameRecord& game, const std::vector<Note>& notes) {
  std::vector<std::string> moves{start_text(game)};
  for (const paper::WrittenMove& move : game.moves) moves.push_back(to_text(move));
  const std::size_t width = std::ranges::max(moves, {}, &std::string::size).size();
  std::string text = game.heading.empty() ? "" : printable(game.heading) + '\n';
  for (std::size_t made = 0; made < notes.size(); ++made) {
    const std::string turn =
        made == 0 ? "" : fmt::format("{:>3} {}", made, numeral_of(paper::player_after(made - 1)));
    text += fmt::format("{:<6}  {:<{}}  {:<7}  {}\n", turn, moves[made], width,
                        winner_text(notes[made], made), notes[made].position);
    if (const std::string remark = remark_text(notes[made]); !remark.empty())
      text += fmt::format("{:8}^ {}\n", "", remark);
    if (const std::string own = commentary_text(game.commentaries[made], notes[made]); !own.empty())
      text += fmt::format("{:8}{}\n", "", own);
  }
  if (game.winner) text += fmt::format("recorded winner: {}\n", numeral_of(*game.winner));
  text.pop_back();
  return text;
}

}  // namespace sprouts
