#include <doctest/doctest.h>

#include <set>

#include "common/base/failure.h"
#include "common/game/games.h"
#include "common/paper/record_reader.h"
#include "common/paper/respelling.h"
#include "tests/support/random_games.h"

namespace sprouts::paper {
namespace {

bool ends_in(const std::string& record, const char* position) {
  return same_position(read_record(record).board().position(), read_position(position));
}

std::vector<int> signature_after(const std::string& record) {
  return read_record(record).board().signature();
}

std::string refusal_of(const std::string& record) {
  try {
    read_record(record);
  } catch (const Failure& failure) {
    CHECK(failure.code() == ExitCode::kBadInput);
    return failure.what();
  }
  return "accepted";
}

std::string log_of(const std::string& record) {
  std::string messages;
  read_record(record, {[&](LogLevel, std::string_view message) { messages += message; }});
  return messages;
}

TEST_CASE("a written game reads back with every live spot where it was") {
  Dice dice(2);
  std::string all;
  for (int round = 0; round < 200; ++round) {
    const GameRecord game = test::random_game(1 + round % 10, dice);
    const std::string text = to_text(game);
    INFO(text);
    const GameRecord read = read_record(text);
    REQUIRE(read.boards.size() == game.boards.size());
    for (std::size_t made = 0; made < game.boards.size(); ++made)
      CHECK(read.boards[made].signature() == game.boards[made].signature());
    all += text;
  }
  for (const char* sign : {"@", "!(", ")!", ","})
    CHECK_MESSAGE(all.find(sign) != std::string::npos, std::string(sign));
}

TEST_CASE("the plainest spelling of any move gives that move's position") {
  Dice dice(3);
  for (int round = 0; round < 100; ++round) {
    GameRecord game(2 + round % 8, Play::kMisere);
    std::vector<Position> meant;
    while (game.board().has_move()) {
      const Move move = test::random_move(game.board(), dice);
      meant.push_back(game.board().after(move).position());
      game.add(spell(game.board(), move));
    }
    INFO(to_text(game));
    const GameRecord read = read_record(to_text(game));
    CHECK(read.play == Play::kMisere);
    for (std::size_t move = 0; move < meant.size(); ++move)
      CHECK(same_position(read.boards[move + 1].position(), meant[move]));
  }
}

TEST_CASE("what a move means") {
  CHECK(ends_in("11+ 1(12)1[2-6]", "0*5.AB|0*5.AB"));
  CHECK(ends_in("3+ 1(4)2", "0.1a1a"));
  CHECK(ends_in("3+ 1(4)1", "0*2.AB|AB"));
  CHECK(ends_in("4+ 1(5)1[2] 1(6@2)5", "0.2+0*2"));
  CHECK(ends_in("4+ 1(5)1[2] 1(6@3)5", "0*2.2+0"));
  // Without an @, the line lies in the region that has no spot to name.
  CHECK(ends_in("3+ 1(4)1 1(5)4", "0*2"));
  // One spot stands for all that must go with it.
  CHECK(ends_in("4+ 1(5)2 3(6)3[1]", "1a1a.AB|0.AB"));
  // A list may go on into what its boundaries hold.
  CHECK(ends_in("4+ 1(5)1[2] 3(6)3[1,2,5]", "0.AB|AB.CD|0.CD"));
}

TEST_CASE("a mark picks the other side") {
  CHECK(signature_after("4+ 1(5)2 1(6)2![3]") == signature_after("4+ 1(5)2 1(6)2[4]"));
  CHECK(signature_after("4+ 1(5)2 1(6)2![3]") != signature_after("4+ 1(5)2 1(6)2[3]"));
  // The path 1, 6, 2, 7, 3 has a stem on 6, and gets one on 7.
  const std::string stem = "5+ 1(6)2 2(7)3 4(8)6 ";
  CHECK(signature_after(stem + "5(9)7") != signature_after(stem + "5(9)!7"));
  CHECK(signature_after(stem + "7!(9)5") == signature_after(stem + "5(9)!7"));
}

TEST_CASE("a mark before a list decides between two ways to part the spots") {
  // The line from 8 to 10 has 1 on one side and 2 on the other, and 4 may join either.
  const std::string start = "7+ 1(8)2 2(9)3 1(10)3[4-6] ";
  const auto board = [&](const char* move) { return signature_after(start + move); };
  CHECK(refusal_of(start + "8(11)10[4]").starts_with("move 4, 8(11)10[4], is ambiguous"));
  CHECK(std::set{board("8(11)10![4]"), board("10(11)8![4]")} ==
        std::set{board("8(11)10[1,4]"), board("8(11)10[2,4]")});
}

TEST_CASE("a mark at a spot between two regions picks the region") {
  const std::string start = "4+ 1(5)2 1(6)2[3] ";
  const auto board = [&](const char* move) { return signature_after(start + move); };
  CHECK(std::set{board("5!(7)6"), board("5(7)!6")} == std::set{board("5(7@3)6"), board("5(7@4)6")});
  CHECK(refusal_of(start + "5!(7)!6").ends_with("arrives on the side that its '!' picks"));
}

TEST_CASE("a sign that cannot decide is refused") {
  const std::string path = "6- 1(7)2 2(8)3 3(9)4 ";
  const std::pair<std::string, const char*> cases[] = {
      {path + "7!(10)9[5]", "move 4, 7!(10)9[5], is ambiguous: it may be 7!(10)!9[5] or 7!(10)9["},
      {path + "7(10)!9[5]", "move 4, 7(10)!9[5], is ambiguous: it may be 7!(10)!9[5] or 7(10)9["},
      {path + "7(10)9![5]", "move 4, 7(10)9![5], is illegal: the '!' after spot 9 has nothing to"},
      {"3+ 1!(4)2", "move 1, 1!(4)2, is illegal: the '!' beside spot 1 has no side to pick"},
      {"3+ 1(4)2 3(5)!2", "move 2, 3(5)!2, is illegal: the '!' beside spot 2 has no side"},
      {"3+ 1(4)1 2(5)!4", "move 2, 2(5)!4, is illegal: the '!' beside spot 4 has no side"},
      {"3+ 1(4)2!", "move 1, 1(4)2!, is illegal: the '!' after spot 2 has nothing to decide"},
      {"3+ 1(4)1[2]!", "move 1, 1(4)1![2], is illegal: the '!' after spot 1 has nothing to"},
      {"4+ 1(5)2 1(6)2![3]!", "move 2 cannot be read: it has '!' twice"},
      {"4+ 1(5)1[2][3]", "move 1 cannot be read: it has two lists"},
      {"4+ 1(5)1[2] 1(6@2)5@3", "move 2 cannot be read: it has '@' twice"},
      {"3+ 1(4)1 1(5@1)4", "move 2, 1(5@1)4, is illegal: an end of the line tells no region"},
      {"3+ 1(4)1[1,4]", "move 1, 1(4)1[1,4], is illegal: its list has only spots of the line"}};
  for (const auto& one : cases) {
    const std::string wanted = one.second;
    CHECK(refusal_of(one.first).substr(0, wanted.size()) == wanted);
  }
  CHECK(log_of("5+ 1(6)1[2-3] 4(7)4 4(8)7 2(9)2[3-4]")
            .starts_with("move 4, 2(9)2[3-4], is read without the dead 4 of its list"));
}

TEST_CASE("a later move never overrules a mark") {
  // The last three moves need the stems 4 and 5 on both sides of the path.
  const std::string path = "7+ 1(8)2 2(9)3 4(10)!8 ";
  const std::string later = " 1(12)3[6] 4(13)6 5(14)7";
  CHECK(refusal_of(path + "5(11)9" + later) == "accepted");
  CHECK(refusal_of(path + "5(11)!9" + later)
            .starts_with("move 4, 5(11)!9, has a '!' that the rest of the game goes against: it "
                         "needs 5(11)9. As it is written, move 6, 4(13)6, is illegal"));
}

TEST_CASE("a mark at an end is true of whatever is read") {
  Dice dice(6);
  int read = 0;
  for (int round = 0; round < 60; ++round) {
    const GameRecord game = test::random_game(3 + round % 5, dice);
    for (std::size_t made = 0; made < game.moves.size(); ++made) {
      WrittenMove written = game.moves[made];
      written.from_marked = true;
      std::vector<Reading> readings;
      try {
        readings = readings_of(game.boards[made], written);
      } catch (const Failure& failure) {
        CHECK(std::string(failure.what()).find("'!'") != std::string::npos);
      }
      for (const Reading& reading : readings) {
        if (reading.defies_mark) continue;
        const Move& move = reading.move;
        const Board& board = game.boards[made];
        const Site site = board.spot_at(move.face, move.from) == written.from ? move.from : move.to;
        const Walk& walk = board.map().faces[move.face][site.walk];
        CHECK(walk[(site.index + 1) % walk.size()].vertex >
              walk[(site.index + walk.size() - 1) % walk.size()].vertex);
        ++read;
      }
    }
  }
  CHECK(read > 50);
}

TEST_CASE("notes and the marks N and P are kept") {
  for (const char* record : {"5+ 1(6)2 {a quiet start} 3(7)3[4]", "5+ 1(6)2 N 3(7)3[4] P",
                             "5+ (A - B) 2009 N {from 1999} 1(6)2 P {#1: 1(6)1! {or so}} {} II"})
    CHECK(to_text(read_record(record)) == record);
  CHECK(to_text(
            read_record("{a} 5+{b}(A - B) May 2009{c}1(6)2{ d\r\n\x1b e }N,2. 3(7)3[4]P II {f}")) ==
        "5+ (A - B) May 2009 {a} {b} {c} 1(6)2 N {d e} 3(7)3[4] P {f} II");
  CHECK(refusal_of("5+ 1(6)2 {a 3(7)3") == "the '{' of the note after move 1 is never closed");
  CHECK(refusal_of("5+ 1(6)2 N P") == "the position after move 1 is marked both N and P");
  CHECK(refusal_of("5+ 1(6)2 Nice").ends_with("found 'Nice'"));
}

TEST_CASE("records as people type them") {
  const std::string clean = "6- (A* - B) 1(7)1[2-4] 2(8)3 II";
  for (const char* typed : {"6-(A* - B)1(7)1[2,3,4] 2(8)3II",
                            " 6 - (A*  -\n B)\r\n1 (7) 1 [ 4, 2 - 3 ]\r\n2( 8 )3\nII\n",
                            "6\u2212 (A* - B)\u00a01(7)1[2\u20134], 2(8)3; II.",
                            "(A* - B) 6- 1. 1(7)1[2-4] 2. 2(8)3 II",
                            "# A game\n6- (A* - B) 1(7)1[2-4] # The best\n2(8)3 II"})
    CHECK(to_text(read_record(typed)) == clean);
  CHECK(read_record("3+ (A (#1) - B*) May 5, 2009 1(4)2").heading == "(A (#1) - B*) May 5, 2009");
  CHECK(read_record("3+ (A - B) 2009-05-05 I").winner == Player::kFirst);
}

TEST_CASE("a later move settles an earlier one") {
  CHECK(ends_in("4+ 1(5)1[2] 1(6)5 6(7)2", "12+0*2"));
  CHECK(ends_in("4+ 1(5)1[2] 1(6)5 6(7)3", "0.12+0"));
  // Both readings are one position.
  CHECK(ends_in("3+ 1(4)1[2] 1(5)4", "0.2+0"));
  CHECK(log_of("3+ 1(4)1 1(5)4 5(6)2").starts_with("move 2, 1(5)4, is read as 1(5@2)4"));
  CHECK(log_of("3+ 1(4)1 1(5)4").empty());
  CHECK(log_of("1+ 1(2)1 1(3)2 I") == "the record names the wrong winner: II won");
}

TEST_CASE("a refusal names the move and the reason") {
  const std::pair<const char*, const char*> cases[] = {
      {"4+ 1(5)1[2] 1(6)5 3(7)4", "move 2, 1(6)5, is ambiguous: it may be 1(6@2)5 or 1(6@3)5"},
      {"4+ 1(5)1[2] 2(6)3", "move 2, 2(6)3, is illegal: spot 2 and spot 3 share no region"},
      {"2+ 1(3)1 1(4)2 1(5)2", "move 3, 1(5)2, is illegal: spot 1 is dead"},
      {"2+ 1(3)2 3(4)3", "move 2, 3(4)3, is illegal: spot 3 has one life"},
      {"2+ 1(4)2", "move 1, 1(4)2, is illegal: the new spot must be 3"},
      {"2+ 1(3)7", "move 1, 1(3)7, is illegal: there is no spot 7"},
      {"2+ 1(3)1[2-9]", "move 1, 1(3)1[2-9], is illegal: there is no spot 9"},
      {"3+ 1(4)2[3]", "move 1, 1(4)2[3], is illegal: the line makes no new region"},
      {"5+ 1(6)1[2,3] 2(7)2[4]", "move 2, 2(7)2[4], is illegal: spot 4 is not in the region"},
      {"5+ 1(6)1[2,3] 1(7)6[2,4]", "move 2, 1(7)6[2,4], is illegal: spot"},
      {"4+ 1(5)1[2] 2(6@3)5", "move 2, 2(6@3)5, is illegal: the new spot cannot reach spot 3"},
      {"1+ 1(2)1 1(3)2 3(4)3", "move 3, 3(4)3, is illegal: the game is over"},
      {"3+ 1(4)2 1(5", "move 2 cannot be read: expected ')'"},
      {"3+ 1(4)1[2 2(5)2", "move 1 cannot be read: expected ']'"},
      {"3+ 1-2", "move 1 cannot be read"},
      {"3+ 1(99999999999)2", "move 1 cannot be read: there is no spot 99999999999"},
      {"3+ 1(4)2 I 1(5)2", "a record has one game"},
      {"3+ 1(4)2\n3+ 1(4)1", "a record has one game"},
      {"3+ (A - B 1(4)2", "the '(' before the players' names is never closed"},
      {"256+", "a game has at most 255 spots"},
      {"3 1(4)2", "a record begins with"}};
  for (const auto& one : cases) {
    const std::string wanted = one.second;
    CHECK(refusal_of(one.first).substr(0, wanted.size()) == wanted);
  }
}

TEST_CASE("a start's child as a first move") {
  CHECK(opening_text(starting_position(11), "0*5.AB|0*5.AB") == "1(12)1[2-6]");
  CHECK(opening_text(starting_position(3), "0.1a1a") == "1(4)2");
  CHECK_FALSE(opening_text(starting_position(3, 1), "0.1a1a").has_value());
}

}  // namespace
}  // namespace sprouts::paper
