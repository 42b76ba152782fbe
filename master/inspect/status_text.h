// A store, its counts and its run, in words.
#pragma once

#include "master/certify/draft_status.h"
#include "master/store/store_status.h"

namespace sprouts {

// The seconds since a Unix time.
double age_of(double time);
// ", 12 WHAT", or nothing for none.
std::string if_any(std::uint64_t count, const char* what);
std::string tally_text(const HintTally& tally);
std::string counts_text(const StoreCounts& counts);
// "2 legs, 12 min, 0.4 core-hours ...".
std::string totals_text(const RunTotals& totals);
std::string status_text(const StoreStatus& status, const std::vector<DraftStatus>& drafts,
                        const std::string& db);

}  // namespace sprouts
