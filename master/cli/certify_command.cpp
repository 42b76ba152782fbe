// `sprouts certify`: the proof of an outcome or a nimber, for sprouts-check.
#include "master/cli/certify_command.h"

#include "common/game/surface/surface_game.h"
#include "master/certify/misere_writer.h"
#include "master/cli/certify/local_prover.h"
#include "master/cli/chore.h"
#include "master/cli/commands.h"
#include "master/cli/driver/log.h"
#include "master/cli/driver/memory_plan.h"
#include "master/cli/output.h"
#include "master/cli/quantities.h"
#include "master/store/store.h"

namespace sprouts {
namespace {

constexpr std::uint64_t kLinesBetweenPauses = 1024;

struct CertifyArguments {
  TargetArguments target;
  std::string output;
};

ExitCode certify(const Target& target, const std::string& output, const CommonOptions& common) {
  require_certifiable(target);
  // Before the search, so that a bad path costs nothing.
  CertificateFile file(output);
  Session session(common.run_with_store());
  Question question = target.question();
  question.want_move = false;
  const Answer answer = session.solve(question);
  if (!answer.complete) {
    session.close();
    throw Failure(ExitCode::kStopped,
                  "stopped before the result was known, so there is no certificate yet; the same "
                  "command goes on");
  }
  const CertificateSummary summary = write_certificate(session, target, common.run, file);
  const std::uint64_t facts = session.store()->counts().facts;
  session.close();

  const std::string report = printable(output) + " claims " + summary.claim + ", with " +
                             count_text(summary.nimbers, "exact fact") + " in " +
                             count_text(summary.lines, "line");
  if (file.is_standard_output()) {
    log_info(report);
  } else if (common.json) {
    print_line(answer_json(target, answer, facts)
                   .set("certificate", output)
                   .set("nimbers", summary.nimbers)
                   .set("lines", summary.lines)
                   .set("certificate_bytes", summary.bytes)
                   .text());
  } else {
    print_line(report);
  }
  return ExitCode::kDone;
}

}  // namespace

void require_certifiable(const Target& target) {
  if (!surface::is_plane(target.position)) {
    throw Failure(ExitCode::kBadInput, "certificates cover the plane only");
  }
}

CertificateSummary write_certificate(Session& session, const Target& target,
                                     const RunOptions& options, CertificateFile& file) {
  require_certifiable(target);
  const bool own_tables = session.tables() == nullptr;
  const std::size_t share =
      MemoryPlan(session.memory_bytes(), true, own_tables ? 0 : session.threads(), own_tables)
          .certificate;
  std::optional<SearchTables> spare_tables;
  SearchTables& tables = own_tables ? spare_tables.emplace(share / 2) : *session.tables();
  const std::size_t rest = own_tables ? share / 2 : share;

  CommonOptions common;
  common.run = options;
  const Chore chore("certifying " + target.label(), common);
  std::uint64_t lines = 0;
  LocalProver prover(tables, session.store(),
                     {.kind = common.run.search, .seed = common.run.seed, .cache_bytes = rest / 8},
                     [&] { chore(lines); });
  const auto write_line = [&](std::string_view line) {
    file.write_line(line);
    if (++lines % kLinesBetweenPauses == 0) chore(lines);
  };
  const bool misere = target.play == Play::kMisere;
  prover.warm_up(misere ? Variant::kMisere : Variant::kPlane);
  CertificateSummary summary =
      misere ? MisereWriter(prover, rest / 8 * 7, write_line).write(target.position)
             : CertificateWriter(prover, rest / 8 * 7, write_line)
                   .write(target.position, target.nimber);
  summary.bytes = file.commit();
  return summary;
}

void declare_certify(CommandLine& program, const CommonOptions& common) {
  const auto arguments = std::make_shared<CertifyArguments>();
  CommandLine command =
      program.command("certify", "Write the proof of a result, for sprouts-check",
                      "sprouts certify 17 -o 17.cert\n"
                      "sprouts certify 33 -o 33.cert.zst\n"
                      "sprouts certify --position '0*2.12' --nimber -o land.cert");
  arguments->target.declare(command);
  command.text({"-o,--output", "FILE", "Compressed if its name ends in .zst", true},
               arguments->output);
  command.on_run([arguments, &common] {
    return certify(arguments->target.read(common), arguments->output, common);
  });
}

}  // namespace sprouts
