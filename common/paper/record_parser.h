// The text of a record, taken apart. What its moves mean is for record_reader.h.
#pragma once

#include "common/paper/game_record.h"

namespace sprouts::paper {

// Whether the text begins with a start, such as `14+`, or with what may stand before one.
bool begins_like_record(std::string_view text);

struct ParsedRecord {
  GameRecord game;            // Of its boards it has only the first.
  bool has_comments = false;  // With `#`, which are not kept.
};

// A fault throws Failure with kBadInput.
ParsedRecord parse_record(std::string_view text);

}  // namespace sprouts::paper
