// `sprouts certify`: the proof of an outcome or a nimber, for sprouts-check.
#include "master/certify/certify.h"

#include "common/base/quantities.h"
#include "common/game/position_heaps.h"
#include "common/io/output_file.h"
#include "master/cli/commands/commands.h"
#include "master/cli/console.h"
#include "master/cli/output.h"
#include "master/cli/progress_text.h"
#include "master/cli/target.h"

namespace sprouts {
namespace {

struct CertifyArguments {
  TargetArguments target;
  std::string output;
  int format = 0;
};

ExitCode certify(const Target& target, const std::string& output, int format,
                 const CommonOptions& common) {
  const Position claimed = heaps_as_lands(target.position);
  require_certifiable(claimed);
  // Before the store is made, so that a bad path changes nothing.
  const CertificatePlace place(output, format,
                               common.replacing(proof_replacement(label_of(claimed, target.play),
                                                                  target.question().want_nimber)));
  if (common.ends_dry_run()) return ExitCode::kDone;
  Session session(common.session_with_store());
  const Certificate summary =
      session.certify(target.question(), output, {.format = format, .force = common.force});
  const std::uint64_t facts = session.facts();
  session.close();
  log_counters(summary.answer.cost);

  const std::string report = printable(output) + " claims " + summary.claim + ", with " +
                             count_text(summary.nimbers, "exact fact") + " in " +
                             count_text(summary.lines, "line");
  if (is_standard_output(output)) {
    log_info(report);
  } else if (common.json) {
    Json json = answer_json(target, summary.answer, facts);
    json.update({{"certificate", output},
                 {"nimbers", summary.nimbers},
                 {"lines", summary.lines},
                 {"certificate_bytes", summary.bytes},
                 {"format", place.format()},
                 {"resumed_lines", summary.resumed_lines},
                 {"searched_again", summary.searched_again}});
    print_json(json);
  } else {
    print_line(report);
  }
  return ExitCode::kDone;
}

}  // namespace

void declare_certify(CommandLine& program, CommonOptions& common) {
  const auto arguments = std::make_shared<CertifyArguments>();
  CommandLine command =
      program.command("certify", "Write the proof of a result, for sprouts-check",
                      "sprouts certify 17 -o 17.cert\n"
                      "sprouts certify 33 -o 33.cert.zst\n"
                      "mpirun -np 9 sprouts certify 45 -o 45.proof/ --time-limit 23h\n"
                      "sprouts certify --position '0*2.12' --nimber -o land.cert");
  arguments->target.declare(command);
  command.text({"-o,--output", "FILE",
                "Compressed if its name ends in .zst, .gz or .xz; DIR/ for segments", true},
               arguments->output);
  command.number({"--format", "1|2", "The format (default: 1 for a file, 2 for a folder)"},
                 arguments->format, 1, 2);
  declare_dry_run(command, common);
  command.on_run([arguments, &common] {
    return certify(arguments->target.read(common), arguments->output, arguments->format, common);
  });
}

}  // namespace sprouts
