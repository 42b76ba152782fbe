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

bool ReplyGuesser::try_moves(const Part& part, std::size_t first_move, Residue whole,
                             std::vector<int>& hints) {
  constexpr std::size_t kMostResults = 10'000;
  Land& land = *part.land;
  const Residue others = whole - land.residue;
  const std::size_t region_hint = hints.size();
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
  if (found) hints[region_hint] += part.first_region;
  return found;
}

bool ReplyGuesser::guess(std::string_view position, std::vector<int>& hints) {
  Residue whole;
  parts_.clear();
  for (int regions = 0; !position.empty();) {
    Land& land = land_of(take_until(position, "+"));
    parts_.push_back({&land, regions});
    regions += land.regions;
    whole = whole + land.residue;
  }
  // The results that are known cost almost nothing, so those of all lands go first.
  for (const Part& part : parts_) {
    const std::vector<Residue>& results = part.land->results;
    const Residue others = whole - part.land->residue;
    const auto loss = std::ranges::find_if(
        results, [&](Residue result) { return citations_.may_lose(others + result); });
    if (loss != results.end()) return try_moves(part, loss - results.begin(), whole, hints);
  }
  return std::ranges::any_of(parts_, [&](const Part& part) {
    return !part.land->has_all_results && try_moves(part, part.land->results.size(), whole, hints);
  });
}

}  // namespace sprouts::checker
