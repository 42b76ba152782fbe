// Solves the starts of one series on one store, and keeps their ledger.
#pragma once

#include "master/campaign/estimator.h"
#include "master/campaign/proof_audit.h"
#include "master/store/ledger.h"

namespace sprouts {

struct CampaignRow {
  Answer answer;
  LedgerEntry entry;
  Audit audit = Audit::kStopped;  // Without an auditor, a solved start counts as accepted.
};

class Campaign {
 public:
  // The session has a store. The auditor may be null. `outlines` says whether the session follows
  // the shipped ones.
  Campaign(Session& session, Series series, const ProofAuditor* auditor, Recorder recorder, Log log,
           bool outlines = true)
      : session_(session),
        series_(series),
        auditor_(auditor),
        recorder_(std::move(recorder)),
        log_(std::move(log)),
        outlines_(outlines) {}

  // Go upwards, because each proof rests on the lands of the smaller ones.
  CampaignRow settle(int spots);
  // All that spots + 1 is likely to cost, if `spots` ends the ledger's latest twelve n in a row.
  std::optional<double> next_core_hours(int spots) const;
  std::vector<LedgerEntry> ledger() const;
  std::vector<CostEstimate> outlook() const { return estimator().outlook(); }

 private:
  Estimator estimator() const { return {series_, *session_.store(), outlines_}; }

  Session& session_;
  Series series_;
  const ProofAuditor* auditor_;
  Recorder recorder_;
  Log log_;
  bool outlines_;
};

}  // namespace sprouts
