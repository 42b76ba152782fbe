#include "common/proof/certificate_line.h"

#include <charconv>

namespace sprouts {

std::optional<Need> proved_by(std::string_view line) {
  const std::size_t space = line.find(' ');
  if (space == line.npos) return std::nullopt;
  const std::string_view first = line.substr(0, space);
  if (first == "lemma") return Need{line.substr(0, line.find(" ; "))};
  if (first == "given" || first == "claim") return std::nullopt;
  std::string_view value = line.substr(space + 1);
  if (value.starts_with('L')) return Need{first};
  if (value.starts_with('W')) return Need{first, {}, Knowledge::other_than(0)};
  const bool exact = !value.starts_with('!');
  value.remove_prefix(exact ? 0 : 1);
  Nimber nimber = kNimberLimit;
  std::from_chars(value.data(), value.data() + value.size(), nimber);
  if (nimber >= kNimberLimit) return std::nullopt;
  return Need{first, {}, exact ? Knowledge::exactly(nimber) : Knowledge::other_than(nimber)};
}

int weight_of(std::string_view text) {
  if (text.starts_with("lemma ")) return 0;
  int weight = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '*' || c == '(') {
      int count = 0;
      at = std::from_chars(&text[at] + 1, text.data() + text.size(), count).ptr - text.data() - 1;
      if (c == '*') weight += 6 * (count - 1);
    } else if (c == '1' && (at == 0 || text[at - 1] == '+') &&
               (at + 1 == text.size() || text[at + 1] == '+')) {
      ++weight;
    } else if (c >= '0' && c <= '2') {
      weight += 6 - 2 * (c - '0');
    } else if (c >= 'A' && c <= 'z') {
      ++weight;
    }
  }
  return weight;
}

}  // namespace sprouts
