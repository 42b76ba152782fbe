// Reads a line of a certificate, of either format, as far as its writer and `db import` must.
#pragma once

#include <optional>
#include <string_view>

#include "common/protocol/need.h"

namespace sprouts {

// The fact or lemma that the line proves, without a key. Nothing for any other line, and for a
// nimber that cannot be stored.
std::optional<Need> proved_by(std::string_view line);

// Twice the lives of a simplified position, but 1 for a land `1`; and 0 for a lemma. A line cites
// only lines of less weight.
int weight_of(std::string_view text);

// Takes a line off the front, without its newline.
inline std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return line;
}

}  // namespace sprouts
