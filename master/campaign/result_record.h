// How a start's result, and then its proof, get into the ledger.
#pragma once

#include "master/campaign/series.h"
#include "master/session/session.h"
#include "master/store/ledger.h"
#include "master/store/run_log.h"

namespace sprouts {

// Who writes an entry.
struct Recorder {
  std::string command;  // As one would type it.
  std::string release;  // What --version prints.
};

// With the cost that the run log has for that start.
LedgerEntry entry_of_run(const Series& series, int spots, Outcome outcome, const RunStatus& run);

// The ledger's entry. If it has none, this is a new one with the cost of all legs, which is saved
// if the answer is complete.
LedgerEntry record_result(Session& session, const Series& series, int spots, const Answer& answer,
                          const Recorder& recorder);

// Makes that file, with that SHA-256, the certificate. It is not yet checked.
void note_certificate(LedgerProof& proof, const std::filesystem::path& file,
                      const std::string& sha256, const Certificate& summary,
                      const Recorder& recorder);

// For the proof that `certify` has written of a start. A checked one that is still whole stays.
void record_certified(Session& session, const Series& series, int spots,
                      const std::filesystem::path& file, const Certificate& summary,
                      const Recorder& recorder);
// Likewise for a certificate that sprouts-check has accepted. One of no start's outcome is ignored.
void record_imported(Store& store, const std::filesystem::path& file, const Certificate& summary,
                     const Recorder& recorder);
// The claim, if the ledger has accepted the file with that SHA-256.
std::optional<std::string> checked_claim(const Store& store, const std::string& sha256);

}  // namespace sprouts
