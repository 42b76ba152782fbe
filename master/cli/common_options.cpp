#include "master/cli/common_options.h"

#include <limits>

#include "common/base/clock.h"
#include "common/base/quantities.h"
#include "common/guide/model/model.h"
#include "common/host/memory_plan.h"
#include "common/host/signals.h"
#include "common/host/slurm.h"
#include "master/cli/console.h"
#include "master/cli/output.h"
#include "master/cli/progress_text.h"
#include "master/store/store.h"

namespace sprouts {
namespace {

constexpr int kMaxThreads = 1024;

SearchKind read_search(const std::string& name) {
  if (name == "dfpn") return SearchKind::kDfpn;
  if (name == "alpha-beta") return SearchKind::kAlphaBeta;
  throw Failure(ExitCode::kBadInput, in_quotes(name) + " is neither alpha-beta nor dfpn");
}

void declare_on(CommandLine& line, CommonOptions& options) {
  SessionOptions& run = options.run;
  line.argument({"--db", "DIR", "The store (default: ./sprouts.db, where one is needed)"},
                [&run](const std::string& text) {
                  if (text.empty()) throw Failure(ExitCode::kBadInput, "the name is empty");
                  run.db = text;
                });
  line.number({"--threads", "T", "Search threads of each worker (default: the usable cores)"},
              run.threads, 1, kMaxThreads);
  line.argument({"--memory", "SIZE", "Memory cap of each process, such as 4G"},
                [&run](const std::string& text) { run.memory_bytes = read_bytes(text); });
  line.argument({"--time-limit", "TIME", "Save and stop after 90s, 15m, 23h or 1-00:00:00"},
                [&run](const std::string& text) { run.time_limit_seconds = read_seconds(text); });
  line.number({"--expansion-limit", "N", "Save and stop after about N expansions"},
              run.expansion_limit, 1, std::numeric_limits<std::uint64_t>::max());
  line.argument({"--search", "NAME", "The workers' search: alpha-beta or dfpn (default)"},
                [&run](const std::string& text) { run.search = read_search(text); });
  line.argument({"--surface", "NAME", "plane, torus, klein, projective, N-handles or N-crosscaps"},
                [&options](const std::string& text) { options.genus = read_surface(text); });
  line.number({"--seed", "S", "Seed for tie-breaking and sampling"}, run.seed, 0,
              std::numeric_limits<std::uint64_t>::max());
  line.argument({"--model", "FILE", "Order the search by this model, or by blank or shipped"},
                [&run](const std::string& text) {
                  // A bad one is refused before anything is opened. Standard input could not be
                  // read again.
                  if (text.empty() || text == "-")
                    throw Failure(ExitCode::kBadInput, "give a file's name");
                  model_named(text);
                  run.model = text;
                });
  line.flag("--learning", "Train the model while searching", [&run] { run.learning = true; });
  line.flag("--no-learning", "Keep the model as it is", [&run] { run.learning = false; });
  line.argument({"--checkpoint-interval", "TIME", "Time between checkpoints (default: 1m)"},
                [&run](const std::string& text) { run.checkpoint_seconds = read_seconds(text); });
  line.argument({"--silence-limit", "TIME", "Stop if a worker is silent this long (default: 2m)"},
                [&run](const std::string& text) { run.silence_seconds = read_seconds(text); });
  line.flag("--force", options.force, "Replace a file that would otherwise be kept");
  line.flag("--json", options.json, "Print each result as one line of JSON");
  line.flag("-q,--quiet", "Show no progress, only warnings and errors", [&options] {
    options.quiet = true;
    set_log_level(LogLevel::kWarning);
  });
  line.flag("-v,--verbose", "Log more detail", [] { set_log_level(LogLevel::kDebug); });
}

}  // namespace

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

Replacement CommonOptions::replacing(const Replacement& own) const {
  return own.forced(force).reading(run.model);
}

bool CommonOptions::out_of_time() const {
  return run.time_limit_seconds && seconds_since_start() >= *run.time_limit_seconds;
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

void declare_common_options(CommandLine& program, CommonOptions& options) {
  program.everywhere("Common options",
                     [&options](CommandLine& line) { declare_on(line, options); });
}

}  // namespace sprouts
