#include "master/inspect/status_text.h"

#include <fmt/format.h>

#include "common/base/clock.h"
#include "common/base/quantities.h"
#include "common/base/text.h"

namespace sprouts {
namespace {

std::string status_row(std::string_view name, const std::string& text) {
  return fmt::format("\n{:12}{}", name, text);
}

std::string run_rows(const StoreStatus& status) {
  std::string text;
  const RunStatus& run = *status.run;
  const LegProgress& leg = run.leg;
  const bool open = run.state != RunState::kSolved;
  text += status_row("target", printable(run.target));
  text += status_row("state", status.state() +
                                  (run.result.empty() ? "" : ": " + printable(run.result)) +
                                  " (as of " + seconds_text(age_of(run.updated_at)) + " ago)" +
                                  (open && !status.live() ? "; the same command goes on" : ""));
  if (!status.reason().empty() && status.reason() != run.result)
    text += status_row("reason", printable(status.reason()));
  if (open) {
    text +=
        status_row("progress", "proof number " + rounded_text(leg.proof_number) +
                                   ", disproof number " + rounded_text(leg.disproof_number) + ", " +
                                   count_text(leg.tree_nodes, "node") + " in the master's graph");
  }
  text += status_row(status.live() ? "this leg" : "last leg",
                     seconds_text(leg.seconds) + ", " + count_text(leg.expansions, "expansion") +
                         ", " + count_text(run.leg_facts, "new fact"));
  if (status.live()) {
    text += status_row("rate", rounded_text(leg.expansions_per_second) + " expansions a second");
    text += status_row("workers", std::to_string(leg.workers) + ", with " +
                                      count_text(leg.threads, "thread") + ", " +
                                      std::to_string(static_cast<int>(100 * leg.busy)) + "% busy");
  }
  for (const SteeredReply& reply : status.steering)
    text += status_row(reply.first ? "first" : "avoid", printable(reply.position));
  text += status_row("so far", totals_text(run.with_stones()));
  if (open) {
    text += status_row("checkpoint", run.checkpoint_at > 0
                                         ? seconds_text(age_of(run.checkpoint_at)) + " ago"
                                         : "none yet");
  }
  if (status.totals.legs != run.totals.legs)
    text += status_row("all targets", totals_text(status.totals));
  return text;
}

}  // namespace

double age_of(double time) { return std::max(0.0, unix_time() - time); }

std::string if_any(std::uint64_t count, const char* what) {
  return count == 0 ? "" : ", " + count_text(count) + " " + what;
}

std::string tally_text(const HintTally& tally) {
  return count_text(tally.added, "new hint") + if_any(tally.repeated, "repeated") +
         if_any(tally.disputed, "in place of a different hint") +
         if_any(tally.confirmed, "already proved") + if_any(tally.refuted, "FALSE");
}

std::string counts_text(const StoreCounts& counts) {
  return count_text(counts.facts, "fact") + if_any(counts.partial_facts, "partial") +
         (counts.hints == 0 ? "" : ", " + count_text(counts.hints, "hint"));
}

std::string totals_text(const RunTotals& totals) {
  const std::string used =
      totals.cpu_seconds > 0 ? " (" + rounded_text(totals.cpu_seconds / 3600) + " of CPU)" : "";
  return count_text(totals.legs, "leg") + ", " + seconds_text(totals.seconds) + ", " +
         rounded_text(totals.core_seconds / 3600) + " core-hours" + used + ", " +
         count_text(totals.expansions, "expansion");
}

std::string status_text(const StoreStatus& status, const std::vector<DraftStatus>& drafts,
                        const std::string& db) {
  if (!status.exists) return "There is no store at " + printable(db) + " yet.";
  std::string text;
  const StoreCounts& counts = status.counts;
  text += status_row("store", printable(db) + ", " + bytes_text(status.bytes));
  text += status_row(
      "facts",
      count_text(counts.facts) + " proved" +
          (counts.misere_facts > 0 ? " (" + count_text(counts.misere_facts) + " misere)" : "") +
          ", " + count_text(counts.partial_facts) + " partial");
  if (counts.hints + counts.false_hints > 0) {
    text += status_row("hints", count_text(counts.hints) + " unproved, " +
                                    count_text(counts.false_hints) + " found false");
  }
  if (status.writer) text += status_row("writer", printable(status.writer->identity.description()));
  if (status.run) text += run_rows(status);
  for (const DraftStatus& draft : drafts) {
    text += status_row("certifying",
                       printable(draft.claim) + ", " + count_text(draft.lines, "line") + " saved");
  }
  return text.substr(1);
}

}  // namespace sprouts
