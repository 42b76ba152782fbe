// What one line of a certificate says, in either format.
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

// Takes all before the first separator off the front, and the separator too.
inline std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view first = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), first.size() + 1));
  return first;
}

}  // namespace sprouts
