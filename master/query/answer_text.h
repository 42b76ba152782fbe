// Answers in words.
#pragma once

#include "common/game/position.h"
#include "master/session/session.h"

namespace sprouts {

// For one of Session::values. `reason` is why it may be absent.
Answer answer_of(std::optional<int> value, Play play, const std::string& reason);

// "5 spots", or "5 spots (torus)".
std::string start_text(int spots, int genus);
// A few lines, such as "11 spots: the first player wins". `spots` are those of a start.
std::string answer_text(const Position& position, std::optional<int> spots, Play play,
                        const Answer& answer);
// For a list: the position, its outcome and any nimber, between tabs.
std::string answer_line(const Position& position, const Answer& answer);
// The same, with the values that an open nimber is known not to have.
std::string knowledge_line(const Position& position, const Answer& answer);

}  // namespace sprouts
