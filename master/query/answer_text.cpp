#include "master/query/answer_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/base/quantities.h"
#include "common/game/notation.h"
#include "common/game/surface/surface_name.h"
#include "common/paper/game_record.h"

namespace sprouts {

Answer answer_of(std::optional<int> value, Play play, const std::string& reason) {
  Answer answer;
  answer.complete = value.has_value();
  if (value) answer.outcome = *value == 0 ? Outcome::kLoss : Outcome::kWin;
  if (!value) answer.reason = reason;
  if (play == Play::kNormal) answer.nimber = value;
  return answer;
}

std::string start_text(int spots, int genus) {
  return count_text(spots, "spot") + (genus == 0 ? "" : " (" + surface_name(genus) + ")");
}

std::string answer_text(const Position& position, std::optional<int> spots, Play play,
                        const Answer& answer) {
  const int genus = position.regions.empty() ? 0 : position.regions[0].genus;
  std::string text = spots ? start_text(*spots, genus) : to_text(position);
  text += play == Play::kMisere ? ", misere play: " : ": ";
  if (answer.outcome == Outcome::kUnknown) {
    text += "unknown so far";
  } else {
    text += spots ? "the first player " : "the player to move ";
    text += answer.outcome == Outcome::kWin ? "wins" : "loses";
  }
  if (answer.nimber && play == Play::kNormal) text += "\nnimber: " + std::to_string(*answer.nimber);
  if (answer.winning_move) text += "\nwinning move: " + *answer.winning_move;
  if (const auto move = paper::opening_text(position, answer.winning_move))
    text += "\nas players write it: " + *move;
  return text;
}

std::string answer_line(const Position& position, const Answer& answer) {
  return to_text(position) + '\t' + outcome_name(answer.outcome) +
         (answer.nimber ? '\t' + std::to_string(*answer.nimber) : "");
}

std::string knowledge_line(const Position& position, const Answer& answer) {
  // A win says "not 0" by itself.
  if (answer.not_nimbers.empty() || answer.not_nimbers == std::vector{0})
    return answer_line(position, answer);
  return fmt::format("{}\tnot {}", answer_line(position, answer),
                     fmt::join(answer.not_nimbers, " "));
}

}  // namespace sprouts
