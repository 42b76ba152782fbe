// The options that every command takes, declared once.
#pragma once

#include "master/cli/command_line.h"
#include "master/cli/driver/run_options.h"

namespace sprouts {

struct CommonOptions {
  RunOptions run;  // Its `db` is set only if --db was given.
  int genus = 0;   // From --surface: handles if positive, crosscaps if negative.
  bool json = false;
  std::string command;  // The whole command line, as one would type it.

  // For the commands that always have a store: --db, or its default.
  std::filesystem::path db() const { return run.db.value_or("sprouts.db"); }
  RunOptions run_with_store() const {
    RunOptions options = run;
    options.db = db();
    return options;
  }
  // For the commands that have no starting position.
  void refuse_surface() const;
};

// Call it after the last command is declared.
void declare_common_options(CommandLine& program, CommonOptions& options);

// "plane", "torus", "klein", "projective", "2" (handles), "-3" (crosscaps), "3-crosscaps".
int read_surface(std::string_view name);
std::string surface_name(int genus);

}  // namespace sprouts
