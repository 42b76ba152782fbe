#include "common/io/files.h"
#include "common/io/sha256.h"
#include "master/store/ledger.h"
#include "master/store/store_maintenance.h"
#include "master/store/writer_identity.h"
#include "tests/unit/store/odd_disk.h"
#include "tests/unit/store/sample_facts.h"

namespace sprouts::test {
namespace {

namespace fs = std::filesystem;

void put_checked(Store& store, int spots, const fs::path& folder) {
  LedgerEntry entry;
  entry.spots = spots;
  entry.checked = true;
  entry.certificate = folder / (std::to_string(spots) + ".cert.zst");
  make_folder(folder);
  write_file(entry.certificate, "proof " + std::to_string(spots));
  entry.certificate_sha256 = sha256_of_file(entry.certificate, [] { return false; }).value_or("");
  put_ledger_entry(store, entry);
}

// For each entry, the text of its certificate, or "-" if it is not checked.
std::vector<std::string> proofs_in(const Store& store) {
  std::vector<std::string> proofs;
  for (const LedgerEntry& entry : read_ledger(store, 0, false)) {
    proofs.push_back(entry.checked ? read_file(entry.certificate).value_or("missing") : "-");
  }
  return proofs;
}

// Copies of a folder as a kill would leave it, at each step of the work.
std::vector<fs::path> remains_of(const fs::path& folder, const std::function<void()>& work) {
  WriterIdentity killed = WriterIdentity::of_this_process();
  killed.started += "0";
  std::vector<fs::path> remains;
  std::function<void()> keep = [&] {
    if (!fs::exists(folder)) return;
    const fs::path& copy = remains.emplace_back(folder.string() + std::to_string(remains.size()));
    fs::copy(folder, copy, fs::copy_options::recursive);
    for (const std::string& name : names_in(copy)) {
      if (name.starts_with("writer.")) write_file(copy / name / "owner", killed.text());
    }
  };
  at_each_step = &keep;
  const std::string failure = failure_of(work);
  at_each_step = nullptr;
  CHECK(failure == "no failure");
  return remains;
}

}  // namespace

TEST_CASE("a backup that is killed at any step is whole or does not open, and can be made again") {
  const TempFolder folder;
  const fs::path from = folder.path() / "live";
  const fs::path to = folder.path() / "copy";
  Store store(from);
  store.put(sample_facts(0, 100));
  store.save_checkpoint("target", "graph");
  put_checked(store, 1, from / "certificates");
  int unfinished = 0;
  for (const fs::path& remain : remains_of(to, [&] { StoreMaintenance().backup(from, to, {}); })) {
    CAPTURE(remain);
    if (names_in(remain).empty()) {
      check_failure(2, "no store", [&] { Store(remain, reading()).counts(); });
      continue;
    }
    if (failure_of([&] { Store(remain, reading()).counts(); }) != "no failure") {
      ++unfinished;
      CHECK(Store::exists(remain));
      check_failure(74, "db backup", [&] { Store(remain, reading()).counts(); });
      check_failure(74, "db backup", [&] { Store(remain).counts(); });
      check_failure(74, "db backup", [&] { StoreMaintenance().repair(remain, {}); });
      check_failure(74, "db backup", [&] { StoreMaintenance().backup(remain, remain, {}); });
      write_file(remain / "notes", "mine");
      StoreMaintenance().backup(from, remain, {});
      CHECK(read_file(remain / "notes") == "mine");
    }
    const Store copy(remain, reading());
    CHECK(StoreMaintenance().check(copy, [](KeyView) {}) == 102);
    CHECK(copy.load_checkpoint("target", 0) == "graph");
    CHECK(read_file(remain / "certificates" / "1.cert.zst") == "proof 1");
  }
  CHECK(unfinished > 10);
}

TEST_CASE("a second backup leaves one that is being written alone") {
  const TempFolder folder;
  const fs::path from = folder.path() / "live";
  const fs::path to = folder.path() / "copy";
  Store(from).put(sample_facts(0, 9000));
  int tries = 0;
  StoreMaintenance([&](std::uint64_t) {
    ++tries;
    check_failure(74, "in use", [&] { StoreMaintenance().backup(from, to, {}); });
    check_failure(74, "not finished", [&] { Store(to, reading()).counts(); });
  }).backup(from, to, {});
  CHECK(tries == 1);
  CHECK(all_facts(Store(to)) == sample_facts(0, 9000));
}

TEST_CASE("a path that cannot be a backup is refused in our words") {
  const TempFolder folder;
  const fs::path from = folder.path() / "live";
  const Store store(from);
  fs::create_symlink("loop", folder.path() / "loop");
  for (const fs::path& to :
       {folder.path() / "loop", folder.path() / std::string(300, 'x'), from / "FORMAT" / "x"}) {
    check_failure(74, "cannot ", [&] { StoreMaintenance().backup(from, to, {}); });
  }
  check_failure(2, "exists", [&] { StoreMaintenance().backup(from, from / "FORMAT", {}); });
}

TEST_CASE("an entry stays checked in another store only with its certificate") {
  const TempFolder folder;
  const fs::path from = folder.path() / "moved";
  const fs::path to = folder.path() / "to";
  {
    Store store(folder.path() / "first");
    for (const int spots : {1, 2, 3}) put_checked(store, spots, store.folder() / "certificates");
    put_checked(store, 4, folder.path() / "outside");
  }
  fs::rename(folder.path() / "first", from);
  fs::remove(from / "certificates" / "2.cert.zst");
  write_file(from / "certificates" / "3.cert.zst", "something else");

  std::string warnings;
  StoreOptions options;
  options.warn = [&](const std::string& text) { warnings += text; };
  CertificateTally tally;
  SUBCASE("backup") { tally = StoreMaintenance().backup(from, to, options).certificates; }
  SUBCASE("merge") {
    Store store(to, options);
    tally = StoreMaintenance().merge(store, Store(from, reading())).certificates;
  }
  fs::remove_all(from);
  CHECK(std::pair(tally.checked, tally.unchecked) == std::pair<std::uint64_t, std::uint64_t>(2, 2));
  CHECK(warnings.find("campaign --check") != std::string::npos);
  CHECK(proofs_in(Store(to)) == std::vector<std::string>{"proof 1", "-", "-", "proof 4"});
  CHECK(names_in(to / "certificates") == std::vector<std::string>{"1.cert.zst"});
}

TEST_CASE("a merge replaces no certificate") {
  const TempFolder folder;
  Store ours(folder.path() / "ours");
  Store theirs(folder.path() / "theirs");
  put_checked(theirs, 1, theirs.folder() / "certificates");
  make_folder(ours.folder() / "certificates");
  write_file(ours.folder() / "certificates" / "1.cert.zst", "mine");
  StoreMaintenance().merge(ours, theirs);
  CHECK(proofs_in(ours) == std::vector<std::string>{"-"});
  CHECK(read_file(ours.folder() / "certificates" / "1.cert.zst") == "mine");
}

TEST_CASE("the next writer clears the drafts of one that was killed, and can finish its merge") {
  const TempFolder folder;
  const fs::path to = folder.path() / "ours";
  Store theirs(folder.path() / "theirs");
  put_checked(theirs, 1, theirs.folder() / "certificates");
  const auto drafts_in = [](const fs::path& store) {
    return std::count_if(fs::recursive_directory_iterator(store), {},
                         [](const auto& entry) { return entry.path().extension() == ".new"; });
  };
  Store ours(to);
  const auto work = [&] {
    ours.save_checkpoint("target", "graph");
    StoreMaintenance().merge(ours, theirs);
  };
  std::ptrdiff_t drafts = 0;
  for (const fs::path& remain : remains_of(to, work)) {
    drafts += drafts_in(remain);
    Store store(remain);
    CHECK(drafts_in(remain) == 0);
    StoreMaintenance().merge(store, theirs);
    CHECK(proofs_in(store) == std::vector<std::string>{"proof 1"});
    CHECK(read_file(remain / "certificates" / "1.cert.zst") == "proof 1");
  }
  CHECK(drafts >= 2);
}

TEST_CASE("a repair that is killed at any step loses nothing") {
  const TempFolder folder;
  const fs::path store = folder.path() / "store";
  for (const std::uint32_t first : {0U, 100U}) Store(store).put(sample_facts(first, 100));
  SUBCASE("with SYNCED") {}
  SUBCASE("without") { fs::remove(store / "SYNCED"); }
  const auto remains = remains_of(store, [&] { StoreMaintenance().repair(store, {}); });
  CHECK(remains.size() > 10);
  for (const fs::path& remain : remains) {
    CAPTURE(remain);
    if (failure_of([&] { Store(remain, reading()).counts(); }) != "no failure") {
      check_failure(74, "db repair", [&] { Store(remain).counts(); });
      StoreMaintenance().repair(remain, {});
    }
    CHECK(all_facts(Store(remain, reading())) == sample_facts(0, 200));
  }
}

}  // namespace sprouts::test
