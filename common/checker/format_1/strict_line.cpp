#include "common/checker/format_1/strict_line.h"

#include "common/checker/kernel/line.h"

namespace sprouts::checker {
namespace {

// What a character ends, in the newer or the older notation.
enum Part : std::uint8_t { kNothing, kBoundary, kRegion, kLand, kWhole };

Part ended_by(char c) {
  if (c == '!') return kWhole;
  if (c == '+' || c == ']') return kLand;
  if (c == '|' || c == '}') return kRegion;
  return c == '.' ? kBoundary : kNothing;
}

// Without dead spots, and with one separator between two parts.
void add_position(std::string_view text, std::string& strict) {
  expect(!text.empty(), "expected a position");
  const std::size_t start = strict.size();
  Part ended = kLand;
  Part pending = kNothing;
  bool in_number = false;
  for (const char c : text) {
    const Part part = ended_by(c);
    expect(part == kNothing ? ended != kWhole : part > ended, "a separator has nothing to end");
    ended = part;
    pending = std::max(pending, part);
    in_number = c == '*' || c == '(' || (in_number && c >= '0' && c <= '9');
    if (part != kNothing || (c == '3' && !in_number)) continue;
    if (pending != kNothing && strict.size() > start) strict += " .|+"[pending];
    pending = kNothing;
    strict += c == 'n' ? 'Z' : c;
  }
  if (strict.size() == start) strict += '!';
}

// The kernel knows only the first thirteen capitals as connectors.
void rename_connectors(std::string& lemma) {
  const auto is_capital = [](char c) { return c >= 'A' && c < 'Z'; };
  std::string order;
  const auto put = [&](char c) { order.append(order.find(c) == std::string::npos ? 1 : 0, c); };
  for (std::string_view sides = lemma; !sides.empty();) {
    for (std::string_view side = take_until(sides, " "); !side.empty();) {
      const std::string_view land = take_until(side, "+");
      for (const char c : land) {
        if (is_capital(c) && std::ranges::count(land, c) == 1) put(c);
      }
    }
  }
  if (std::ranges::all_of(order, [](char c) { return c <= 'M'; })) return;
  for (char c = 'A'; is_capital(c); ++c) put(c);
  for (char& c : lemma) c = is_capital(c) ? static_cast<char>('A' + order.find(c)) : c;
}

}  // namespace

void make_strict(std::string_view line, bool misere, std::string& strict) {
  expect(line.find(';') == std::string_view::npos, "a \";\" is not part of format 1");
  const bool is_lemma = take_prefix(line, "lemma ");
  strict = is_lemma ? "lemma " : take_prefix(line, "claim ") ? "claim " : "";
  add_position(take_until(line, " "), strict);
  expect(!line.empty(), "expected a value after the position");
  if (is_lemma) {
    expect(!misere || strict != "lemma 1+1", "in format 1, pairs of `1` cancel without a lemma");
    expect(take_prefix(line, "= "), "expected \" = \"");
    add_position(take_until(line, " "), strict += " = ");
    rename_connectors(strict);
  } else if (!misere && line.starts_with('!')) {
    strict.append(" ").append(take_until(line, " ")).append(" ;");
    expect(!line.empty(), "expected a move");
  }
  if (!line.empty()) strict.append(" ").append(line);
}

}  // namespace sprouts::checker
