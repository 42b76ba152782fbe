#include "master/play/match.h"

#include "common/host/work_guard.h"
#include "common/paper/record_reader.h"
#include "master/play/proof_adviser.h"
#include "master/play/search_adviser.h"
#include "master/play/subject.h"

namespace sprouts {
namespace {

[[noreturn]] void refuse_match(const std::string& cause) {
  throw Failure(ExitCode::kBadInput, cause);
}

std::optional<paper::GameRecord> given_start(const MatchOptions& options, const Log& log) {
  if (!options.start) return std::nullopt;
  const Subject subject =
      read_subject(*options.start, options.misere ? Play::kMisere : Play::kNormal, log);
  const auto* game = std::get_if<paper::GameRecord>(&subject);
  if (game == nullptr) refuse_match("a position has no numbers to play by: give spots or a record");
  if (options.misere && game->play != Play::kMisere)
    refuse_match("the record is of normal play, so leave out --misere");
  return *game;
}

void require_claim(const MatchOptions& options, const std::optional<paper::GameRecord>& given,
                   const ProofAdviser& adviser) {
  const paper::GameRecord claimed = adviser.start();
  const std::string claim =
      "the certificate says that " + (numeral_of(adviser.winner()) + (" wins " + to_text(claimed)));
  if (given && !given->moves.empty()) refuse_match("a certificate plays only from the start");
  // A bare count leaves the play to the certificate.
  const bool play_given = options.misere || (given && paper::begins_like_record(*options.start));
  if ((given && given->board().spots() != claimed.board().spots()) ||
      (play_given && claimed.play != (given ? given->play : Play::kMisere)))
    refuse_match(claim + ", which is another game");
  if (options.user == adviser.winner()) refuse_match(claim + ", so it can play only that side");
}

}  // namespace

bool play_match(const MatchOptions& options, const SessionOptions& session_options,
                const Terminal& terminal, const RecordKeeper& keeper) {
  std::optional<paper::GameRecord> game = given_start(options, session_options.log);
  const auto play = [&](paper::Player user, Adviser& adviser) {
    bool ended = false;
    try {
      ended = hold_dialogue(*game, user, adviser, session_options.seed, terminal);
    } catch (const std::exception&) {
      keeper.keep(*game);
      throw;
    }
    keeper.keep(*game);
    return ended;
  };

  if (!options.certificate) {
    if (!game) refuse_match("give a count of spots, or --certificate FILE");
    // A player who has resigned plays on.
    game->winner = game->winner_on_the_board();
    keeper.admit(*game);
    Session session(session_options);
    SearchAdviser adviser(session);
    const bool ended = play(options.user.value_or(game->to_move()), adviser);
    session.close();
    return ended;
  }

  const auto stop_reason = [&](std::size_t) {
    return session_options.stop_request ? session_options.stop_request() : std::string();
  };
  const WorkGuard guard(stop_reason);
  ProofAdviser adviser(proof::read_proof(*options.certificate));
  require_claim(options, game, adviser);
  game = adviser.start();
  keeper.admit(*game);
  const bool ended = play(opponent_of(adviser.winner()), adviser);
  if (game->winner == opponent_of(adviser.winner()))
    throw Failure(ExitCode::kCheckFailed, "the certificate fails: you have beaten it");
  return ended;
}

}  // namespace sprouts
