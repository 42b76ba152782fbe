// Rebuilding a damaged store. Facts hold in any order and any subset, so whatever can be read is
// safe to keep.
#include <utility>

#include "common/io/files.h"
#include "master/store/store_files.h"
#include "master/store/store_maintenance.h"
#include "master/store/store_pages.h"
#include "master/store/store_state.h"

namespace sprouts {

namespace fs = std::filesystem;
using namespace store_format;

namespace {

// Moves the database's files aside. After an attempt that was cut off, drops its half-built ones.
void set_aside(const fs::path& folder, const fs::path& aside) {
  const fs::path mark = aside / "COMPLETE";
  make_folder(aside);
  const bool moved = path_exists(mark);
  for (const std::string& name : names_in(folder)) {
    if (!is_database_file(name)) continue;
    if (moved) {
      remove_path(folder / name);
    } else {
      move_path(folder / name, aside / name);
    }
  }
  write_synced(folder, 0);
  // Were the mark to outlast a power cut and a move not, the next attempt would drop an old file.
  for (const fs::path& path : {aside, folder / kSyncedFile, folder}) sync_path(path);
  write_file(mark, "");
  sync_path(aside);
}

// Sorts salvaged entries by kind, and puts them into the new store.
class Refill {
 public:
  explicit Refill(Store& store) : store_(store) {}

  void add(std::string_view key, std::string_view value) {
    if (is_land(key)) {
      if (auto fact = read_fact(key, value)) facts_.push_back(std::move(*fact));
    } else if (key.starts_with(kHintTag) || key.starts_with(kFalseHintTag)) {
      if (auto hint = read_hint(key.substr(1), value)) hints_.push_back(std::move(*hint));
    } else if (key.starts_with(kRecordTag)) {
      records_.push_back({std::string(key.substr(1)), std::string(value)});
    } else if (key == kCountsKey) {
      const auto counts = read_counts(value);
      if (counts && (!before_ || counts->facts >= before_->facts)) before_ = counts;
    }
    if (facts_.size() + hints_.size() + records_.size() >= kPageSize) flush();
  }

  void flush() {
    store_.put(std::exchange(facts_, {}));
    store_.put_hints(std::exchange(hints_, {}));
    store_.put_records(std::exchange(records_, {}));
  }

  const std::optional<StoreCounts>& before() const { return before_; }

 private:
  Store& store_;
  std::vector<Fact> facts_;
  std::vector<Hint> hints_;
  std::vector<Record> records_;
  std::optional<StoreCounts> before_;
};

}  // namespace

RepairSummary StoreMaintenance::repair(const fs::path& folder, const StoreOptions& options) {
  require_store(folder);
  try {
    require_known_version(folder);
  } catch (const DamagedStore&) {
    // The version is written anew below. A newer or a foreign store is still refused.
  }
  auto state = std::make_unique<Store::State>();
  state->folder = folder;
  state->options = options;
  state->lease = std::make_unique<WriterLease>(folder, options);
  state->options.warn = {};  // Old false hints come by again, and are no news.
  const fs::path aside = state->files() / kRepairFolder;
  set_aside(state->files(), aside);
  state->open_database(/*create=*/true);
  Store store(std::move(state));

  Refill refill(store);
  salvage_database(aside, [&](std::string_view key, std::string_view value) {
    refill.add(key, value);
    advance(1);
    return true;
  });
  refill.flush();
  store.sync();

  std::string name;
  for (int i = 1; name.empty() || path_exists(folder / name); ++i) {
    name = "before-repair-" + std::to_string(i);
  }
  move_path(aside, store.state_->files() / name);
  sync_path(folder);
  return {refill.before(), store.counts(), folder / name};
}

}  // namespace sprouts
