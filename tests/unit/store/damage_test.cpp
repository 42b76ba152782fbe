#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <random>

#include "common/io/files.h"
#include "master/store/store_maintenance.h"
#include "master/store/writer_lease.h"
#include "tests/unit/store/sample_facts.h"

namespace sprouts::test {
namespace {

namespace fs = std::filesystem;

constexpr std::uint32_t kFacts = 10000;

// The facts are then in a log. Opening the store once more turns that into a table.
void fill(const fs::path& folder) {
  Store store(folder);
  for (std::uint32_t i = 0; i < kFacts; i += 100) store.put(sample_facts(i, 100));
}

void check_store(const fs::path& folder) {
  StoreMaintenance().check(Store(folder, reading()), [](KeyView) {});
}

// Returns how many facts came through, once they are seen to be true.
std::size_t repair(const fs::path& folder) {
  const RepairSummary summary = StoreMaintenance().repair(folder, {});
  CHECK(fs::is_directory(summary.old_files));
  check_store(folder);
  const std::vector<Fact> truth = sample_facts(0, kFacts);
  const std::vector<Fact> kept = all_facts(Store(folder));
  CHECK(kept.size() == summary.after.facts);
  CHECK(std::ranges::all_of(kept, [&](const Fact& fact) {
    return *std::ranges::lower_bound(truth, fact.land, {}, &Fact::land) == fact;
  }));
  return kept.size();
}

// As a lost node leaves it: half of the facts are synced. Returns where they end in the log.
std::uintmax_t fill_half_synced(const fs::path& folder) {
  std::uintmax_t synced_bytes = 0;
  std::string synced;
  {
    Store store(folder);
    for (std::uint32_t i = 0; i < kFacts; i += 100) {
      store.put(sample_facts(i, 100));
      if (i + 100 != kFacts / 2) continue;
      store.sync();
      synced_bytes = file_size(largest_file(folder, ".log"));
      synced = read_file(folder / "SYNCED").value_or("");
    }
  }
  write_file(folder / "SYNCED", synced);
  return synced_bytes;
}

void zero_log(const fs::path& folder, std::size_t from, std::size_t count = std::string::npos) {
  const fs::path log = largest_file(folder, ".log");
  std::string bytes = read_file(log).value_or("");
  count = std::min(count, bytes.size() - from);
  write_file(log, bytes.replace(from, count, count, '\0'));
}

}  // namespace

TEST_CASE("a log that is torn after its synced part opens, with all before the tear") {
  const TempFolder folder;
  const fs::path& store = folder.path();
  const std::uintmax_t synced_bytes = fill_half_synced(store);
  const fs::path log = largest_file(store, ".log");
  std::uint32_t kept = kFacts / 2;
  SUBCASE("the last bytes are zeros") {
    zero_log(store, file_size(log) - 100);
    kept = kFacts - 100;
  }
  SUBCASE("all the rest is zeros") { zero_log(store, synced_bytes + 20); }
  SUBCASE("one page is zeros") { zero_log(store, synced_bytes + 20, 4096); }
  SUBCASE("a byte is wrong") { flip_byte(log, synced_bytes + 20); }
  SUBCASE("the lease of the lost node is still fresh") {
    zero_log(store, synced_bytes + 20);
    const WriterLease lease(store, {});
    CHECK(all_facts(Store(store, reading())) == sample_facts(0, kept));
  }
  check_store(store);
  CHECK(all_facts(Store(store, reading())) == sample_facts(0, kept));
  Store(store).put(sample_facts(kept, 10));
  check_store(store);
  CHECK(all_facts(Store(store)) == sample_facts(0, kept + 10));
}

TEST_CASE("a tear that may reach into the synced part is damage, and is left for repair") {
  const TempFolder folder;
  const std::uintmax_t synced_bytes = fill_half_synced(folder.path());
  SUBCASE("it does") { zero_log(folder.path(), synced_bytes - 100, 4096); }
  SUBCASE("nobody knows") {
    zero_log(folder.path(), synced_bytes + 20, 4096);
    fs::remove(folder.path() / "SYNCED");
  }
  check_failure(74, "db repair", [&] { check_store(folder.path()); });
  check_failure(74, "db repair", [&] { Store(folder.path()).counts(); });
  CHECK(repair(folder.path()) >= kFacts - 2100);
}

TEST_CASE("a log that lost its end is not replayed past the gap into the next") {
  for (const bool synced_part_is_whole : {true, false}) {
    const TempFolder folder;
    const std::uintmax_t synced_bytes = fill_half_synced(folder.path());
    const fs::path log = largest_file(folder.path(), ".log");
    const std::string older = read_file(log).value_or("");
    const TempFolder later;
    fs::copy(folder.path(), later.path());
    Store(later.path()).put(sample_facts(kFacts, 100));
    const fs::path newer = largest_file(later.path(), ".log");
    fs::copy(newer, folder.path() / newer.filename());
    write_file(log, older.substr(0, synced_bytes - (synced_part_is_whole ? 0 : 20)));
    if (synced_part_is_whole) {
      check_store(folder.path());
      CHECK(all_facts(Store(folder.path())) == sample_facts(0, kFacts / 2));
    } else {
      check_failure(74, "db repair", [&] { Store(folder.path()).counts(); });
    }
  }
}

TEST_CASE("no damage to a log is silent") {
  const TempFolder folder;
  fill(folder.path() / "whole");
  const std::uintmax_t size = file_size(largest_file(folder.path() / "whole", ".log"));
  std::mt19937 random(2);
  for (int trial = 0; trial < 12; ++trial) {
    CAPTURE(trial);
    const fs::path copy = folder.path() / std::to_string(trial);
    fs::copy(folder.path() / "whole", copy);
    const fs::path log = largest_file(copy, ".log");
    if (trial == 0) {
      fs::remove(log);
    } else if (trial < 3) {
      fs::resize_file(log, trial == 1 ? size - 1 : size / 2);
    } else {
      // The high byte of a record's length, in the last block, makes the log look cut short.
      flip_byte(log, trial == 3 ? size / 32768 * 32768 + 5 : random() % size);
    }
    check_failure(74, "db repair", [&] { check_store(copy); });
    for (int again = 0; again < 2; ++again) {
      check_failure(74, "db repair", [&] { Store(copy).counts(); });
    }
    if (trial == 1) CHECK(repair(copy) == kFacts - 100);
    // RocksDB skips the rest of a block of 32 KiB, which holds 1,900 of these facts.
    if (trial >= 9) CHECK(repair(copy) >= kFacts - 2100);
  }
}

TEST_CASE("a damaged table is found, and repair loses only its bad block") {
  for (const double place : {0.0, 0.3, 0.6}) {
    const TempFolder folder;
    fill(folder.path());
    Store(folder.path()).sync();
    const fs::path table = largest_file(folder.path(), ".sst");
    flip_byte(table, static_cast<std::uintmax_t>(place * static_cast<double>(file_size(table))));
    check_failure(74, "is damaged", [&] { check_store(folder.path()); });
    check_failure(74, "is damaged", [&] { all_facts(Store(folder.path())); });
    const std::size_t kept = repair(folder.path());
    CHECK(kept < kFacts);
    CHECK(kept >= kFacts - 250);
  }
}

TEST_CASE("a missing file is named as damage, and repair keeps what the others hold") {
  for (const std::string name : {"CURRENT", "MANIFEST-", "FORMAT", ".sst"}) {
    CAPTURE(name);
    const TempFolder folder;
    fill(folder.path());
    Store(folder.path()).sync();
    for (const std::string& file : names_in(folder.path())) {
      if (file.find(name) != std::string::npos) fs::remove(folder.path() / file);
    }
    check_failure(74, "is damaged", [&] { check_store(folder.path()); });
    check_failure(74, "is damaged", [&] { Store(folder.path()).counts(); });
    CHECK(repair(folder.path()) == (name == ".sst" ? 0 : kFacts));
  }
}

TEST_CASE("a repair that was cut off must be finished, and loses nothing") {
  const TempFolder folder;
  fill(folder.path());
  StoreMaintenance stopped([](std::uint64_t) { throw Failure(ExitCode::kStopped, "stop"); });
  check_failure(75, "stop", [&] { stopped.repair(folder.path(), {}); });
  check_failure(74, "not finished", [&] { Store(folder.path()).counts(); });
  CHECK(repair(folder.path()) == kFacts);
}

TEST_CASE("a newer store, and a folder of somebody else's, are left alone") {
  const TempFolder folder;
  fill(folder.path() / "newer");
  write_file(folder.path() / "newer" / "FORMAT", "sprouts store 3\n");
  make_folder(folder.path() / "foreign");
  write_file(folder.path() / "foreign" / "17.log", "a job's output");
  for (const auto& [name, cause] : {std::pair("newer", "newer version"), {"foreign", "17.log"}}) {
    const fs::path path = folder.path() / name;
    const auto before = names_in(path);
    check_failure(74, cause, [&] { Store(path).counts(); });
    check_failure(74, cause, [&] { StoreMaintenance().repair(path, {}); });
    CHECK(names_in(path) == before);
  }
  check_failure(2, "is a file", [&] { Store(folder.path() / "foreign" / "17.log").counts(); });
  check_failure(2, "no store", [&] { Store(folder.path() / "absent", reading()).counts(); });
}

TEST_CASE("a write that fails halfway loses nothing that was acknowledged") {
  const TempFolder folder;
  std::uint32_t saved = 0;
  std::string first;
  std::string second;
  {
    Store store(folder.path());
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    const rlimit small{50000, limit.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    first = failure_of([&] {
      for (; saved < kFacts; saved += 100) store.put(sample_facts(saved, 100));
    });
    setrlimit(RLIMIT_FSIZE, &limit);
    std::signal(SIGXFSZ, handler);
    second = failure_of([&] { store.put(sample_facts(kFacts, 1)); });
  }
  CHECK(first.find("ulimit -f") != std::string::npos);
  CHECK(second == first);
  CHECK(saved > 0);
  CHECK(all_facts(Store(folder.path())) == sample_facts(0, saved));
}

}  // namespace sprouts::test
