#include "master/campaign/result_record.h"

#include <algorithm>

#include "common/base/clock.h"
#include "common/io/sha256.h"
#include "common/proof/certificate_reader.h"

namespace sprouts {
namespace {

bool never() { return false; }

std::optional<LedgerEntry> entry_of(const Store& store, const Series& series, int spots,
                                    Outcome outcome) {
  const std::vector<LedgerEntry> ledger = read_ledger(store, series.genus, series.misere);
  const auto known = std::ranges::find(ledger, spots, &LedgerEntry::spots);
  if (known == ledger.end() || outcome == Outcome::kUnknown) return std::nullopt;
  if (known->wins == (outcome == Outcome::kWin)) return *known;
  throw Failure(ExitCode::kInternal,
                "the store's ledger and its facts contradict each other on " + series.label(spots));
}

LedgerEntry new_entry(const Store& store, const Series& series, int spots, const Answer& answer,
                      const Recorder& recorder) {
  const RunStatus run = run_of(store, series.label(spots)).value_or(RunStatus());
  LedgerEntry entry = entry_of_run(series, spots, answer.outcome, run);
  entry.seconds = std::max(entry.seconds, answer.cost.seconds);
  entry.core_seconds = std::max(entry.core_seconds, answer.cost.core_seconds);
  entry.cpu_seconds = std::max(entry.cpu_seconds, answer.cost.cpu_seconds);
  entry.outlined = entry.outlined || answer.outlined;
  entry.expansions = std::max(entry.expansions, answer.cost.expansions);
  entry.store_facts = store.counts().facts;
  entry.command = recorder.command;
  entry.version = SPROUTS_VERSION;
  entry.commit = recorder.release;
  entry.finished_at = unix_time();
  return entry;
}

}  // namespace

LedgerEntry entry_of_run(const Series& series, int spots, Outcome outcome, const RunStatus& run) {
  LedgerEntry entry;
  entry.spots = spots;
  entry.genus = series.genus;
  entry.misere = series.misere;
  entry.wins = outcome == Outcome::kWin;
  entry.seconds = run.totals.seconds;
  entry.core_seconds = run.totals.core_seconds;
  entry.cpu_seconds = run.totals.cpu_seconds;
  entry.model_start = run.model_start;
  entry.outlined = run.outlined;
  entry.expansions = run.totals.expansions;
  return entry;
}

LedgerEntry record_result(Session& session, const Series& series, int spots, const Answer& answer,
                          const Recorder& recorder) {
  Store& store = *session.store();
  // An entry keeps the cost of the first solution, not that of looking it up again.
  if (const auto known = entry_of(store, series, spots, answer.outcome)) return *known;
  LedgerEntry entry = new_entry(store, series, spots, answer, recorder);
  entry.model_sha256 = session.model_sha256();
  if (answer.complete) put_ledger_entry(store, entry);
  return entry;
}

void note_certificate(LedgerProof& proof, const std::filesystem::path& file,
                      const std::string& sha256, const Certificate& summary,
                      const Recorder& recorder) {
  proof.checked = proof.checked && proof.certificate_sha256 == sha256;
  proof.certificate = std::filesystem::absolute(file).lexically_normal();
  proof.certificate_sha256 = sha256;
  proof.text_sha256 = summary.sha256;
  proof.proof_nimbers = summary.nimbers;
  proof.proof_lines = summary.lines;
  proof.certificate_bytes = summary.bytes;
  proof.certify_command = recorder.command;
  proof.certify_seconds = summary.writing.seconds;
  proof.certify_core_seconds = summary.resumed_lines == 0 ? summary.writing.core_seconds : 0;
}

void record_certified(Session& session, const Series& series, int spots,
                      const std::filesystem::path& file, const Certificate& summary,
                      const Recorder& recorder) {
  Answer solved = summary.answer;
  solved.cost = {};  // The run log has that of the search alone.
  LedgerEntry entry = record_result(session, series, spots, solved, recorder);
  if (entry.accepted() && holds_certificate(entry.certificate, entry, never)) return;
  note_certificate(entry, file, sha256_of_file(file, never).value(), summary, recorder);
  put_ledger_entry(*session.store(), entry);
}

void record_imported(Store& store, const std::filesystem::path& file, const Certificate& summary,
                     const Recorder& recorder) {
  const ClaimText claim("claim " + summary.claim);
  const Series series{0, claim.play == Play::kMisere};
  Answer answer;
  answer.outcome = claim.nimber == 0 ? Outcome::kLoss : Outcome::kWin;
  int spots = 1;
  while (spots <= kMaxSpots && series.claim(spots, claim.nimber != 0) != summary.claim) ++spots;
  if (spots > kMaxSpots) return;
  const std::optional<LedgerEntry> known = entry_of(store, series, spots, answer.outcome);
  if (known && known->accepted() && holds_certificate(known->certificate, *known, never)) return;
  LedgerEntry entry = known.value_or(new_entry(store, series, spots, answer, recorder));
  if (!known) entry.imported = true;
  const std::string sha256 = sha256_of_file(file, never).value();
  // The ledger knows more of a proof that was written here.
  if (sha256 != entry.certificate_sha256) note_certificate(entry, file, sha256, summary, recorder);
  entry.certificate = std::filesystem::absolute(file).lexically_normal();
  entry.checked = true;
  put_ledger_entry(store, entry);
}

std::optional<std::string> checked_claim(const Store& store, const std::string& sha256) {
  for (const Series series : {Series{0, false}, Series{0, true}}) {
    for (const LedgerEntry& entry : read_ledger(store, series.genus, series.misere)) {
      if (entry.accepted() && entry.certificate_sha256 == sha256)
        return series.claim(entry.spots, entry.wins);
    }
  }
  return std::nullopt;
}

}  // namespace sprouts
