// The options that every command takes, declared once.
#pragma once

#include "common/base/stamp.h"
#include "common/game/surface/surface_name.h"
#include "common/guide/model/model.h"
#include "common/host/work_guard.h"
#include "common/io/replacement.h"
#include "master/campaign/result_record.h"
#include "master/cli/command_line.h"
#include "master/session/session.h"
#include "master/store/store.h"

namespace sprouts {

struct CommonOptions {
  // As typed: its `db` is set only if --db was given, and its time counts from the process's start.
  SessionOptions run;
  int genus = 0;  // From --surface: handles if positive, crosscaps if negative.
  bool json = false;
  bool quiet = false;
  bool force = false;
  bool dry_run = false;
  std::string command;  // The whole command line, as one would type it.

  // For the commands that always have a store: --db, or its default.
  std::filesystem::path db() const { return run.db.value_or("sprouts.db"); }
  // For a session that talks to the console and stops at a signal, which is caught from now on.
  // The first has a store only if --db was given.
  SessionOptions session(StoreUse use = StoreUse::kRead) const;
  SessionOptions session_with_store(StoreUse use = StoreUse::kOwn) const;
  // For a command that does not search: a quarter of --memory, so that two stores and the game's
  // caches fit.
  StoreOptions store_options(StoreAccess access) const;
  Store read_store() const { return Store(db(), store_options(StoreAccess::kRead)); }
  // The one that a search would use. The store may be null.
  SharedModel model(const Store* store) const;
  // The rule for a command's output, with --force, and with --model and --outline among the inputs.
  Replacement replacing(const Replacement& own) const;
  Recorder recorder() const { return {command, release_text()}; }
  bool out_of_time() const;
  // Empty, unless the time is up or a signal was caught.
  std::string stop_reason() const;
  // These two are for work outside a session. The guard breaks in at a signal, which is caught from
  // now on, and at the limits of time and memory.
  std::uint64_t memory_cap() const;
  WorkGuard guard() const;
  // For a command that has checked its arguments and is about to open the store: whether to stop
  // there. It refuses a memory cap that the session would.
  bool ends_dry_run() const;
  // For the commands that have no starting position.
  void refuse_surface() const;
};

void declare_common_options(CommandLine& line, CommonOptions& options);
// For the commands that job scripts run.
void declare_dry_run(CommandLine& command, CommonOptions& options);
void declare_limit_each(CommandLine& command, std::optional<double>& seconds);

}  // namespace sprouts
