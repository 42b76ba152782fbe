// The starting positions of one game, and what others have said of them. These values are compared
// with our results; no search ever reads them.
#pragma once

#include <optional>
#include <string>

#include "common/game/games.h"

namespace sprouts {

struct Series {
  int genus = 0;
  bool misere = false;

  Play play() const { return misere ? Play::kMisere : Play::kNormal; }
  Position start(int spots) const { return starting_position(spots, genus); }
  std::string label(int spots) const { return label_of(start(spots), play()); }
  // As sprouts-check prints it.
  std::string claim(int spots, bool wins) const { return label(spots) + (wins ? " win" : " loss"); }
  // Whether a position is of this play, and on this surface.
  bool covers(const Position& position, Play asked) const;

  // Each says whether the first player wins, where there is a conjecture or a publication.
  std::optional<bool> conjectured(int spots) const;
  std::optional<bool> published(int spots) const;
  // "AGAINST THE ...", or nothing for a result that was expected.
  std::string objection(int spots, bool wins) const;
  // The least n without a published outcome.
  int first_open() const;

  std::string title() const;  // "normal play on the plane"
  std::string conjecture_text() const;
  std::string certificate_name(int spots, int format = 1) const;
};

// "win" or "loss", where there is an outcome.
inline std::string outcome_word(std::optional<bool> wins, const char* otherwise = "") {
  if (!wins) return otherwise;
  return *wins ? "win" : "loss";
}

// Off the plane, the surface is that of the first region that has handles or crosscaps.
Series series_of(const Position& position, Play play);

}  // namespace sprouts
