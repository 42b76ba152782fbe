// Checks a certificate of format 2. A shard verifies every Nth segment, and holds the links of
// every Nth subject. For those it reads all segments, but only as far as the subject of each line.
#pragma once

#include "common/checker/settings.h"

namespace sprouts::checker {

Summary check_segments(const Settings& settings);

}  // namespace sprouts::checker
