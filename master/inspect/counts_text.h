// The counts of a store, in words.
#pragma once

#include "master/store/store.h"

namespace sprouts {

// ", 12 WHAT", or nothing for none.
std::string if_any(std::uint64_t count, const char* what);
std::string tally_text(const HintTally& tally);
std::string counts_text(const StoreCounts& counts);

}  // namespace sprouts
