#include "master/inspect/counts_text.h"

#include "common/base/quantities.h"

namespace sprouts {

std::string if_any(std::uint64_t count, const char* what) {
  return count == 0 ? "" : ", " + count_text(count) + " " + what;
}

std::string tally_text(const HintTally& tally) {
  return count_text(tally.added, "new hint") + if_any(tally.repeated, "repeated") +
         if_any(tally.disputed, "in place of a different hint") +
         if_any(tally.confirmed, "already proved") + if_any(tally.refuted, "FALSE");
}

std::string counts_text(const StoreCounts& counts) {
  return count_text(counts.facts, "fact") + if_any(counts.partial_facts, "partial") +
         (counts.hints == 0 ? "" : ", " + count_text(counts.hints, "hint"));
}

}  // namespace sprouts
