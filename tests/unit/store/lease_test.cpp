#include <unistd.h>

#include <atomic>
#include <map>

#include "common/io/files.h"
#include "master/store/writer_lease.h"
#include "tests/unit/store/sample_facts.h"

namespace sprouts::test {
namespace {

namespace fs = std::filesystem;

WriterIdentity far_away() { return {"node7", "another kernel", "4711", "1", "", "", ""}; }

fs::path lease_of(const fs::path& folder, const std::string& token = "123456789012345678") {
  return folder / ("writer." + token);
}

void plant_lease(const fs::path& lease, const WriterIdentity& identity) {
  make_folder(lease);
  write_file(lease / "owner", identity.text());
}

StoreOptions with_lease(double seconds, std::string* warnings = nullptr) {
  StoreOptions options = cramped();
  options.lease_seconds = seconds;
  if (warnings != nullptr)
    options.warn = [warnings](const std::string& text) { *warnings += text; };
  return options;
}

std::map<std::string, std::string> contents(const fs::path& folder) {
  std::map<std::string, std::string> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files[entry.path()] = read_file(entry.path()).value_or("");
  }
  return files;
}

class ScopedVariable {
 public:
  ScopedVariable(std::string name, const std::string& value) : name_(std::move(name)) {
    if (const char* before = std::getenv(name_.c_str())) before_ = before;
    setenv(name_.c_str(), value.c_str(), 1);
  }
  ~ScopedVariable() {
    before_ ? setenv(name_.c_str(), before_->c_str(), 1) : unsetenv(name_.c_str());
  }
  ScopedVariable(const ScopedVariable&) = delete;
  ScopedVariable& operator=(const ScopedVariable&) = delete;

 private:
  std::string name_;
  std::optional<std::string> before_;
};

void write_squeue(const fs::path& folder, const std::string& script) {
  write_file(folder / "squeue", "#!/bin/sh\n" + script + "\n");
  fs::permissions(folder / "squeue", fs::perms::owner_all);
}

}  // namespace

TEST_CASE("a writer waits for a brief one, and replaces it if it overstays") {
  const TempFolder folder;
  StoreOptions brief = cramped();
  brief.brief = true;
  Store first(folder.path(), brief);
  CHECK(live_writer(folder.path())->brief);
  first.put(sample_facts(0, 10));
  std::string warnings;
  const Store second(folder.path(), with_lease(0.2, &warnings));
  CHECK(warnings.find("only for a moment") != std::string::npos);
  CHECK(!live_writer(folder.path())->brief);
  CHECK(second.counts() == first.counts());
}

TEST_CASE("a second writer is refused, also where file locks do not hold") {
  const TempFolder folder;
  Store first(folder.path());
  fs::remove(folder.path() / "LOCK");
  check_failure(74, "in use by another run, process " + std::to_string(getpid()),
                [&] { Store(folder.path()).counts(); });
  CHECK(live_writer(folder.path())->token == first.lease_token());
  CHECK(first.put(sample_facts(0, 10)) == 10);
}

TEST_CASE("a writer on another host keeps the store for as long as it renews its lease") {
  const TempFolder folder;
  const WriterLease remote(folder.path(), with_lease(0.2));
  plant_lease(lease_of(folder.path(), remote.token()), far_away());
  check_failure(74, "4711 on node7", [&] { Store(folder.path()).counts(); });
  CHECK(remote.held());
}

TEST_CASE("a writer whose pid now belongs to another process is replaced at once") {
  const TempFolder folder;
  WriterIdentity gone = WriterIdentity::of_this_process();
  gone.started += "0";
  plant_lease(lease_of(folder.path()), gone);
  CHECK(!live_writer(folder.path()));
  std::string warnings;
  const Store store(folder.path(), with_lease(1e6, &warnings));
  CHECK(warnings.ends_with("which is dead"));
}

TEST_CASE("a silent writer is replaced when its lease runs out, and never writes again") {
  const TempFolder folder;
  std::optional<Store> stalled(std::in_place, folder.path());
  stalled->put(sample_facts(0, 100));
  stalled->save_checkpoint("target", "old");
  plant_lease(lease_of(folder.path(), stalled->lease_token()), far_away());
  {
    std::string warnings;
    // It may have to try again, if the other happens to renew just then.
    std::optional<Store> successor;
    while (failure_of([&] {
             successor.emplace(folder.path(), with_lease(0.2, &warnings));
           }).find("in use") != std::string::npos) {
    }
    REQUIRE(successor.has_value());
    CHECK(warnings.ends_with("let its lease run out"));
    successor->put(sample_facts(100, 100));
  }
  const auto before = contents(folder.path());
  check_failure(74, "has lost the store", [&] { stalled->save_checkpoint("target", "late"); });
  check_failure(74, "has lost the store", [&] { stalled->put(sample_facts(500, 1)); });
  stalled->remove_checkpoints("target");
  stalled.reset();
  CHECK(contents(folder.path()) == before);
  CHECK(all_facts(Store(folder.path())) == sample_facts(0, 200));
}

TEST_CASE("of threads that claim the lease at once, never two hold it") {
  const TempFolder folder;
  std::atomic<int> holders = 0;
  std::atomic<int> turns = 0;
  std::atomic<int> overlaps = 0;
  const auto contend = [&] {
    for (int i = 0; i < 15; ++i) {
      failure_of([&] {
        const WriterLease lease(folder.path(), {});
        ++holders;
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
        overlaps += holders-- > 1 || !lease.held() ? 1 : 0;
        ++turns;
      });
    }
  };
  {
    const std::array<std::jthread, 4> threads{std::jthread(contend), std::jthread(contend),
                                              std::jthread(contend), std::jthread(contend)};
  }
  CHECK(overlaps == 0);
  CHECK(turns >= 15);
  CHECK(names_in(folder.path()).empty());
}

TEST_CASE("Slurm's word on a writer") {
  WriterIdentity writer = far_away();
  writer.slurm_job = "99";
  WriterIdentity self = writer;
  CHECK(ask_slurm(writer, self) == Liveness::kUnknown);
  self.slurm_restarts = "1";
  CHECK(ask_slurm(writer, self) == Liveness::kDead);

  self.slurm_job = "100";
  const TempFolder folder;
  const ScopedVariable path("PATH", folder.path());
  const auto verdict = [&](const std::string& script) {
    write_squeue(folder.path(), script);
    return ask_slurm(writer, self);
  };
  CHECK(ask_slurm(writer, self) == Liveness::kUnknown);
  for (const char* script :
       {"true", "echo", "echo 99 RUNNING", "echo 99 COMPLETING", "echo 199 COMPLETED",
        "echo 98 FAILED; echo 99 RUNNING", "echo 99 FAILED; exit 1",
        "echo Unable to contact slurm controller >&2; exit 1",
        "echo slurm_load_jobs error: Invalid job id specified >&2; exit 1"}) {
    CAPTURE(std::string(script));
    CHECK(verdict(script) == Liveness::kUnknown);
  }
  CHECK(verdict("echo 99 NODE_FAIL") == Liveness::kDead);
  CHECK(verdict("echo a warning >&2; echo 98 RUNNING; echo 99 TIMEOUT") == Liveness::kDead);
  for (const std::string name : {"SQUEUE_PARTITION", "SQUEUE_USERS", "SLURM_CLUSTERS"}) {
    const ScopedVariable filter(name, "other");
    CHECK(verdict("[ -n \"$" + name + "\" ] || echo 99 FAILED") == Liveness::kDead);
  }
  writer.slurm_cluster = "elsewhere";
  CHECK(verdict("echo 99 NODE_FAIL") == Liveness::kUnknown);
  writer.slurm_cluster = "";
  writer.slurm_job = "9; true";
  CHECK(verdict("echo '9; true NODE_FAIL'") == Liveness::kUnknown);
}

TEST_CASE("a writer whose job has ended is replaced only once it has stopped renewing") {
  const TempFolder folder;
  const ScopedVariable path("PATH", folder.path());
  write_squeue(folder.path(), "echo 99 NODE_FAIL");
  WriterIdentity writer = far_away();
  writer.slurm_cluster = WriterIdentity::of_this_process().slurm_cluster;
  writer.slurm_job = "99";
  {
    const WriterLease remote(folder.path(), with_lease(4));
    plant_lease(lease_of(folder.path(), remote.token()), writer);
    check_failure(74, "Slurm job 99", [&] { Store(folder.path()).counts(); });
    CHECK(remote.held());
  }
  plant_lease(lease_of(folder.path()), writer);
  std::string warnings;
  const Store store(folder.path(), with_lease(100, &warnings));
  CHECK(warnings.ends_with("has ended, says Slurm"));
}

}  // namespace sprouts::test
