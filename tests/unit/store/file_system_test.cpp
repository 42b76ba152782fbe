#include "common/io/files.h"
#include "master/store/store_maintenance.h"
#include "tests/unit/store/odd_disk.h"
#include "tests/unit/store/sample_facts.h"

namespace sprouts::test {

TEST_CASE("a store works where folders cannot be synced") {
  const TempFolder folder;
  const WhileSet cifs(folders_cannot_sync);
  for (std::uint32_t first : {0U, 100U}) {
    Store store(folder.path() / "store");
    store.put(sample_facts(first, 100));
    store.save_checkpoint("target", "graph");
  }
  CHECK(StoreMaintenance().repair(folder.path() / "store", {}).after.facts == 200);
}

TEST_CASE("a fault of the file server is waited out, and never taken for a lost lease") {
  const TempFolder folder;
  {
    Store store(folder.path());
    faults_of_the_lease = 3;
    store.put(sample_facts(0, 100));
    store.sync();
    CHECK(faults_of_the_lease == 0);
  }
  {
    StoreOptions impatient;
    impatient.lease_seconds = 0.1;
    Store store(folder.path(), impatient);
    faults_of_the_lease = 1'000'000;
    check_failure(74, "Input/output error", [&] { store.put(sample_facts(100, 100)); });
    faults_of_the_lease = 0;
  }
  CHECK(Store(folder.path()).counts().facts == 100);
}

TEST_CASE("a table that the writer deletes under a reader is no damage") {
  const TempFolder folder;
  Store(folder.path()).put(sample_facts(0, 10000));
  Store writer(folder.path(), cramped());
  const auto table = largest_file(folder.path(), ".sst");
  const Store reader(folder.path(), reading());
  // Every new table overlaps the first, through the counts, so a compaction will replace it.
  for (std::uint32_t i = 10000; path_exists(table); i += 1000) writer.put(sample_facts(i, 1000));

  SUBCASE("a local disk keeps it for the reader") {
    CHECK(StoreMaintenance().check(reader, [](KeyView) {}) == 10001);
  }
  SUBCASE("NFS does not") {
    const WhileSet nfs(deleted_files_go_stale);
    check_failure(74, "on the writer's host", [&] { all_facts(reader); });
    check_failure(74, "no damage", [&] { StoreMaintenance().check(reader, [](KeyView) {}); });
  }
}

}  // namespace sprouts::test
