// What perfect play says of each move of a game.
#pragma once

#include "common/paper/game_record.h"
#include "master/session/session.h"

namespace sprouts {

struct Note {
  std::string position;
  Outcome outcome = Outcome::kUnknown;     // For the player then to move.
  std::optional<bool> mistake;             // Whether the move that led here threw a win away.
  std::string better;                      // A move that would have kept it.
  std::optional<paper::Move> better_move;  // The same, on the board before.
  std::string reason;                      // Why any of these is not known.
};

// A note for each board, the start included. Each question is given up after `seconds`. The last
// boards go first: they are the easiest, and what is learned there helps with the others.
std::vector<Note> annotate(const paper::GameRecord& game, SessionOptions options, double seconds);

// The notes that lack something.
std::size_t count_open(const std::vector<Note>& notes);

// "I wins", "II wins" or "unknown", for the board after so many moves.
std::string winner_text(const Note& note, std::size_t moves);
// Of a mistake, or of what is not known. Empty if there is nothing to say.
std::string remark_text(const Note& note);
// The record's own mark and notes for that board, and a word if the mark is wrong.
std::string commentary_text(const paper::Commentary& commentary, const Note& note);
// A table for the terminal, with a line for each note.
std::string annotated_text(const paper::GameRecord& game, const std::vector<Note>& notes);

}  // namespace sprouts
