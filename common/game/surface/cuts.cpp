#include "common/game/surface/cuts.h"

namespace sprouts::surface {

void list_cuts(int genus, std::vector<Cut>& cuts) {
  using enum Cut::Kind;
  cuts.clear();
  if (genus >= 0) {
    for (int share = 0; share <= genus; ++share)
      cuts.push_back({kSeparating, share, genus - share});
    if (genus > 0) cuts.push_back({kHandle, genus - 1});
    return;
  }
  for (int share = genus; share <= 0; ++share) cuts.push_back({kSeparating, share, genus - share});
  // Beside a crosscap, a handle is worth two more.
  for (int handles = 1; genus + 2 * handles < 0; ++handles) {
    cuts.push_back({kSeparating, handles, genus + 2 * handles});
    cuts.push_back({kSeparating, genus + 2 * handles, handles});
  }
  if (genus < -1) cuts.push_back({kCrosscap, genus + 1});
  if (genus < -2) cuts.push_back({kHandle, genus + 2});
  // One curve can take every crosscap away, and leave only handles.
  cuts.push_back(genus % 2 == 0 ? Cut{kTwistedHandle, -genus / 2 - 1} : Cut{kCrosscap, -genus / 2});
}

}  // namespace sprouts::surface
