// What a curve from a boundary back to the same boundary can do to its region. It always cuts that
// boundary into two arcs. A genus counts handles if positive and crosscaps if negative.
#pragma once

#include <cstdint>
#include <vector>

namespace sprouts::surface {

struct Cut {
  enum class Kind : std::uint8_t {
    kSeparating,     // Two regions, one for each arc, share out the genus and other boundaries.
    kHandle,         // One region has both arcs as boundaries.
    kTwistedHandle,  // The same with one arc reversed, which leaves the region orientable.
    kCrosscap,       // One region has both arcs on one boundary, one of them reversed.
  };

  Kind kind;
  int genus;             // Of the region of the first arc.
  int second_genus = 0;  // Of the other region, if there is one.
};

void list_cuts(int genus, std::vector<Cut>& cuts);

}  // namespace sprouts::surface
