#include "common/checker/hint_finder/reply_guesser.h"

#include "common/checker/hint_finder/spelling.h"

namespace sprouts::checker {

Residue ReplyGuesser::residue_of(const Position& position) {
  simplifier_.simplify(position, simple_);
  return citations_.residue_of(simple_);
}

ReplyGuesser::Land& ReplyGuesser::land_of(std::string_view text) {
  const auto [entry, is_new] = lands_.try_emplace(std::hash<std::string_view>()(text));
  if (is_new) {
    read_position(text, false, written_);
    entry->second = {std::string(text), written_.regions(), residue_of(written_), {}};
    bytes_ += 2 * sizeof(Land) + text.size();
  }
  return entry->second;
}

bool ReplyGuesser::try_moves(Land& land, std::size_t first_move, Residue others,
                             std::vector<int>& hints) {
  constexpr std::size_t kMostResults = 10'000;
  read_position(land.text, false, written_);
  std::size_t next = 0;
  bool found = false;
  land.has_all_results |= for_each_move(written_, [&](const Move& move) {
    const std::size_t index = next++;
    if (index < first_move) return true;
    if (index == land.results.size()) {
      play(written_, move, child_);
      land.results.push_back(residue_of(child_));
      bytes_ += 2 * sizeof(Residue);
    }
    found = citations_.may_lose(others + land.results[index]);
    if (found) add_move_hints(written_, move, hints);
    return !found && index < kMostResults;
  });
  return found;
}

bool ReplyGuesser::guess(std::string_view position, std::vector<int>& hints) {
  Residue whole;
  parts_.clear();
  while (!position.empty()) {
    parts_.push_back(&land_of(take_until(position, "+")));
    whole = whole + parts_.back()->residue;
  }
  // The results that are known cost almost nothing, so those of all lands go first.
  for (const bool known : {true, false}) {
    int regions = 0;
    for (Land* land : parts_) {
      const Residue others = whole - land->residue;
      const auto loses = [&](Residue result) { return citations_.may_lose(others + result); };
      const auto end = land->results.end();
      const auto first = known ? std::find_if(land->results.begin(), end, loses) : end;
      const std::size_t region_hint = hints.size();
      if ((known ? first != end : !land->has_all_results) &&
          try_moves(*land, first - land->results.begin(), others, hints)) {
        hints[region_hint] += regions;
        return true;
      }
      regions += land->regions;
    }
  }
  return false;
}

}  // namespace sprouts::checker
