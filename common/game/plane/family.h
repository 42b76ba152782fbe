// Three more untouched spots in a region nearly always flip the last bit of a land's nimber and
// change nothing else. Lands that differ only so are a family. This is a guide, never a fact.
#pragma once

#include <optional>

#include "common/game/key.h"

namespace sprouts::plane {

struct Family {
  Fingerprint fingerprint;
  Nimber flip = 0;  // Between this land's likely nimber and that of the family's least member.
};

// Nothing for a land of another variant, or without untouched spots.
std::optional<Family> family_of(KeyView land);

}  // namespace sprouts::plane
