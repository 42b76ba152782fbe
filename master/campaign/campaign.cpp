#include "master/campaign/campaign.h"

#include <fmt/format.h>

#include <algorithm>

namespace sprouts {

CampaignRow Campaign::settle(int spots) {
  CampaignRow row;
  row.answer = session_.solve({to_text(series_.start(spots)), series_.play()});
  row.entry = record_result(session_, series_, spots, row.answer, recorder_);
  if (!row.answer.complete) return row;
  // Said before the check, which may take hours or be cut off.
  if (const std::string objection = series_.objection(spots, row.entry.wins); !objection.empty()) {
    log_.warning(
        fmt::format("*** n={} is a {}, {}. Keep the store, and have the certificate checked. ***",
                    spots, outcome_name(row.answer.outcome), objection));
  }
  row.audit =
      auditor_ != nullptr ? auditor_->audit(session_, series_, row.entry) : Audit::kAccepted;
  return row;
}

std::optional<double> Campaign::next_core_hours(int spots) const {
  constexpr std::size_t kInARow = 12;
  std::vector<LedgerEntry> entries = ledger();
  while (entries.size() >= kInARow &&
         entries.back().spots - entries[entries.size() - kInARow].spots != kInARow - 1)
    entries.pop_back();
  if (entries.size() < kInARow || entries.back().spots != spots || spots == kMaxSpots)
    return std::nullopt;
  const CostEstimate next = estimator().estimate(spots + 1);
  if (!next.outlay) return std::nullopt;
  if (next.outlay->core_hours.high == 0) return next.spent_core_hours;
  // Costs have a long tail, so a search that is still open is taken to be half done at most.
  return next.spent_core_hours + std::max(next.spent_core_hours, next.outlay->core_hours.middle);
}

std::vector<LedgerEntry> Campaign::ledger() const {
  return read_ledger(*session_.store(), series_.genus, series_.misere);
}

}  // namespace sprouts
