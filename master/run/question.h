// What a session is asked, and what it answers.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/game/play.h"

namespace sprouts {

enum class Outcome : std::uint8_t { kUnknown, kWin, kLoss };  // For the player to move.

// "unknown", "win" or "loss".
const char* outcome_name(Outcome outcome);

struct Question {
  std::string position;
  Play play = Play::kNormal;
  bool want_nimber = false;  // Normal play only.
  bool want_move = true;     // For a win.
  // Positions to try first, and last, wherever they are a reply. They change the cost, never the
  // answer. The store keeps them for this question, and `unsteer` drops those that it has.
  std::vector<std::string> first = {};
  std::vector<std::string> avoid = {};
  bool unsteer = false;
};

// Positions that are solved in turn, as one target of `sprouts status`.
struct QuestionList {
  std::string name;
  std::vector<std::string> positions;
  Question asked = {};       // Of each. Its own position is ignored.
  std::string part_of = {};  // A target such as "0*45" or "0*9 misere", which bears the cost too.
  // A position that has taken this long is left open, and the next one begins.
  std::optional<double> seconds_each = {};
};

// What a question has cost in this session.
struct Cost {
  std::uint64_t expansions = 0;  // Over all workers and the master.
  std::uint64_t jobs = 0;
  std::uint64_t tree_nodes = 0;
  std::uint64_t workers = 0;  // Worker processes that finished a job.
  double seconds = 0;
  double cpu_seconds = 0;   // Over all processes.
  double core_seconds = 0;  // Seconds times the search threads that were held.
  double busy_seconds = 0;  // The part of core_seconds that was spent on jobs.
  double learning_seconds = 0;
  std::map<std::string, std::uint64_t> counters;  // docs/commands.md lists them.
};

struct Answer {
  Outcome outcome = Outcome::kUnknown;
  std::optional<int> nimber;                // Whenever it is known, asked for or not.
  std::optional<std::string> winning_move;  // One of moves(position).
  bool complete = false;                    // False if any part of the question is still open.
  std::string reason;                       // Why it is, if it is.
  Cost cost;
  std::vector<int> not_nimbers = {};  // While the nimber is open: what it is known not to be.
  bool outlined = false;              // Whether its search followed an outline.
  // While it is open: the search's guesses of the work left to prove a win, and a loss.
  double proof_number = 0;
  double disproof_number = 0;
};

struct Certificate {
  Answer answer;
  std::string claim;          // As sprouts-check will print it.
  std::uint64_t nimbers = 0;  // Exact facts.
  std::uint64_t lines = 0;
  std::uint64_t bytes = 0;
  std::uint64_t resumed_lines = 0;   // Kept from a run that was stopped.
  std::uint64_t shared_lines = 0;    // In the segments of earlier results.
  std::uint64_t searched_again = 0;  // The answer's expansions that came after the solve.
  std::string sha256 = {};           // Of its text or manifest, as sprouts-check prints it.
  Cost writing = {};                 // The seconds of the answer's cost that came after the solve.
};

struct CertificateForm {
  int format = 0;  // 1 or 2. Zero means 2 for a folder, whose path ends in /, and 1 for a file.
  // For a path that ends in .manifest: checked manifests beside it, whose segments it may name.
  std::vector<std::filesystem::path> shared = {};
  bool force = false;  // Also replaces a file that is no proof of the same claim.
};

}  // namespace sprouts
