// `sprouts status`: what a store holds and how its run is doing. It only reads.
#include <algorithm>

#include "master/cli/commands.h"
#include "master/cli/json.h"
#include "master/cli/output.h"
#include "master/cli/quantities.h"
#include "master/cli/store_access.h"
#include "master/store/plain_files.h"
#include "master/store/run_log.h"
#include "master/store/writer_lease.h"

namespace sprouts {
namespace {

struct Status {
  bool exists = false;
  StoreCounts counts;
  std::uint64_t bytes = 0;
  RunTotals totals;
  std::optional<RunStatus> run;
  std::optional<LeaseHolder> writer;

  bool live() const {
    return run && run->state == RunState::kRunning && writer && writer->token == run->writer;
  }

  const char* state() const {
    if (!run) return exists ? "idle" : "none";
    if (run->state == RunState::kRunning) return live() ? "running" : "interrupted";
    if (run->state == RunState::kSolved) return "solved";
    return run->state == RunState::kStopped ? "stopped" : "failed";
  }
};

// Files come and go meanwhile.
std::uint64_t bytes_in(const std::filesystem::path& folder) {
  std::uint64_t bytes = 0;
  std::error_code error;
  for (std::filesystem::recursive_directory_iterator entry(folder, error), end;
       !error && entry != end; entry.increment(error)) {
    std::error_code gone;
    const std::uintmax_t size = entry->file_size(gone);
    if (!gone) bytes += size;
  }
  return bytes;
}

Status read_status(const CommonOptions& common) {
  Status status;
  // Asked first, so that a run that ends just now is not taken for one that was killed.
  status.writer = live_writer(common.db());
  status.exists = Store::exists(common.db()) || std::filesystem::is_regular_file(common.db());
  if (!status.exists) return status;
  const Store store(common.db(), store_options(common, StoreAccess::kRead));
  status.counts = store.counts();
  status.totals = store_totals(store);
  status.run = latest_run(store);
  if (!status.writer) status.writer = live_writer(common.db());
  status.bytes = bytes_in(common.db());
  return status;
}

double age_of(double time) { return std::max(0.0, unix_time() - time); }

Json status_json(const Status& status, const std::string& db) {
  Json json;
  json.set("db", db)
      .set("state", status.state())
      .set("live", status.writer.has_value())
      .set("facts", status.counts.facts)
      .set("misere_facts", status.counts.misere_facts)
      .set("partial_facts", status.counts.partial_facts)
      .set("hints", status.counts.hints)
      .set("false_hints", status.counts.false_hints)
      .set("bytes", status.bytes)
      .set("expansions", status.totals.expansions)
      .set("seconds", status.totals.seconds)
      .set("core_hours", status.totals.core_seconds / 3600);
  if (status.writer) json.set("writer", status.writer->identity.description());
  if (!status.run) return json;
  const RunStatus& run = *status.run;
  json.set("target", run.target);
  if (!run.result.empty()) json.set("result", run.result);
  json.set("legs", run.totals.legs)
      .set("target_expansions", run.totals.expansions)
      .set("target_seconds", run.totals.seconds)
      .set("target_core_hours", run.totals.core_seconds / 3600)
      .set("leg_expansions", run.leg.expansions)
      .set("leg_facts", run.leg_facts)
      .set("leg_seconds", run.leg.seconds)
      .set("expansions_per_second", run.leg.expansions_per_second)
      .set("workers", run.leg.workers)
      .set("threads", run.leg.threads)
      .set("busy", run.leg.busy)
      .set("tree_nodes", run.leg.tree_nodes)
      .set("proof_number", run.leg.proof_number)
      .set("disproof_number", run.leg.disproof_number)
      .set("update_age_seconds", age_of(run.updated_at));
  if (run.checkpoint_at > 0) json.set("checkpoint_age_seconds", age_of(run.checkpoint_at));
  return json;
}

void print_row(std::string name, const std::string& text) {
  name.resize(12, ' ');
  print_line(name + text);
}

std::string totals_text(const RunTotals& totals) {
  return count_text(totals.legs, "leg") + ", " + seconds_text(totals.seconds) + ", " +
         rounded_text(totals.core_seconds / 3600) + " core-hours, " +
         count_text(totals.expansions, "expansion");
}

void print_run(const Status& status) {
  const RunStatus& run = *status.run;
  const LegProgress& leg = run.leg;
  const bool open = run.state != RunState::kSolved;
  print_row("target", printable(run.target));
  print_row("state", status.state() + (run.result.empty() ? "" : ": " + printable(run.result)) +
                         " (as of " + seconds_text(age_of(run.updated_at)) + " ago)" +
                         (open && !status.live() ? "; the same command goes on" : ""));
  if (open) {
    print_row("progress", "proof number " + rounded_text(leg.proof_number) + ", disproof number " +
                              rounded_text(leg.disproof_number) + ", " +
                              count_text(leg.tree_nodes, "node") + " in the master's graph");
  }
  print_row(status.live() ? "this leg" : "last leg",
            seconds_text(leg.seconds) + ", " + count_text(leg.expansions, "expansion") + ", " +
                count_text(run.leg_facts, "new fact"));
  if (status.live()) {
    print_row("rate", rounded_text(leg.expansions_per_second) + " expansions a second");
    print_row("workers", std::to_string(leg.workers) + ", with " +
                             count_text(leg.threads, "thread") + ", " +
                             std::to_string(static_cast<int>(100 * leg.busy)) + "% busy");
  }
  print_row("so far", totals_text(run.totals));
  if (open) {
    print_row("checkpoint", run.checkpoint_at > 0 ? seconds_text(age_of(run.checkpoint_at)) + " ago"
                                                  : "none yet");
  }
  if (status.totals.legs != run.totals.legs) print_row("all targets", totals_text(status.totals));
}

void print_status(const Status& status, const std::string& db) {
  if (!status.exists) return print_line("There is no store at " + printable(db) + " yet.");
  const StoreCounts& counts = status.counts;
  print_row("store", printable(db) + ", " + bytes_text(status.bytes));
  print_row(
      "facts",
      count_text(counts.facts) + " proved" +
          (counts.misere_facts > 0 ? " (" + count_text(counts.misere_facts) + " misere)" : "") +
          ", " + count_text(counts.partial_facts) + " partial");
  if (counts.hints + counts.false_hints > 0) {
    print_row("hints", count_text(counts.hints) + " unproved, " + count_text(counts.false_hints) +
                           " found false");
  }
  if (status.writer) print_row("writer", printable(status.writer->identity.description()));
  if (status.run) print_run(status);
}

}  // namespace

void declare_status(CommandLine& program, const CommonOptions& common) {
  CommandLine command =
      program.command("status", "Show what a store holds and how its run is doing",
                      "sprouts status\n"
                      "sprouts status --db runs/63 --json");
  command.on_run([&common] {
    const Status status = read_status(common);
    if (common.json) {
      print_line(status_json(status, common.db()).text());
    } else {
      print_status(status, common.db());
    }
    return ExitCode::kDone;
  });
}

}  // namespace sprouts
