// The durable home of facts, imported hints, checkpoints and run records: one folder, one writer,
// any number of readers. Only this folder's sources see RocksDB.
//
// Every method may be called from any thread. A storage fault throws Failure with exit code 74, and
// its message has the cause and the remedy. A writer that was replaced can never write again.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/facts/fact.h"
#include "master/store/generation.h"

namespace sprouts {

enum class StoreAccess : std::uint8_t {
  kWrite,  // Creates the store if it is missing, and takes the writer's lease.
  kRead,   // Sees the store as it was when opened, also beside a live writer. Changes nothing.
};

struct StoreOptions {
  StoreAccess access = StoreAccess::kWrite;
  // For write buffers and caches together. It is taken only as the store fills.
  std::size_t memory_bytes = std::size_t{64} << 20;
  // A writer on another host that has been silent this long is replaced.
  double lease_seconds = 60;
  // Promises to give the store up within moments, so other writers wait and are not refused.
  bool brief = false;
  // Told of takeovers and of hints that turn out false, in words for the user.
  std::function<void(const std::string&)> warn;
};

// An imported value that nobody here has proved. In misère play, 0 reads "loses".
struct Hint {
  Key land;
  Nimber nimber = 0;

  bool operator==(const Hint&) const = default;
};

struct StoreCounts {
  std::uint64_t facts = 0;          // Lands with a proved nimber, in any variant.
  std::uint64_t misere_facts = 0;   // Those of them that are misère positions.
  std::uint64_t partial_facts = 0;  // Lands of which only "not k" is known.
  std::uint64_t hints = 0;          // Neither proved nor refuted yet.
  std::uint64_t false_hints = 0;

  bool operator==(const StoreCounts&) const = default;
};

struct HintTally {
  std::uint64_t added = 0;
  std::uint64_t repeated = 0;   // The same hint was there.
  std::uint64_t disputed = 0;   // Another value was there as a hint, and was replaced.
  std::uint64_t confirmed = 0;  // Already proved.
  std::uint64_t refuted = 0;

  HintTally& operator+=(const HintTally& other);
};

// A named text beside the facts: run status, history and the campaign's ledger.
struct Record {
  std::string name;
  std::string text;
};

class Store {
 public:
  explicit Store(const std::filesystem::path& folder, const StoreOptions& options = {});
  // Syncs if it can. Call sync first to hear of a failure.
  ~Store();
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;

  static bool exists(const std::filesystem::path& folder);
  const std::filesystem::path& folder() const;
  // Names this opening of the store among all writers. Empty for a reader.
  std::string lease_token() const;
  StoreCounts counts() const;

  // Merges the facts with what is stored, all or none, and retires the hints that they settle.
  // They survive kill -9 once it returns. A contradiction throws Failure with exit code 70.
  // Returns how many lands it learned something about. They are of the present generation, or of
  // `horizon` if that is earlier.
  std::size_t put(std::span<const Fact> facts, Generation horizon = kLastGeneration);
  // A generation ends only here, and only if the store has grown by an eighth or so.
  void begin_generation();
  // The generation in which the sum's outcome, or its nimber, became known. It is kLastGeneration
  // if that is the present one, or if a land has no fact.
  Generation horizon_of(const Sum& sum, bool nimber) const;
  // Makes all that was put survive a power cut. Takes a few milliseconds if there is anything new.
  void sync();

  Knowledge find(KeyView land) const;
  // The facts about those of the lands that have any, in no particular order. Those of
  // generations after `horizon` are left out.
  std::vector<Fact> look_up(std::span<const Key> lands, Generation horizon = kLastGeneration) const;
  // Up to `limit` facts in key order, so small lands first. `after` is empty to begin, and the last
  // land returned to go on. An empty result is the end.
  std::vector<Fact> scan_facts(Variant variant, KeyView after, std::size_t limit) const {
    return scan_facts_until(kLastGeneration, variant, after, limit);
  }
  // The same, but a fact of a later generation has only its land.
  std::vector<Fact> scan_facts_until(Generation horizon, Variant variant, KeyView after,
                                     std::size_t limit) const;

  HintTally put_hints(std::span<const Hint> hints);
  std::vector<Hint> look_up_hints(std::span<const Key> lands) const;
  std::vector<Hint> scan_hints(Variant variant, KeyView after, std::size_t limit) const;
  std::vector<Hint> scan_false_hints(Variant variant, KeyView after, std::size_t limit) const;

  // `target` is any bytes that name a search. The caller frames and checksums the content. Saving
  // syncs the facts first, is atomic, and keeps the previous generation. It does not hold up put.
  void save_checkpoint(std::string_view target, std::string_view content);
  // Generation 0 is the newest and 1 the one before. Either may be missing.
  static constexpr int kCheckpointGenerations = 2;
  std::optional<std::string> load_checkpoint(std::string_view target, int generation) const;
  void remove_checkpoints(std::string_view target);

  // For what is too large for a record. `name` is a folder and a file, inside the store. The file
  // is replaced atomically and durably. One thread at a time may write each.
  void save_file(const std::filesystem::path& name, std::string_view content);

  void put_records(std::span<const Record> records);
  void put_record(const Record& record) { put_records({&record, 1}); }
  std::optional<std::string> find_record(std::string_view name) const;
  // In order of name.
  std::vector<Record> scan_records(std::string_view prefix) const;

 private:
  friend class StoreMaintenance;
  struct State;
  explicit Store(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace sprouts
