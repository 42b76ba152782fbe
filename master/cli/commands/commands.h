// The commands. Each has a file of its own, which declares its arguments and its action.
#pragma once

#include "master/cli/common_options.h"
#include "master/cli/console.h"
#include "master/cli/output.h"

namespace sprouts {

// Prints a command's one result in the form that was asked for, and returns the code.
inline ExitCode conclude(const CommonOptions& common, const Json& json, const std::string& text,
                         ExitCode code = ExitCode::kDone) {
  print_line(common.json ? json_text(json) : text);
  return code;
}

// `common` is filled in before an action runs, and outlives it.
void declare_solve(CommandLine& program, CommonOptions& common);
void declare_nimbers(CommandLine& program, const CommonOptions& common);
void declare_family(CommandLine& program, CommonOptions& common);
void declare_moves(CommandLine& program, const CommonOptions& common);
void declare_lookup(CommandLine& program, const CommonOptions& common);
void declare_replay(CommandLine& program, const CommonOptions& common);
void declare_play(CommandLine& program, const CommonOptions& common);
void declare_draw(CommandLine& program, const CommonOptions& common);
void declare_campaign(CommandLine& program, CommonOptions& common);
void declare_certify(CommandLine& program, CommonOptions& common);
void declare_outline(CommandLine& program, const CommonOptions& common);
void declare_bundle(CommandLine& program, const CommonOptions& common);
void declare_status(CommandLine& program, const CommonOptions& common);
void declare_estimate(CommandLine& program, const CommonOptions& common);
void declare_split(CommandLine& program, const CommonOptions& common);
void declare_equiv(CommandLine& program, const CommonOptions& common);
void declare_study(CommandLine& program, const CommonOptions& common);
void declare_report(CommandLine& program, const CommonOptions& common);
void declare_model(CommandLine& program, const CommonOptions& common);
void declare_db(CommandLine& program, const CommonOptions& common);

}  // namespace sprouts
