// The program `sprouts`. Rank 0 parses and runs a command; every other rank works for it.
#include <algorithm>
#include <csignal>
#include <filesystem>
#include <new>

#include "common/base/stamp.h"
#include "common/base/text.h"
#include "common/host/host.h"
#include "common/host/launcher.h"
#include "common/host/signals.h"
#include "common/io/system_fault.h"
#include "master/cli/commands/commands.h"
#include "master/cli/console.h"
#include "master/cli/output.h"
#include "master/run/launch.h"

namespace sprouts {
namespace {

constexpr const char* kFooter = R"(Examples:
  sprouts solve 17
  sprouts solve --position '0*4.AB|0*3.AB' --nimber
  mpirun -np 3 sprouts solve 22 --db runs/22 --time-limit 23h
  sprouts campaign 1..23 --check && sprouts report -o report.html
  sprouts certify 17 -o 17.cert && sprouts-check 17.cert

Exit codes:
  0 done, 1 a check said no, 2 bad input, 3 undecided, 70 internal error,
  74 storage failed or is in use, 75 stopped with everything saved)";

ExitCode run_command(int argc, char** argv, Launch& launch) {
  CommonOptions common;
  common.run.launch = &launch;
  common.command = "sprouts";
  for (int i = 1; i < argc; ++i) common.command.append(" ").append(shell_word(argv[i]));
  CommandLine program("sprouts", "Solves the game of Sprouts, alone or on a cluster.",
                      release_text(), kFooter);
  declare_solve(program, common);
  declare_nimbers(program, common);
  declare_family(program, common);
  declare_moves(program, common);
  declare_lookup(program, common);
  declare_replay(program, common);
  declare_play(program, common);
  declare_draw(program, common);
  declare_campaign(program, common);
  declare_certify(program, common);
  declare_outline(program, common);
  declare_bundle(program, common);
  declare_status(program, common);
  declare_estimate(program, common);
  declare_split(program, common);
  declare_equiv(program, common);
  declare_study(program, common);
  declare_report(program, common);
  declare_model(program, common);
  declare_db(program, common);
  program.everywhere("Common options", std::span(argv, argc),
                     [&](CommandLine& line) { declare_common_options(line, common); });
  const ExitCode code = program.run(argc, argv);
  clear_progress();
  return code;
}

// The arguments may be what is wrong, so this does not wait for them to be parsed.
bool wants_json(std::span<char*> arguments) {
  return std::ranges::count(arguments, std::string_view("--json")) > 0;
}

int report_failure(ExitCode code, const std::string& message, bool json) {
  log_error(message);
  if (json) print_error_object(code, message);
  return static_cast<int>(code);
}

template <typename Action>
int exit_code_of(const Action& action, bool json) {
  try {
    return action();
  } catch (const Failure& failure) {
    return report_failure(failure.code(), failure.what(), json);
  } catch (const std::filesystem::filesystem_error& error) {
    const Failure failure =
        system_fault("use " + printable(error.path1().string()), error.code().value());
    return report_failure(failure.code(), failure.what(), json);
  } catch (const std::bad_alloc&) {
    return report_failure(ExitCode::kInternal,
                          "out of memory: give --memory a cap that this machine can meet", json);
  } catch (const std::exception& error) {
    return report_failure(ExitCode::kInternal, std::string("internal error: ") + error.what(),
                          json);
  }
}

}  // namespace
}  // namespace sprouts

int main(int argc, char** argv) {
  using sprouts::exit_code_of;
  // A write past `ulimit -f` then fails with a message, like one to a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  sprouts::spare_address_space();
  sprouts::return_large_blocks();
  sprouts::allow_many_open_files();
  const bool json = sprouts::wants_json(std::span(argv, argc));
  return exit_code_of(
      [&] {
        const bool workers = sprouts::may_use_workers({argv + 1, argv + argc});
        // A signal may come while MPI starts, and every rank gets it.
        if (workers && sprouts::launched_ranks() > 1) sprouts::catch_stop_signals();
        sprouts::Launch launch(sprouts::console_log(), workers);
        if (!launch.is_master()) return launch.serve();
        // The message must be out before the workers are released and the launcher ends the job.
        return launch.finish(exit_code_of(
            [&] { return static_cast<int>(sprouts::run_command(argc, argv, launch)); }, json));
      },
      json);
}
