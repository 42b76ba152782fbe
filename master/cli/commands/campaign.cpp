// `sprouts campaign`: solves a range of starting positions on one store, and keeps their ledger.
#include "common/base/quantities.h"
#include "master/campaign/campaign_text.h"
#include "master/certify/certify.h"
#include "master/cli/commands/commands.h"
#include "master/cli/progress_text.h"
#include "master/cli/target.h"

namespace sprouts {
namespace {

struct CampaignArguments {
  std::vector<int> spots;
  bool misere = false;
  bool check = false;
  bool proved = false;
  int format = 0;
  std::optional<std::string> certificates;
};

Json row_json(const Series& series, const CampaignRow& row, std::uint64_t facts,
              std::optional<double> next_core_hours) {
  const LedgerEntry& entry = row.entry;
  Json json =
      answer_json(starting_target(entry.spots, series.genus, series.play()), row.answer, facts);
  const auto compare = [&](const std::string& name, std::optional<bool> wins) {
    json[name] = wins ? Json(*wins ? "win" : "loss") : Json();
    json["matches_" + name] =
        wins && row.answer.outcome != Outcome::kUnknown ? Json(*wins == entry.wins) : Json();
  };
  compare("conjecture", series.conjectured(entry.spots));
  compare("published", series.published(entry.spots));
  json.update({{"checked", entry.checked},
               {"proved", entry.proved()},
               {"total_expansions", entry.expansions},
               {"total_core_seconds", entry.core_seconds},
               {"total_cpu_seconds", entry.cpu_seconds}});
  if (entry.outlined) json["outlined"] = true;
  if (entry.refused()) json["refused_by"] = entry.refused_by();
  if (!entry.model_sha256.empty()) json["model_sha256"] = entry.model_sha256;
  if (entry.checked) {
    json.update({{"proof_nimbers", entry.proof_nimbers},
                 {"proof_lines", entry.proof_lines},
                 {"certificate", entry.certificate},
                 {"certificate_bytes", entry.certificate_bytes},
                 {"certificate_sha256", entry.certificate_sha256}});
  }
  if (next_core_hours) json["next_core_hours"] = *next_core_hours;
  return json;
}

ExitCode run_campaign(const CampaignArguments& arguments, const CommonOptions& common) {
  if (arguments.certificates && (!arguments.check || arguments.certificates->empty())) {
    throw Failure(ExitCode::kBadInput, "--certificates needs a folder's name, and --check");
  }
  if (arguments.format != 0 && !arguments.check)
    throw Failure(ExitCode::kBadInput, "--format needs --check");
  if (arguments.proved && !arguments.check)
    throw Failure(ExitCode::kBadInput, "--proved needs --check");
  const Series series{common.genus, arguments.misere};
  require_playable(series.start(arguments.spots.back()), series.play());
  // Before the session, so that a refusal changes nothing.
  std::optional<ProofAuditor> auditor;
  if (arguments.check) {
    require_certifiable(series.start(arguments.spots.back()));
    auditor.emplace(AuditOptions{arguments.certificates.value_or(common.db() / "certificates"),
                                 common.run.threads, common.run.memory_bytes, common.quiet,
                                 console_log(), clear_progress, arguments.format, arguments.proved,
                                 common.force, !arguments.certificates && arguments.format == 0,
                                 common.recorder()});
    if (!Store::exists(common.db())) auditor->require_places(series, arguments.spots, {});
  }
  if (common.ends_dry_run()) return ExitCode::kDone;
  Session session(common.session_with_store());
  Campaign campaign(session, series, auditor ? &*auditor : nullptr, common.recorder(),
                    console_log(), allows_shipped_outlines(common.run.outlines));
  if (auditor) auditor->require_places(series, arguments.spots, campaign.ledger());

  if (!common.json) print_line(campaign_heading());
  CampaignTally tally;
  for (const int spots : arguments.spots) {
    const CampaignRow row = campaign.settle(spots);
    tally.add(series, row);
    log_counters(row.answer.cost);
    print_line(common.json ? json_text(row_json(series, row, session.facts(),
                                                campaign.next_core_hours(spots)))
                           : campaign_row_text(series, row));
    if (tally.stopped) break;
  }
  if (auditor && !tally.stopped) auditor->finish(session);
  const auto summary = tally.summary(series, arguments.spots.size(), campaign.outlook());
  session.close();
  if (!common.json) print_line("");
  for (const std::string& line : summary) (common.json ? log_info : print_line)(line);
  if (tally.failed) return ExitCode::kCheckFailed;
  return tally.stopped ? ExitCode::kStopped : ExitCode::kDone;
}

}  // namespace

void declare_campaign(CommandLine& program, CommonOptions& common) {
  const auto arguments = std::make_shared<CampaignArguments>();
  CommandLine command =
      program.command("campaign", "Solve a range of n and compare it with the conjecture",
                      "sprouts campaign 1..23 --check\n"
                      "sprouts campaign 1..12,17,22 --json\n"
                      "mpirun -np 9 sprouts campaign 1..56 --db runs/all --time-limit 23h");
  command.argument(
      {"SPOTS", "", "Numbers and ranges, such as 1..44 or 3,9,15..17", true},
      [arguments](const std::string& text) { arguments->spots = read_ranges(text, 1, kMaxSpots); });
  command.flag("--check", arguments->check, "Certify each n and run sprouts-check on it");
  command.text({"--certificates", "DIR", "Where --check keeps them (default: STORE/certificates)"},
               arguments->certificates);
  command.number(
      {"--format", "1|2", "Of the certificates; in format 2 they share segments (default: 2)"},
      arguments->format, 1, 2);
  command.flag("--proved", arguments->proved,
               "Have the proved checker accept each certificate too");
  command.flag("--misere", arguments->misere, "The player who cannot move wins");
  declare_dry_run(command, common);
  command.on_run([arguments, &common] { return run_campaign(*arguments, common); });
}

}  // namespace sprouts
