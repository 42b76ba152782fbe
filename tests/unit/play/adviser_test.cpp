#include <doctest/doctest.h>

#include "common/io/files.h"
#include "common/paper/record_reader.h"
#include "master/play/annotation.h"
#include "master/play/proof_adviser.h"
#include "master/play/search_adviser.h"
#include "tests/support/random_games.h"
#include "tests/support/test_paths.h"

namespace sprouts {
namespace {

const SessionOptions kSmallSession{.threads = 1, .memory_bytes = std::uint64_t{256} << 20};

// Plays random moves against the adviser, and sometimes takes one back.
paper::GameRecord random_challenge(ProofAdviser& adviser, Dice& dice) {
  paper::GameRecord game = adviser.start();
  while (game.board().has_move()) {
    if (game.to_move() == adviser.winner()) {
      game.add(best_move(game, adviser, 0).value());
    } else if (game.moves.size() >= 2 && dice.below(10) == 0) {
      game.take_back();
      game.take_back();
    } else {
      game.add(paper::spell(game.board(), test::random_move(game.board(), dice)));
    }
  }
  return game;
}

TEST_CASE("a certificate alone never gives its win away") {
  const test::TempFolder folder;
  const std::string file = folder.path() / "proof.cert";
  Session session(kSmallSession);
  SearchAdviser solver(session);
  Dice dice(6);
  for (const Play play : {Play::kNormal, Play::kMisere}) {
    for (const int spots : {1, 2, 3, 5, 7, 10}) {
      session.certify({"0*" + std::to_string(spots), play}, file, {.force = true});
      ProofAdviser adviser(proof::read_proof(file));
      for (int round = 0; round < 5; ++round) {
        const paper::GameRecord game = random_challenge(adviser, dice);
        INFO(to_text(game));
        CHECK(game.winner_on_the_board() == adviser.winner());
        for (std::size_t made = 0; made < game.boards.size(); ++made) {
          if (paper::player_after(made) != adviser.winner())
            CHECK(solver.outcome(game.boards[made], play) == Outcome::kLoss);
        }
      }
    }
  }
}

TEST_CASE("a certificate that is cut short or false is found out, not patched by a search") {
  const test::TempFolder folder;
  const std::string file = folder.path() / "proof.cert";
  for (const char* lines :
       {"claim 0*2 loss\n0*2 0\n", "claim 0*2 win\n0*2 !0 0:0-1\n", "claim 0*2 win\n0*2 0\n",
        "claim 0*2 win\nlemma 0*2 = ! + *1\n", "claim 0*2 misere loss\n0*2 L\n"}) {
    write_file(file, std::string("sprouts-certificate 1\n") + lines);
    ExitCode code = ExitCode::kDone;
    try {
      ProofAdviser adviser(proof::read_proof(file));
      Dice dice(7);
      random_challenge(adviser, dice);
    } catch (const Failure& failure) {
      code = failure.code();
    }
    INFO(lines);
    CHECK(code == ExitCode::kCheckFailed);
  }
}

TEST_CASE("the library finds a loss among several positions, and draws one") {
  Session session(kSmallSession);
  const std::vector<std::string> positions{"0*3", "0*4", "0*6", "0*5"};
  CHECK(session.find_loss(positions) == 2);
  CHECK(session.find_loss(std::span(positions).last(1)) == 1);
  CHECK(session.find_loss(std::span(positions).last(2), Play::kMisere) == 2);
  CHECK(session.find_loss(std::span(positions).last(3), Play::kMisere) == 0);
  CHECK(Session::svg("0*2.12").find("<title>0*2.12</title>") != std::string::npos);
  CHECK_THROWS_AS(Session::svg("0*2.1a"), Failure);
}

TEST_CASE("notes agree with solving each position, and a better move wins") {
  Session session(kSmallSession);
  Dice dice(8);
  int mistakes = 0;
  for (int round = 0; round < 6; ++round) {
    paper::GameRecord game = test::random_game(3 + round, dice);
    game.play = round % 2 == 0 ? Play::kNormal : Play::kMisere;
    const auto outcome = [&](const paper::Board& board) {
      return session.solve({to_text(board.position()), game.play, false, false}).outcome;
    };
    const std::vector<Note> notes = annotate(game, kSmallSession, 1e9);
    CHECK(count_open(notes) == 0);
    paper::GameRecord so_far(game.boards[0].spots(), game.play);
    for (std::size_t made = 1; made < notes.size(); ++made) {
      const bool mistake = outcome(game.boards[made - 1]) == Outcome::kWin &&
                           outcome(game.boards[made]) == Outcome::kWin;
      CHECK(notes[made].outcome == outcome(game.boards[made]));
      CHECK(notes[made].mistake == mistake);
      CHECK(notes[made].better.empty() != mistake);
      if (mistake) {
        ++mistakes;
        const std::string better = to_text(so_far) + ' ' + notes[made].better;
        CHECK(outcome(paper::read_record(better).board()) == Outcome::kLoss);
      }
      so_far.add({game.moves[made - 1], {{}, game.boards[made]}});
    }
  }
  CHECK(mistakes > 5);
}

}  // namespace
}  // namespace sprouts
