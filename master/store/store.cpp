// Opening and syncing a store, and its records.
#include <algorithm>
#include <cassert>

#include "common/host/memory_plan.h"
#include "common/io/files.h"
#include "master/store/store_state.h"

namespace sprouts {

namespace fs = std::filesystem;
using namespace store_format;

Store::Store(const fs::path& folder, const StoreOptions& options)
    : state_(std::make_unique<State>()) {
  require_usable_rocksdb();
  State& state = *state_;
  state.folder = folder;
  state.options = options;
  std::error_code error;
  if (fs::exists(folder, error) && !fs::is_directory(folder, error)) {
    throw Failure(ExitCode::kBadInput, folder.string() + " is a file, but a store is a folder");
  }
  refuse_unfinished_backup(folder);
  require_known_version(folder);
  if (options.access == StoreAccess::kWrite) {
    fs::create_directories(folder, error);
    if (error) throw system_fault("create the store " + folder.string(), error.value());
    state.lease = std::make_unique<WriterLease>(folder, options);
  } else if (!exists(folder)) {
    throw Failure(ExitCode::kBadInput, "there is no store at " + folder.string());
  }
  if (path_exists(folder / kRepairFolder)) {
    throw DamagedStore(folder, "its repair is not finished");
  }
  // Again, since one may have begun before the lease was ours.
  refuse_unfinished_backup(folder);
  state.open_database(state.lease && !exists(folder));
  begin_generation();
  if (!state.lease) return;
  // Format 2 only adds to format 1, but a program that knows no more would misread what it adds.
  write_version(state.files());
  remove_drafts(state.files());
}

Store::Store(std::unique_ptr<State> state) : state_(std::move(state)) {}

void Store::State::open_database(bool create) {
  if (create) write_version(files());
  const auto known = read_synced(folder);
  synced = known.value_or(0);
  database =
      std::make_unique<Database>(folder, lease.get(), create, known,
                                 std::max<std::size_t>(options.memory_bytes, kLeastStoreBytes));
  if (create) write_synced(files(), 0);
  if (database->sequence() < synced) {
    throw DamagedStore(folder, "its log is cut short or missing, and with it " +
                                   std::to_string(synced - database->sequence()) + " of the " +
                                   std::to_string(synced) + " changes that were saved");
  }
  if (const auto bytes = database->get(kCountsKey)) counts = well_formed(read_counts(*bytes));
}

Store::~Store() {
  try {
    sync();
  } catch (const std::exception&) {
    // The log has all that was put; only a power cut could still lose it.
  }
}

bool Store::exists(const fs::path& folder) { return holds_store(folder); }

const fs::path& Store::folder() const { return state_->folder; }

std::string Store::lease_token() const { return state_->lease ? state_->lease->token() : ""; }

StoreCounts Store::counts() const {
  const std::lock_guard lock(state_->write_mutex);
  return state_->counts;
}

void Store::State::commit(Batch& batch) {
  // Facts are never forgotten.
  assert(batch.counts.facts >= counts.facts && batch.counts.misere_facts <= batch.counts.facts);
  if (batch.counts != counts) batch.put(std::string(kCountsKey), counts_bytes(batch.counts));
  if (batch.changes.empty()) return;
  database->write(batch.changes);
  counts = batch.counts;
}

void Store::sync() {
  if (!state_->lease) return;
  const std::lock_guard lock(state_->sync_mutex);
  const std::uint64_t written = state_->database->sequence();
  assert(written >= state_->synced);
  if (written == state_->synced) return;
  state_->database->sync();
  write_synced(state_->files(), written);
  // After a power cut an older number will do, but without any, a torn log counts as damage.
  if (state_->synced == 0) sync_path(state_->files() / kSyncedFile);
  state_->synced = written;
}

void Store::save_file(const fs::path& name, std::string_view content) {
  if (!state_->lease) throw Failure(ExitCode::kInternal, "a reader tried to write the store");
  const fs::path file = state_->files() / name;
  const fs::path draft = file.string() + kDraftEnding;
  try {
    make_folder(file.parent_path());
    write_file(draft, content);
    sync_path(draft);
    move_path(draft, file);
    for (const fs::path& folder : {file.parent_path(), state_->files()}) sync_path(folder);
  } catch (const Failure&) {
    state_->lease->require_held();
    throw;
  }
}

void Store::put_records(std::span<const Record> records) {
  State::Batch batch;
  for (const Record& record : records) batch.put(tagged(kRecordTag, record.name), record.text);
  const std::lock_guard lock(state_->write_mutex);
  batch.counts = state_->counts;
  state_->commit(batch);
}

std::optional<std::string> Store::find_record(std::string_view name) const {
  return state_->database->get(tagged(kRecordTag, name));
}

std::vector<Record> Store::scan_records(std::string_view prefix) const {
  std::vector<Record> records;
  state_->database->scan(tagged(kRecordTag, prefix), {}, [&](auto key, auto value) {
    records.push_back({std::string(key.substr(1)), std::string(value)});
    return true;
  });
  return records;
}

}  // namespace sprouts
