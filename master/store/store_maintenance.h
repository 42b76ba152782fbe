// Work on a whole store: check, backup, merge and repair. All of it streams.
#pragma once

#include "master/store/run_log.h"

namespace sprouts {

// Of the ledger entries that were checked in the store that they came from.
struct CertificateTally {
  std::uint64_t checked = 0;
  std::uint64_t unchecked = 0;  // Their certificates could not be had.
};

struct BackupSummary {
  StoreCounts counts;
  CertificateTally certificates;
};

struct MergeSummary {
  std::uint64_t facts_read = 0;
  std::uint64_t facts_learned = 0;
  HintTally hints;
  CertificateTally certificates;
  RunTotals booked;
};

struct RepairSummary {
  std::optional<StoreCounts> before;  // The latest counts that could be read.
  StoreCounts after;
  std::filesystem::path old_files;
};

class StoreMaintenance {
 public:
  // Told now and then how many records have been read. It may throw to stop the work.
  using Progress = std::function<void(std::uint64_t records)>;

  explicit StoreMaintenance(Progress progress = {}) : progress_(std::move(progress)) {}

  // Reads every checksum and record, and counts again. `check_land` throws Failure for a key that
  // is not a land. Returns the number of records, or throws DamagedStore.
  std::uint64_t check(const Store& store, const std::function<void(KeyView)>& check_land);
  // `check_content` throws Failure for a damaged checkpoint. Returns a line for each such file.
  static std::vector<std::string> damaged_checkpoints(
      const Store& store, const std::function<void(std::string_view)>& check_content);
  // Copies the store, also beside its writer. `to` must be missing, empty or an unfinished backup,
  // and does not open as a store until the copy is whole. With a least effort it is for another
  // site: it has no cheaper fact, and no hint, checkpoint or certificate.
  BackupSummary backup(const std::filesystem::path& from, const std::filesystem::path& to,
                       const StoreOptions& options, Effort least_effort = 0);
  // Throws Failure with exit code 70 if any fact of `source` contradicts one of `store`.
  void require_agreement(const Store& store, const Store& source);
  // Adds facts, hints and the ledger entries that `store` lacks, with their certificates, and
  // books the cost of the searches.
  MergeSummary merge(Store& store, const Store& source);
  // Builds the store anew from all that can be read, and keeps the old files. It can be repeated
  // if it is cut off.
  RepairSummary repair(const std::filesystem::path& folder, const StoreOptions& options);

 private:
  // For work on a store that has not been opened.
  static void require_store(const std::filesystem::path& folder);
  void advance(std::uint64_t records);
  void tick() const;
  BackupSummary fill_copy(Store& copy, const std::filesystem::path& from, Effort least_effort);
  // Adds the entries that `store` lacks, each after its certificate.
  CertificateTally copy_ledger(Store& store, const Store& source, bool with_certificates = true);

  Progress progress_;
  std::uint64_t records_ = 0;
};

}  // namespace sprouts
