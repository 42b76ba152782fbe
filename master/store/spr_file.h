// The .spr files of GLOP and SPOTS: a header, then a position and its nimber a line, or under other
// headers a losing position a line.
#pragma once

#include "common/game/games.h"
#include "common/io/replacement.h"
#include "common/io/spool.h"
#include "master/store/store.h"

namespace sprouts {

using RecordProgress = std::function<void(std::uint64_t records)>;

// A file that has been read to its end and found well formed.
struct SprContent {
  std::uint64_t values = 0;
  // Values that give no hint, because the position is a sum of lands or the nimber is too large.
  std::uint64_t unusable = 0;
  // Values that could be judged without a search.
  std::uint64_t confirmed = 0;
  std::uint64_t refuted = 0;
  Spool hints;
};

// Throws Failure with the line and column for a malformed file.
SprContent read_spr(const std::string& path, Games& games,
                    const std::function<void(const std::string&)>& warn,
                    const RecordProgress& progress);
HintTally import_hints(SprContent& content, Store& store, const RecordProgress& progress);

struct SprSelection {
  Play play = Play::kNormal;
  bool hints = false;
  bool surfaces = false;  // The peers would skip the `@`, and take the value for the plane's.
  bool glop = false;      // With surfaces: leave out `@0`, as GLOP does.
};

struct SprCounts {
  std::uint64_t facts = 0;
  std::uint64_t hints = 0;
};

SprCounts write_spr(const Store& store, Games& games, const SprSelection& selection,
                    const std::function<void(std::string_view)>& write,
                    const RecordProgress& progress);

// For write_spr's file. An earlier export of this store has no position that the store now lacks.
// The arguments must outlive it.
Replacement spr_replacement(const Store& store, Games& games, SprSelection selection,
                            RecordProgress progress);

}  // namespace sprouts
