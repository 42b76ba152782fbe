// The campaign's ledger: one entry for each starting position that a campaign has solved, or that
// was certified or imported.
#pragma once

#include "master/store/store.h"

namespace sprouts {

inline constexpr std::string_view kLedgerPrefix = "ledger/";

// A result's certificate, and what the checkers have said of it.
struct LedgerProof {
  // Set once sprouts-check has accepted a certificate.
  bool checked = false;
  std::uint64_t proof_nimbers = 0;
  std::uint64_t proof_lines = 0;
  std::uint64_t certificate_bytes = 0;
  std::string certificate;
  std::string certificate_sha256;
  std::string text_sha256;  // What sprouts-check prints. It differs for a compressed file.
  std::string certify_command;
  double certify_seconds = 0;
  double check_seconds = 0;
  // Held. Zero where unknown: in entries of version 1.0.0, and for a draft of several legs.
  double certify_core_seconds = 0;
  double check_core_seconds = 0;
  std::string proved_sha256;    // Of the last certificate that sprouts-proved accepted.
  std::string unproved_sha256;  // Of the last one that it refused.

  bool proved() const {
    return checked && !proved_sha256.empty() && proved_sha256 == certificate_sha256;
  }
  // The checker that has refused the latest certificate, or nothing.
  std::string refused_by() const {
    // Only a refusal leaves a certificate without its checksum.
    if (certificate_sha256.empty()) return certificate.empty() ? "" : "sprouts-check";
    return unproved_sha256 == certificate_sha256 && !proved() ? "sprouts-proved" : "";
  }
  bool refused() const { return !refused_by().empty(); }
  bool accepted() const { return checked && !refused(); }
};

struct LedgerEntry : LedgerProof {
  int spots = 0;
  int genus = 0;
  bool misere = false;
  bool wins = false;

  // What it cost on top of the facts that the store had by then, over all legs.
  double seconds = 0;
  double core_seconds = 0;  // Held.
  double cpu_seconds = 0;   // Used. Zero in entries of version 1.0.0.
  int model_start = 0;      // The largest start that the model had learned from before.
  bool outlined = false;    // Whether the search followed an outline.
  bool imported = false;    // If so, it was not solved here, and has no cost.
  std::uint64_t expansions = 0;
  std::uint64_t store_facts = 0;  // When it was solved.

  std::string command;  // The one that solved it.
  std::string version;
  std::string commit;        // As --version prints it.
  std::string model_sha256;  // Empty in entries of version 1.0.0.
  double finished_at = 0;    // Unix time.
};

// Whether the entry's certificate lies whole at that path. False once `stop` says so.
bool holds_certificate(const std::filesystem::path& file, const LedgerEntry& entry,
                       const std::function<bool()>& stop);

void put_ledger_entry(Store& store, const LedgerEntry& entry);
// A certificate that has moved with the store is named where it is now. One that sprouts-check has
// left its verdict beside counts as checked.
LedgerEntry read_ledger_entry(const Store& store, const std::string& text);
// The entries of one game, by spots.
std::vector<LedgerEntry> read_ledger(const Store& store, int genus, bool misere);

// The stored names, for record_text.h.
void fields(LedgerEntry& entry, const auto& field) {
  field("spots", entry.spots);
  field("genus", entry.genus);
  field("misere", entry.misere);
  field("wins", entry.wins);
  field("seconds", entry.seconds);
  field("core_seconds", entry.core_seconds);
  field("cpu_seconds", entry.cpu_seconds);
  field("model_start", entry.model_start);
  field("expansions", entry.expansions);
  field("store_facts", entry.store_facts);
  field("checked", entry.checked);
  field("proof_nimbers", entry.proof_nimbers);
  field("proof_lines", entry.proof_lines);
  field("certificate_bytes", entry.certificate_bytes);
  field("certificate", entry.certificate);
  field("certificate_sha256", entry.certificate_sha256);
  field("certify_seconds", entry.certify_seconds);
  field("check_seconds", entry.check_seconds);
  field("certify_core_seconds", entry.certify_core_seconds);
  field("check_core_seconds", entry.check_core_seconds);
  field("proved_sha256", entry.proved_sha256);
  field("unproved_sha256", entry.unproved_sha256);
  field("command", entry.command);
  field("version", entry.version);
  field("model_sha256", entry.model_sha256);
  field("outlined", entry.outlined);
  field("imported", entry.imported);
  field("text_sha256", entry.text_sha256);
  field("certify_command", entry.certify_command);
  field("commit", entry.commit);
  field("finished_at", entry.finished_at);
}

}  // namespace sprouts
