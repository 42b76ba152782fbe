// The inside of a Store, for the files of this folder that implement it.
#pragma once

#include <atomic>
#include <deque>
#include <mutex>

#include "master/store/database.h"
#include "master/store/storage_fault.h"
#include "master/store/store_format.h"

namespace sprouts {

struct Store::State {
  std::filesystem::path folder;
  StoreOptions options;
  std::unique_ptr<WriterLease> lease;  // Null for a reader.
  std::unique_ptr<Database> database;

  // Held from the look-ups of a change to its write, so that the counts stay exact.
  std::mutex write_mutex;
  StoreCounts counts;
  std::atomic<Generation> generation = 0;
  std::mutex sync_mutex;
  std::uint64_t synced = 0;
  std::mutex checkpoint_mutex;
  std::atomic<std::uint64_t> reported = 0;  // False hints.

  // Changes, and the bytes that they point to.
  struct Batch {
    std::vector<Database::Change> changes;
    std::deque<std::string> bytes;
    StoreCounts counts;
    std::vector<std::pair<Hint, Knowledge>> refuted;

    void put(std::string key, std::string value) {
      changes.push_back({bytes.emplace_back(std::move(key)), bytes.emplace_back(std::move(value))});
    }
    void erase(std::string key) {
      changes.push_back({bytes.emplace_back(std::move(key)), std::nullopt});
    }
  };

  void open_database(bool create);
  const std::filesystem::path& files() const { return lease ? lease->detour() : folder; }
  // Writes the batch and its counts at once. The caller holds write_mutex.
  void commit(Batch& batch);
  // Retires the hints that the facts settle.
  void judge_hints(std::span<const Fact> facts, Batch& batch) const;
  void refute(const Hint& hint, Knowledge truth, Batch& batch) const;
  void report_refuted(const Batch& batch);
  std::vector<Hint> scan_hints(char tag, Variant variant, KeyView after, std::size_t limit) const;

  template <typename Value>
  Value well_formed(std::optional<Value> value) const {
    if (!value) throw DamagedStore(folder, "a record is malformed");
    return std::move(*value);
  }
};

// A land or knowledge in words, for messages.
std::string land_text(KeyView land);
std::string knowledge_text(KeyView land, Knowledge knowledge);

}  // namespace sprouts
