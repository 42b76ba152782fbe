// RocksDB as an ordered map of bytes, tuned for the store, with every status turned into a Failure.
// After one failed write, every later write fails the same way.
#pragma once

#include <span>
#include <string_view>

#include "master/store/writer_lease.h"

namespace sprouts {

class Database {
 public:
  struct Change {
    std::string_view key;
    std::optional<std::string_view> value;  // None erases the key.
  };
  // Returns whether to go on.
  using Visitor = std::function<bool(std::string_view key, std::string_view value)>;

  // With a lease it is the writer, and creates the database if told to. Without, it is a reader.
  // A log may be torn after its first `synced` changes. If that number is unknown, nowhere.
  Database(const std::filesystem::path& folder, const WriterLease* lease, bool create,
           std::optional<std::uint64_t> synced, std::size_t memory_bytes);
  ~Database();
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;

  std::optional<std::string> get(std::string_view key) const;
  // Calls `found` with the index and the value of each key that is present.
  void get_many(std::span<const std::string_view> keys,
                const std::function<void(std::size_t, std::string_view)>& found) const;
  // The keys that begin with `prefix` and are not below `from`, in order.
  void scan(std::string_view prefix, std::string_view from, const Visitor& visit) const;
  void verify_checksums() const;
  // How many changes were ever written.
  std::uint64_t sequence() const;

  // One thread may write while another syncs.
  void write(std::span<const Change> changes);
  void sync();
  // Moves all into tables of the strongest compression.
  void compact();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// Throws Failure unless the RocksDB that was loaded will do. To be called before any file of a
// store is touched.
void require_usable_rocksdb();

// Visits all that can still be read of the tables and logs in a folder, whatever else is damaged.
// A key may come more than once, mostly with its newer value later.
void salvage_database(const std::filesystem::path& folder, const Database::Visitor& visit);

}  // namespace sprouts
