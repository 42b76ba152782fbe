// The position that `solve` and `certify` are asked about, and how their answers are printed.
#pragma once

#include "common/game/games.h"
#include "master/cli/common_options.h"
#include "master/cli/output.h"
#include "master/session/session.h"

namespace sprouts {

struct Target {
  Position position;
  Play play = Play::kNormal;
  bool nimber = false;
  std::optional<int> spots;  // Of a starting position.

  Question question() const;
};

Target target_at(const std::string& position, const Question& asked);
Target starting_target(int spots, int genus, Play play);

struct TargetArguments {
  std::optional<std::string> spots_or_position;
  std::optional<std::string> position;
  bool nimber = false;
  bool misere = false;

  // Declares N, --position, --nimber and --misere.
  void declare(CommandLine& command, bool with_nimber = true);
  bool given() const { return spots_or_position || position; }
  // Throws Failure with kBadInput. Call it before anything is opened.
  Target read(const CommonOptions& common) const;
  // Also takes several starts, as in 1..12,17.
  std::vector<Target> read_all(const CommonOptions& common) const;
  // With --list, in place of a position.
  QuestionList read_list(const std::string& file, const CommonOptions& common) const;
};

// The position, and what is known of it.
Json outcome_json(const Target& target, const Answer& answer);
// The keys that `solve` and `campaign` share.
Json answer_json(const Target& target, const Answer& answer, std::uint64_t facts);

}  // namespace sprouts
