#include "master/cli/common_options.h"

#include <algorithm>
#include <limits>

#include "common/base/clock.h"
#include "common/base/quantities.h"
#include "common/guide/outline/outline.h"
#include "common/host/host.h"
#include "common/host/memory_plan.h"
#include "common/host/signals.h"
#include "common/host/slurm.h"
#include "master/cli/console.h"
#include "master/cli/progress_text.h"
#include "master/store/stored_model.h"

namespace sprouts {
namespace {

constexpr int kMaxThreads = 1024;

SearchKind read_search(const std::string& name) {
  if (name == "dfpn") return SearchKind::kDfpn;
  if (name == "alpha-beta") return SearchKind::kAlphaBeta;
  throw Failure(ExitCode::kBadInput, in_quotes(name) + " is neither alpha-beta nor dfpn");
}

// A bad file is refused before anything is opened, and standard input could not be read again.
const std::string& rereadable(const std::string& name) {
  if (name.empty() || name == "-") throw Failure(ExitCode::kBadInput, "give a file's name");
  return name;
}

}  // namespace

void declare_common_options(CommandLine& line, CommonOptions& options) {
  SessionOptions& run = options.run;
  line.argument({"--db", "DIR", "The store (default: ./sprouts.db, where one is needed)"},
                [&run](const std::string& text) {
                  if (text.empty()) throw Failure(ExitCode::kBadInput, "the name is empty");
                  run.db = text;
                });
  line.number({"--threads", "T", "Search threads of each worker (default: the usable cores)"},
              run.threads, 1, kMaxThreads);
  line.parsed({"--memory", "SIZE", "Memory cap of each process, such as 4G"}, run.memory_bytes,
              read_bytes);
  line.parsed({"--time-limit", "TIME", "Save and stop after 90s, 15m, 23h or 1-00:00:00"},
              run.time_limit_seconds, read_seconds);
  line.number({"--expansion-limit", "N", "Save and stop after about N expansions"},
              run.expansion_limit, 1, std::numeric_limits<std::uint64_t>::max());
  line.parsed({"--search", "NAME", "The workers' search: alpha-beta or dfpn (default)"}, run.search,
              read_search);
  line.parsed({"--surface", "NAME", "plane, torus, klein, projective, N-handles or N-crosscaps"},
              options.genus, read_surface);
  line.number({"--seed", "S", "Seed for tie-breaking and sampling"}, run.seed, 0,
              std::numeric_limits<std::uint64_t>::max());
  line.argument({"--model", "FILE", "Order the search by this model, or by blank or shipped"},
                [&run](const std::string& text) {
                  model_named(rereadable(text));
                  run.model = text;
                });
  line.repeated({"--outline", "FILE", "Follow this outline of a proof, or none; may be repeated"},
                [&run](const std::string& text) {
                  if (text != kNoOutline) Outline::read(rereadable(text));
                  run.outlines.push_back(text);
                });
  line.flag("--learning", "Train the model while searching", [&run] { run.learning = true; });
  line.flag("--no-learning", "Keep the model as it is", [&run] { run.learning = false; });
  line.parsed({"--checkpoint-interval", "TIME", "Time between checkpoints (default: 1m)"},
              run.checkpoint_seconds, read_seconds);
  line.parsed({"--silence-limit", "TIME", "Stop if a worker is silent this long (default: 2m)"},
              run.silence_seconds, read_seconds);
  line.flag("--no-shared-table", "Have each rank of a host search on its own table",
            [&run] { run.shared_table = false; });
  line.flag("--force", options.force, "Replace a file that would otherwise be kept");
  line.flag("--json", options.json, "Print each result as one line of JSON");
  line.flag("-q,--quiet", "Show no progress, only warnings and errors", [&options] {
    options.quiet = true;
    set_log_level(LogLevel::kWarning);
  });
  line.flag("-v,--verbose", "Log more detail", [] { set_log_level(LogLevel::kDebug); });
}

SessionOptions CommonOptions::session(StoreUse use) const {
  catch_stop_signals();
  SessionOptions options = run;
  options.time_limit_seconds = run.time_limit_seconds
                                   ? *run.time_limit_seconds - seconds_since_start()
                                   : slurm_time_limit(console_log());
  options.store_use = use;
  if (use == StoreUse::kRead && run.db && !Store::exists(*run.db)) {
    log_warning("there is no store at " + printable(run.db->string()) + ", so none is used");
    options.db.reset();
  }
  options.log = console_log();
  options.stop_request = process_stop_reason;
  options.owns_process = true;
  if (!quiet) options.progress = show_session_progress;
  return options;
}

SessionOptions CommonOptions::session_with_store(StoreUse use) const {
  SessionOptions options = session(use);
  options.db = db();
  return options;
}

StoreOptions CommonOptions::store_options(StoreAccess access) const {
  constexpr std::uint64_t kPlenty = std::uint64_t{256} << 20;
  return {
      .access = access, .memory_bytes = std::min(memory_cap() / 4, kPlenty), .warn = log_warning};
}

SharedModel CommonOptions::model(const Store* store) const {
  if (!run.model.empty()) return model_named(run.model);
  return store != nullptr ? model_of(*store, console_log()) : shipped_model();
}

Replacement CommonOptions::replacing(const Replacement& own) const {
  Replacement rule = own.forced(force).reading(run.model);
  for (const std::string& outline : run.outlines) rule = rule.reading(outline);
  return rule;
}

bool CommonOptions::out_of_time() const {
  return run.time_limit_seconds && seconds_since_start() >= *run.time_limit_seconds;
}

std::string CommonOptions::stop_reason() const {
  return out_of_time() ? "reached the time limit" : process_stop_reason();
}

std::uint64_t CommonOptions::memory_cap() const {
  return choose_resources({1, run.memory_bytes}, 1, 1).memory_bytes;
}

WorkGuard CommonOptions::guard() const {
  catch_stop_signals();
  return WorkGuard([this, cap = memory_cap()](std::size_t items) {
    const std::string reason = stop_reason();
    return reason.empty() ? memory_cap_reason(cap, items) : reason;
  });
}

bool CommonOptions::ends_dry_run() const {
  if (dry_run && run.memory_bytes > 0) const MemoryPlan plan(run.memory_bytes, true, 1, false);
  return dry_run;
}

void CommonOptions::refuse_surface() const {
  if (genus == 0) return;
  throw Failure(ExitCode::kBadInput,
                "--surface applies to a count of spots; a position carries its own, as in 0*3@1");
}

void declare_dry_run(CommandLine& command, CommonOptions& options) {
  command.flag("--dry-run", options.dry_run, "Check the arguments, and do nothing else");
}

void declare_limit_each(CommandLine& command, std::optional<double>& seconds) {
  command.parsed({"--limit-each", "TIME", "Leave a position open after this long, and go on"},
                 seconds, read_seconds);
}

}  // namespace sprouts
