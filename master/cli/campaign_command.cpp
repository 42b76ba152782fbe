// `sprouts campaign`: solves a range of starting positions on one store, and keeps their ledger.
#include <algorithm>

#include "master/cli/campaign/forecast.h"
#include "master/cli/campaign/proof_audit.h"
#include "master/cli/campaign/series.h"
#include "master/cli/certify_command.h"
#include "master/cli/commands.h"
#include "master/cli/driver/log.h"
#include "master/cli/output.h"
#include "master/cli/quantities.h"
#include "master/store/plain_files.h"
#include "master/store/run_log.h"

namespace sprouts {
namespace {

struct CampaignArguments {
  std::vector<int> spots;
  bool misere = false;
  bool check = false;
  std::optional<std::string> certificates;
};

const char* outcome_word(std::optional<bool> wins) {
  if (!wins) return "-";
  return *wins ? "win" : "loss";
}

void print_columns(const std::array<std::string, 8>& cells, const std::string& note = {}) {
  constexpr std::array<std::size_t, 8> kWidths{3, 9, 12, 11, 16, 14, 15, 9};
  std::string line;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    line += std::string(kWidths[i] - std::min(cells[i].size(), kWidths[i] - (i > 0 ? 1 : 0)), ' ');
    line += cells[i];
  }
  print_line(line + note);
}

class Campaign {
 public:
  Campaign(const CampaignArguments& arguments, const CommonOptions& common)
      : arguments_(arguments),
        common_(common),
        series_{common.genus, arguments.misere},
        auditor_(arguments.check ? std::optional(ProofAuditor(common.run)) : std::nullopt),
        session_(common.run_with_store()) {}

  ExitCode run() {
    if (!common_.json) {
      print_columns({"n", "outcome", "conjecture", "published", "expansions", "core-seconds",
                     "proof nimbers", "checked"});
    }
    // Upwards, because each proof rests on the lands of the smaller ones.
    const bool complete =
        std::ranges::all_of(arguments_.spots, [this](int spots) { return settle(spots); });
    const auto forecast = outlook();
    session_.close();
    summarise(complete, forecast);
    if (refused_ > 0) return ExitCode::kCheckFailed;
    return complete ? ExitCode::kDone : ExitCode::kStopped;
  }

 private:
  std::vector<LedgerEntry> ledger() {
    return read_ledger(*session_.store(), series_.genus, series_.misere);
  }

  std::optional<Forecast> outlook() { return forecast_of(ledger(), *session_.store(), series_); }

  // Returns false if the run was stopped.
  bool settle(int spots) {
    const Target target = series_.start(spots);
    const Answer answer = session_.solve(target.question());
    LedgerEntry entry = entry_for(target, answer);
    Audit audit = answer.complete ? Audit::kAccepted : Audit::kStopped;
    if (answer.complete) {
      ++solved_;
      // Said before the check, which may take hours or be cut off.
      if (!objection(entry).empty()) announce(entry);
      if (auditor_) {
        const std::filesystem::path folder =
            arguments_.certificates.value_or(common_.db() / "certificates");
        audit = auditor_->audit(session_, target, folder / series_.certificate_name(spots), entry);
      }
    }
    checked_ += entry.checked ? 1 : 0;
    refused_ += audit == Audit::kRefused ? 1 : 0;
    if (common_.json) {
      print_json(target, answer, entry);
    } else {
      print_row(answer, entry, audit);
    }
    return audit != Audit::kStopped;
  }

  // An entry keeps the cost of the first solution, not that of looking it up again.
  LedgerEntry entry_for(const Target& target, const Answer& answer) {
    Store& store = *session_.store();
    const bool wins = answer.outcome == Outcome::kWin;
    for (const LedgerEntry& known : ledger()) {
      if (known.spots != target.spots || answer.outcome == Outcome::kUnknown) continue;
      if (known.wins == wins) return known;
      throw Failure(ExitCode::kInternal,
                    "the store's ledger and its facts contradict each other on " + target.label());
    }
    const auto run = run_of(store, target.label());
    const RunTotals legs = run ? run->totals : RunTotals();
    LedgerEntry entry;
    entry.spots = *target.spots;
    entry.genus = series_.genus;
    entry.misere = series_.misere;
    entry.wins = wins;
    entry.seconds = std::max(legs.seconds, answer.cost.seconds);
    entry.core_seconds = std::max(legs.core_seconds, answer.cost.core_seconds);
    entry.expansions = std::max(legs.expansions, answer.cost.expansions);
    entry.store_facts = store.counts().facts;
    entry.command = common_.command;
    entry.version = SPROUTS_VERSION;
    entry.finished_at = unix_time();
    if (answer.complete) put_ledger_entry(store, entry);
    return entry;
  }

  std::string objection(const LedgerEntry& entry) const {
    const bool conjecture = series_.conjectured(entry.spots) == !entry.wins;
    if (series_.published(entry.spots) == !entry.wins) return "AGAINST THE PUBLISHED RESULT";
    return conjecture ? "AGAINST THE CONJECTURE" : "";
  }

  void announce(const LedgerEntry& entry) {
    surprises_ += " " + std::to_string(entry.spots);
    log_warning("*** n=" + std::to_string(entry.spots) + " is a " + outcome_word(entry.wins) +
                ", " + objection(entry) +
                ". Keep the store, and have the certificate checked. ***");
  }

  void print_row(const Answer& answer, const LedgerEntry& entry, Audit audit) const {
    const bool known = answer.outcome != Outcome::kUnknown;
    const char* checked = entry.checked ? "yes" : "no";
    print_columns(
        {std::to_string(entry.spots), outcome_name(answer.outcome),
         outcome_word(series_.conjectured(entry.spots)),
         outcome_word(series_.published(entry.spots)), count_text(entry.expansions),
         rounded_text(entry.core_seconds), entry.checked ? count_text(entry.proof_nimbers) : "-",
         audit == Audit::kRefused ? "REFUSED" : checked},
        known && !objection(entry).empty() ? "  <<< " + objection(entry) : "");
  }

  void print_json(const Target& target, const Answer& answer, const LedgerEntry& entry) {
    Json json = answer_json(target, answer, session_.store()->counts().facts);
    const auto compare = [&](const std::string& name, std::optional<bool> wins) {
      if (wins) {
        json.set(name, outcome_word(wins));
      } else {
        json.set(name, nullptr);
      }
      if (wins && answer.outcome != Outcome::kUnknown) {
        json.set("matches_" + name, *wins == entry.wins);
      } else {
        json.set("matches_" + name, nullptr);
      }
    };
    compare("conjecture", series_.conjectured(entry.spots));
    compare("published", series_.published(entry.spots));
    json.set("checked", entry.checked)
        .set("total_expansions", entry.expansions)
        .set("total_core_seconds", entry.core_seconds);
    if (entry.checked) {
      json.set("proof_nimbers", entry.proof_nimbers)
          .set("proof_lines", entry.proof_lines)
          .set("certificate", entry.certificate)
          .set("certificate_bytes", entry.certificate_bytes)
          .set("certificate_sha256", entry.certificate_sha256);
    }
    const auto forecast = outlook();
    if (forecast && forecast->last == entry.spots) {
      json.set("next_core_hours", forecast->core_seconds_up_to(entry.spots + 1) / 3600);
    }
    print_line(json.text());
  }

  void summarise(bool complete, const std::optional<Forecast>& forecast) const {
    const auto say = common_.json ? log_info : print_line;
    if (!common_.json) print_line("");
    say(std::to_string(solved_) + " of " + std::to_string(arguments_.spots.size()) + " solved, " +
        std::to_string(checked_) + " checked" +
        (refused_ > 0 ? ", " + std::to_string(refused_) + " REFUSED by the checker" : "") +
        (complete ? "." : ". The same command goes on."));
    if (!surprises_.empty()) {
      say("*** AGAINST THE CONJECTURE: n =" + surprises_ + " ***");
    } else if (solved_ > 0 && series_.conjectured(1).has_value()) {
      say("Every result agrees with the conjecture.");
    }
    say(forecast ? forecast_text(*forecast, std::max(arguments_.spots.back(), series_.first_open()))
                 : "An estimate of the core-hours of the next n needs twelve solved in a row.");
  }

  const CampaignArguments& arguments_;
  const CommonOptions& common_;
  Series series_;
  std::optional<ProofAuditor> auditor_;  // Before the session, so that a refusal changes nothing.
  Session session_;
  int solved_ = 0;
  int checked_ = 0;
  int refused_ = 0;
  std::string surprises_;
};

}  // namespace

void declare_campaign(CommandLine& program, const CommonOptions& common) {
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
  command.flag("--misere", arguments->misere, "The player who cannot move wins");
  command.on_run([arguments, &common] {
    if (arguments->certificates && (!arguments->check || arguments->certificates->empty())) {
      throw Failure(ExitCode::kBadInput, "--certificates needs a folder's name, and --check");
    }
    const Target last = Series{common.genus, arguments->misere}.start(arguments->spots.back());
    require_playable(last.position, last.play);
    if (arguments->check) require_certifiable(last);
    return Campaign(*arguments, common).run();
  });
}

}  // namespace sprouts
