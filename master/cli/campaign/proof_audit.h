// `campaign --check`: writes a result's certificate, and has the separate checker judge it.
#pragma once

#include "master/cli/target.h"
#include "master/store/ledger.h"

namespace sprouts {

enum class Audit : std::uint8_t { kAccepted, kRefused, kStopped };

class ProofAuditor {
 public:
  // Finds sprouts-check beside this program, or throws Failure.
  explicit ProofAuditor(const RunOptions& options);

  // Fills in the entry's proof and saves it after each step. Steps that the entry shows to be done
  // for this very file are not repeated.
  Audit audit(Session& session, const Target& target, const std::filesystem::path& file,
              LedgerEntry& entry) const;

 private:
  Audit check(Session& session, const Target& target, LedgerEntry& entry) const;

  RunOptions options_;
  std::vector<std::string> checker_;  // The command, without the file.
};

}  // namespace sprouts
