#include "master/store/database.h"

#include <rocksdb/convenience.h>
#include <rocksdb/db.h>
#include <rocksdb/file_system.h>
#include <rocksdb/version.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <future>

#include "common/io/files.h"
#include "master/store/fenced_file_system.h"
#include "master/store/log_gaps.h"
#include "master/store/own_threads.h"
#include "master/store/rocksdb_options.h"
#include "master/store/rocksdb_status.h"
#include "master/store/storage_fault.h"

namespace sprouts {
namespace {

namespace fs = std::filesystem;
using Handle = std::unique_ptr<rocksdb::DB>;

// RocksDB 10 hands a database out as a unique_ptr, and older ones as a raw pointer.
template <typename Open>
rocksdb::Status open_into(Handle& handle, const Open& open) {
#if ROCKSDB_MAJOR < 10
  rocksdb::DB* opened = nullptr;
  rocksdb::Status status = open(&opened);
  handle.reset(opened);
  return status;
#else
  return open(&handle);
#endif
}

// It changes before the writer deletes any table or log.
std::string manifest_stamp(const fs::path& folder) {
  const std::string current = read_file(folder / "CURRENT").value_or("");
  std::error_code ignored;
  return current +
         std::to_string(fs::file_size(folder / current.substr(0, current.find('\n')), ignored));
}

rocksdb::Options up_to_tear(rocksdb::Options options) {
  options.wal_recovery_mode = rocksdb::WALRecoveryMode::kPointInTimeRecovery;
  return options;
}

}  // namespace

struct Database::State {
  fs::path folder;
  const WriterLease* lease = nullptr;
  std::optional<std::uint64_t> synced;
  std::string opened_stamp;  // A reader's.
  std::unique_ptr<rocksdb::WalFilter> log_gaps = make_log_gap_filter();
  std::atomic<bool> skip_syncs = false;
  std::unique_ptr<rocksdb::Env> env;
  Handle db;
  std::future<void> owed_syncs;
  rocksdb::WriteBatch batch;
  std::mutex fault_mutex;
  std::optional<Failure> write_fault;

  void require(const rocksdb::Status& status, const char* verb) const {
    if (status.ok()) return;
    if (lease != nullptr) lease->require_held();
    const std::string cause = status.ToString();
    const std::string action = verb + (" the store " + folder.string());
    if (const auto error = refusal_in(status)) {
      throw error == ESTALE && lease == nullptr ? stale_reader(folder)
                                                : system_fault(action, *error);
    }
    if (cause.find("While lock file") != std::string::npos) {
      throw Failure(ExitCode::kStorage, "cannot " + action + ": it is in use by another program, " +
                                            "which holds RocksDB's lock. Wait for it or stop it");
    }
    if (status.IsCorruption() || status.IsPathNotFound() || status.IsNotFound() ||
        status.IsInvalidArgument() || status.IsTryAgain() || mentions_error(status, ENOENT)) {
      throw DamagedStore(folder, cause);
    }
    throw Failure(ExitCode::kStorage, "cannot " + action + ": " + without_detour(cause) +
                                          ". Check the file system and run the same command again");
  }

  // Whether a writer may have deleted files since this reader opened them.
  bool has_moved_on() const { return lease == nullptr && manifest_stamp(folder) != opened_stamp; }

  // RocksDB may assert if a file is used again after a failed write.
  template <typename Write>
  void change(const Write& write) {
    if (lease == nullptr) throw Failure(ExitCode::kInternal, "a reader tried to write the store");
    if (const std::lock_guard lock(fault_mutex); write_fault) throw Failure(*write_fault);
    try {
      require(write(), "write to");
      // Checked after the write, so that a successor has seen all that was acknowledged.
      lease->require_held();
    } catch (const Failure& failure) {
      const std::lock_guard lock(fault_mutex);
      write_fault = failure;
      throw;
    }
  }

  rocksdb::Status open_read_only(const rocksdb::Options& options) {
    return open_into(db,
                     [&](auto* to) { return rocksdb::DB::OpenForReadOnly(options, folder, to); });
  }

  // A lost node can leave zeros or rubbish in the part of a log that was not synced. After an
  // opening that gave `strict`, this reads up to the first bad record, and succeeds if all that was
  // synced lies before it. It changes no file, so that real damage is left whole for a repair.
  rocksdb::Status read_up_to_tear(const rocksdb::Options& options, const rocksdb::Status& strict) {
    if (!strict.IsCorruption() || !synced) return strict;
    rocksdb::Status status = open_read_only(up_to_tear(options));
    if (status.ok() && db->GetLatestSequenceNumber() >= *synced) return status;
    db.reset();
    return refusal_in(status) ? status : strict;
  }

  void open_writer(rocksdb::Options options, bool create) {
    options.create_if_missing = create;
    // An empty store has nothing to lose, so its syncs can run beside the first search.
    skip_syncs = create;
    const fs::path& path = lease->detour();
    const auto open = [&](const rocksdb::Options& chosen) {
      db.reset();
      return open_into(db, [&](auto* to) { return rocksdb::DB::Open(chosen, path, to); });
    };
    if (const rocksdb::Status strict = open(options); !strict.ok()) {
      require(read_up_to_tear(options, strict), "open");
      require(open(up_to_tear(options)), "open");
    }
    skip_syncs = false;
    if (!create) return;
    owed_syncs = std::async(std::launch::async, [path] {
      for (const std::string& name : names_in(path)) {
        if (name == "FORMAT" || name == "CURRENT" || name.starts_with("MANIFEST-")) {
          sync_path(path / name);
        }
      }
      sync_path(path);
    });
  }

  // A secondary instance takes a missing table for one that the writer has just deleted, and shows
  // an older state. So a store at rest is opened the strict way. Returns false if it is not at
  // rest.
  bool open_at_rest(const rocksdb::Options& options) {
    if (live_writer(folder)) return false;
    opened_stamp = manifest_stamp(folder);
    const rocksdb::Status status = read_up_to_tear(options, open_read_only(options));
    if (live_writer(folder) || has_moved_on()) {
      db.reset();
      return false;
    }
    require(status, "read");
    return true;
  }

  // A secondary instance is the only reader that RocksDB supports beside a writer. It reads the
  // list of tables and then the logs, and has missed facts if a log became a table in between.
  void open_beside_writer(const rocksdb::Options& options) {
    constexpr int kAttempts = 100;
    for (int attempt = 1; attempt <= kAttempts; ++attempt) {
      opened_stamp = manifest_stamp(folder);
      const rocksdb::Status status =
          db ? db->TryCatchUpWithPrimary() : open_into(db, [&](auto* to) {
            return rocksdb::DB::OpenAsSecondary(options, folder, folder, to);
          });
      const bool steady = !has_moved_on();
      if (steady && status.ok()) return;
      if (status.ok()) continue;
      db.reset();
      if (steady && attempt > 3) {
        // The lease may be that of a node that was lost a moment ago.
        const rocksdb::Status torn = read_up_to_tear(options, status);
        if (!has_moved_on()) return require(torn, "read");
        db.reset();
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    throw Failure(ExitCode::kStorage,
                  "the store " + folder.string() + " changes too fast to be read; try again");
  }
};

Database::Database(const fs::path& folder, const WriterLease* lease, bool create,
                   std::optional<std::uint64_t> synced, std::size_t memory_bytes)
    : state_(std::make_unique<State>()) {
  state_->folder = folder;
  state_->lease = lease;
  state_->synced = synced;
  rocksdb::Options options = rocksdb_options(memory_bytes);
  options.wal_filter = state_->log_gaps.get();
  state_->env =
      with_own_threads(lease != nullptr ? make_fenced_env(*lease, state_->skip_syncs)
                                        : rocksdb::NewCompositeEnv(rocksdb::FileSystem::Default()));
  options.env = state_->env.get();
  if (lease != nullptr) {
    state_->open_writer(options, create);
  } else if (!state_->open_at_rest(options)) {
    state_->open_beside_writer(options);
  }
}

Database::~Database() = default;

std::optional<std::string> Database::get(std::string_view key) const {
  std::string value;
  const rocksdb::Status status = state_->db->Get({}, key, &value);
  if (status.IsNotFound()) return std::nullopt;
  state_->require(status, "read");
  return value;
}

void Database::get_many(std::span<const std::string_view> keys,
                        const std::function<void(std::size_t, std::string_view)>& found) const {
  // Each value pins a block of the cache, so only a few are held at once.
  constexpr std::size_t kChunk = 64;
  std::array<rocksdb::Slice, kChunk> slices;
  std::array<rocksdb::PinnableSlice, kChunk> values;
  std::array<rocksdb::Status, kChunk> statuses;
  for (std::size_t first = 0; first < keys.size(); first += kChunk) {
    const auto chunk = keys.subspan(first, std::min(kChunk, keys.size() - first));
    std::ranges::copy(chunk, slices.begin());
    state_->db->MultiGet({}, state_->db->DefaultColumnFamily(), chunk.size(), slices.data(),
                         values.data(), statuses.data(), std::ranges::is_sorted(chunk));
    for (std::size_t i = 0; i < chunk.size(); ++i) {
      if (statuses[i].IsNotFound()) continue;
      state_->require(statuses[i], "read");
      found(first + i, values[i].ToStringView());
      values[i].Reset();
    }
  }
}

void Database::scan(std::string_view prefix, std::string_view from, const Visitor& visit) const {
  rocksdb::ReadOptions options;
  options.fill_cache = false;
  const std::unique_ptr<rocksdb::Iterator> entry(state_->db->NewIterator(options));
  for (entry->Seek(std::max(prefix, from)); entry->Valid(); entry->Next()) {
    const std::string_view key = entry->key().ToStringView();
    if (!key.starts_with(prefix) || !visit(key, entry->value().ToStringView())) break;
  }
  // A damaged table ends a scan early, and only this says so.
  state_->require(entry->status(), "read");
}

void Database::verify_checksums() const {
  const rocksdb::Options options = state_->db->GetOptions();
  std::vector<rocksdb::LiveFileMetaData> tables;
  state_->db->GetLiveFilesMetaData(&tables);
  for (const rocksdb::LiveFileMetaData& table : tables) {
    const rocksdb::Status status =
        rocksdb::VerifySstFileChecksum(options, {}, table.db_path + table.name);
    // This opens the table anew, and the writer may have compacted it away.
    if (!mentions_error(status, ENOENT) || !state_->has_moved_on()) state_->require(status, "read");
  }
}

std::uint64_t Database::sequence() const { return state_->db->GetLatestSequenceNumber(); }

void Database::write(std::span<const Change> changes) {
  state_->change([&] {
    rocksdb::WriteBatch& batch = state_->batch;
    batch.Clear();
    for (const Change& change : changes) {
      rocksdb::Status status =
          change.value ? batch.Put(change.key, *change.value) : batch.Delete(change.key);
      if (!status.ok()) return status;
    }
    return state_->db->Write({}, &batch);
  });
}

void Database::compact() {
  rocksdb::CompactRangeOptions options;
  options.bottommost_level_compaction = rocksdb::BottommostLevelCompaction::kForce;
  state_->change([&] { return state_->db->CompactRange(options, nullptr, nullptr); });
}

void Database::sync() {
  state_->change([&] {
    rocksdb::Status status = state_->db->SyncWAL();
    if (state_->owed_syncs.valid()) state_->owed_syncs.get();
    return status;
  });
}

}  // namespace sprouts
