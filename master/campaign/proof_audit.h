// `campaign --check`: writes a result's certificate, and has the separate checker judge it.
#pragma once

#include "master/campaign/result_record.h"

namespace sprouts {

enum class Audit : std::uint8_t { kAccepted, kRefused, kStopped };

struct AuditOptions {
  std::filesystem::path folder;  // For the certificates.
  // The checker's. A zero leaves the choice open.
  int threads = 0;
  std::uint64_t memory_bytes = 0;
  bool quiet = false;
  Log log;
  std::function<void()> before_check;  // The checker writes to our standard error.
  int format = 0;       // 0 is format 2, but for a result that has a certificate of format 1.
  bool proved = false;  // Whether sprouts-proved must accept them too.
  bool force = false;   // Whether a certificate may replace any file.
  // Whether a result keeps a whole certificate that lies elsewhere, such as one of `certify`.
  bool keeps_others = false;
  Recorder recorder = {};
};

// A file or folder that is removed however its use ends.
class Scratch {
 public:
  explicit Scratch(std::filesystem::path path) : path_(std::move(path)) { remove(); }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { remove(); }

  const std::filesystem::path& path() const { return path_; }

 private:
  void remove() const {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  std::filesystem::path path_;
};

class ProofAuditor {
 public:
  // Finds the checkers beside this program, or throws Failure.
  explicit ProofAuditor(AuditOptions options);

  // For a check before long work: throws Failure if a file in the folder must be kept.
  void require_places(const Series& series, std::span<const int> starts,
                      std::span<const LedgerEntry> ledger) const;
  // Fills in the entry's proof and saves it after each step. Steps that the entry shows to be done
  // for this very file are not repeated.
  Audit audit(Session& session, const Series& series, LedgerEntry& entry) const;
  // Removes what a stopped campaign would have gone on with.
  void finish(Session& session) const;

 private:
  int format_of(const LedgerEntry& entry) const;
  std::filesystem::path place_of(const Series& series, const LedgerEntry& entry) const;
  Audit certify_and_check(Session& session, const Series& series, LedgerEntry& entry) const;
  bool certify(Session& session, const Series& series, const std::filesystem::path& file,
               LedgerEntry& entry) const;
  Audit check(Session& session, const Series& series, LedgerEntry& entry) const;
  Audit prove(Session& session, const Series& series, const LedgerEntry& entry) const;
  std::uint64_t checker_bytes(const Session& session) const;
  int checker_threads() const;

  AuditOptions options_;
  std::vector<std::string> checker_;  // The command, without the file.
  std::string proved_checker_;
  // Of the segments that this run has verified. None that it finds on the disk is trusted.
  mutable std::optional<Scratch> receipts_;
};

}  // namespace sprouts
