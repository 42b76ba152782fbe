// Users' lists of positions (docs/notation.md), and the parts that `split` writes.
#pragma once

#include "common/io/cells.h"
#include "master/session/session.h"

namespace sprouts {

// Begins the comment by which a part names its target.
inline constexpr std::string_view kPartMark = "# part of ";

// The position in a line that has no comment, as it is written there. Nothing for an empty row. A
// line that has no position for this play throws Failure.
std::optional<std::string> listed_position(Cell line, Play play);

// The whole file, so that one bad line refuses all of it.
QuestionList read_question_list(const std::string& path, const Question& asked);

}  // namespace sprouts
