// Copying a store. A mark is the first thing in the copy's folder and goes only once the copy is
// whole or gone, so that one that was cut off never opens as a store.
#include <unistd.h>

#include <algorithm>

#include "common/io/files.h"
#include "master/store/ledger.h"
#include "master/store/store_files.h"
#include "master/store/store_maintenance.h"
#include "master/store/store_pages.h"
#include "master/store/store_state.h"
#include "master/store/stored_model.h"

namespace sprouts {
namespace {

namespace fs = std::filesystem;
using namespace store_format;

Failure occupied(const fs::path& folder) {
  return {ExitCode::kBadInput, folder.string() + " exists; a backup needs a new or empty folder"};
}

// Returns whether it made the folder.
bool mark_as_unfinished(const fs::path& folder) {
  if (path_exists(folder / kBackupMark)) return false;
  std::error_code error;
  if (fs::exists(folder, error) && !(fs::is_directory(folder, error) && names_in(folder).empty())) {
    throw occupied(folder);
  }
  const bool made = fs::create_directories(folder, error);
  if (error) throw system_fault("create the backup " + folder.string(), error.value());
  write_file(folder / kBackupMark, "");
  return made;
}

// Leaves the mark, the lease, and whatever a backup does not write.
void clear_copy(const fs::path& files) {
  constexpr std::array kOthers{kSyncedFile, kCheckpointFolder, kCertificateFolder,
                               "FORMAT",    "FORMAT.new",      "IDENTITY",
                               "LOCK",      kModelFolder};
  for (const std::string& name : names_in(files)) {
    if (is_database_file(name) || name.ends_with(".dbtmp") ||
        std::ranges::count(kOthers, name) > 0) {
      remove_path(files / name);
    }
  }
}

void copy_files(const fs::path& from, const fs::path& to, const std::function<void()>& tick) {
  for (const std::string& name : names_in(from)) {
    if (name.ends_with(kDraftEnding)) continue;
    make_folder(to);
    // The writer may just have renamed or removed it.
    if (copy_and_sync(from / name, to / name, tick)) sync_path(to);
  }
}

}  // namespace

BackupSummary StoreMaintenance::fill_copy(Store& copy, const fs::path& from, Effort least_effort) {
  Store::State& state = *copy.state_;
  const bool whole = least_effort == 0;
  // Checkpoints first: they may rest on facts, and facts only grow.
  if (whole)
    copy_files(from / kCheckpointFolder, state.files() / kCheckpointFolder, [&] { tick(); });
  StoreOptions reading = state.options;
  reading.access = StoreAccess::kRead;
  const Store source(from, reading);
  copy_files(from / kModelFolder, state.files() / kModelFolder, [&] { tick(); });
  const CertificateTally certificates = copy_ledger(copy, source, whole);

  const std::string ledger = tagged(kRecordTag, kLedgerPrefix);
  Store::State::Batch batch;
  StoreCounts kept;
  const auto flush = [&] {
    state.database->write(batch.changes);
    advance(batch.changes.size());
    batch = {};
  };
  source.state_->database->scan({}, {}, [&](std::string_view key, std::string_view value) {
    if (!whole && is_land(key)) {
      const Fact fact = state.well_formed(read_fact(key, value));
      if (fact.effort < least_effort) return true;
      count_fact(key, fact.knowledge, kept);
    }
    const bool is_hint = key.starts_with(kHintTag) || key.starts_with(kFalseHintTag);
    if (!key.starts_with(ledger) && (whole || !is_hint))
      batch.put(std::string(key), std::string(value));
    if (batch.changes.size() == kPageSize) flush();
    return true;
  });
  if (!whole) batch.put(std::string(kCountsKey), counts_bytes(kept));
  if (!batch.changes.empty()) flush();
  copy.sync();
  if (!whole) state.database->compact();
  return {whole ? source.counts() : kept, certificates};
}

BackupSummary StoreMaintenance::backup(const fs::path& from, const fs::path& to,
                                       const StoreOptions& options, Effort least_effort) {
  require_store(from);
  const bool made = mark_as_unfinished(to);
  Store copy(std::make_unique<Store::State>());
  Store::State& state = *copy.state_;
  state.folder = to;
  state.options = options;
  state.options.memory_bytes /= 2;
  try {
    sync_path(to);
    state.lease = std::make_unique<WriterLease>(to, options);
    // The holder before may have finished it.
    if (!path_exists(to / kBackupMark)) throw occupied(to);
    clear_copy(state.files());
    state.open_database(/*create=*/true);
    const BackupSummary summary = fill_copy(copy, from, least_effort);
    sync_path(to);
    remove_path(state.files() / kBackupMark);
    sync_path(to);
    return summary;
  } catch (...) {
    state.database.reset();
    try {
      if (state.lease && path_exists(to / kBackupMark)) clear_copy(state.files());
      state.lease.reset();
      if (names_in(to) == std::vector<std::string>{kBackupMark}) remove_path(to / kBackupMark);
      if (made) rmdir(to.c_str());
    } catch (const Failure&) {
      // The mark stays, and the first fault is the one to tell.
      state.lease.reset();
    }
    throw;
  }
}

}  // namespace sprouts
