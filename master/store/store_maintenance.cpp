#include "master/store/store_maintenance.h"

#include <algorithm>

#include "common/io/files.h"
#include "master/store/run_booking.h"
#include "master/store/store_pages.h"
#include "master/store/store_state.h"

namespace sprouts {

namespace fs = std::filesystem;
using namespace store_format;

void StoreMaintenance::require_store(const fs::path& folder) {
  require_usable_rocksdb();
  if (!Store::exists(folder)) {
    throw Failure(ExitCode::kBadInput, "there is no store at " + folder.string());
  }
  refuse_unfinished_backup(folder);
}

void StoreMaintenance::advance(std::uint64_t records) {
  const bool due = records_ / kPageSize != (records_ + records) / kPageSize;
  records_ += records;
  if (due) tick();
}

void StoreMaintenance::tick() const {
  if (progress_) progress_(records_);
}

std::uint64_t StoreMaintenance::check(const Store& store,
                                      const std::function<void(KeyView)>& check_land) {
  const Store::State& state = *store.state_;
  const auto require_land = [&](KeyView land) {
    try {
      check_land(land);
    } catch (const Failure& failure) {
      throw DamagedStore(state.folder, std::string("a key is no land (") + failure.what() + ")");
    }
  };
  state.database->verify_checksums();
  StoreCounts counts;
  records_ = 0;
  state.database->scan({}, {}, [&](std::string_view key, std::string_view value) {
    if (is_land(key)) {
      count_fact(key, state.well_formed(read_fact(key, value)).knowledge, counts);
      require_land(key);
    } else if (key.starts_with(kHintTag) || key.starts_with(kFalseHintTag)) {
      require_land(state.well_formed(read_hint(key.substr(1), value)).land);
      ++(key[0] == kHintTag ? counts.hints : counts.false_hints);
    } else if (key != kCountsKey && !key.starts_with(kRecordTag)) {
      throw DamagedStore(state.folder, "a record is of no known kind");
    }
    advance(1);
    return true;
  });
  if (counts != store.counts()) {
    throw DamagedStore(state.folder, "its records differ from its counts (" +
                                         std::to_string(counts.facts) + " facts found, " +
                                         std::to_string(store.counts().facts) + " expected)");
  }
  return records_;
}

std::vector<std::string> StoreMaintenance::damaged_checkpoints(
    const Store& store, const std::function<void(std::string_view)>& check_content) {
  const fs::path folder = store.folder() / kCheckpointFolder;
  std::vector<std::string> faults;
  for (const std::string& name : names_in(folder)) {
    const auto content = name.ends_with(kDraftEnding) ? std::nullopt : read_file(folder / name);
    try {
      if (content) check_content(*content);
    } catch (const Failure& failure) {
      faults.push_back((folder / name).string() + " " + failure.what());
    }
  }
  return faults;
}

void StoreMaintenance::require_agreement(const Store& store, const Store& source) {
  for_each_page(source, &Store::scan_facts, kVariants, [&](const std::vector<Fact>& page) {
    std::vector<Key> lands;
    lands.reserve(page.size());
    for (const Fact& fact : page) lands.push_back(fact.land);
    for (const Fact& ours : store.look_up(lands)) {
      const Fact& theirs = *std::ranges::lower_bound(page, ours.land, {}, &Fact::land);
      if (!ours.knowledge.contradicts(theirs.knowledge)) continue;
      throw Failure(
          ExitCode::kInternal,
          "the stores contradict each other, so nothing was merged: " + land_text(ours.land) + " " +
              knowledge_text(ours.land, ours.knowledge) + " in " + store.folder().string() +
              ", but " + knowledge_text(ours.land, theirs.knowledge) + " in " +
              source.folder().string());
    }
    advance(page.size());
  });
}

MergeSummary StoreMaintenance::merge(Store& store, const Store& source) {
  MergeSummary summary;
  for_each_page(source, &Store::scan_facts, kVariants, [&](const std::vector<Fact>& page) {
    summary.facts_read += page.size();
    summary.facts_learned += store.put(page);
    advance(page.size());
  });
  for_each_page(source, &Store::scan_hints, kVariants, [&](const std::vector<Hint>& page) {
    summary.hints += store.put_hints(page);
    advance(page.size());
  });
  summary.certificates = copy_ledger(store, source);
  summary.booked = book_runs(store, source);
  store.sync();
  return summary;
}

}  // namespace sprouts
