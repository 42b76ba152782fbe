// `sprouts status`: what a store holds and how its run is doing. It only reads.
#include "master/certify/draft_status.h"
#include "master/cli/commands/commands.h"
#include "master/cli/target.h"
#include "master/inspect/search_tree.h"
#include "master/inspect/status_text.h"

namespace sprouts {
namespace {

Json status_json(const StoreStatus& status, const std::vector<DraftStatus>& drafts,
                 const std::string& db) {
  Json json{{"db", db},
            {"state", status.state()},
            {"live", status.writer.has_value()},
            {"facts", status.counts.facts},
            {"misere_facts", status.counts.misere_facts},
            {"partial_facts", status.counts.partial_facts},
            {"hints", status.counts.hints},
            {"false_hints", status.counts.false_hints},
            {"bytes", status.bytes},
            {"expansions", status.totals.expansions},
            {"seconds", status.totals.seconds},
            {"core_hours", status.totals.core_seconds / 3600},
            {"cpu_hours", status.totals.cpu_seconds / 3600}};
  if (status.writer) json["writer"] = status.writer->identity.description();
  for (const DraftStatus& draft : drafts)
    json["certifying"].push_back({{"claim", draft.claim}, {"lines", draft.lines}});
  if (!status.run) return json;
  const RunStatus& run = *status.run;
  json["target"] = run.target;
  if (!run.result.empty()) json["result"] = run.result;
  if (!status.reason().empty()) json["reason"] = status.reason();
  const RunTotals totals = run.with_stones();
  json.update({{"legs", totals.legs},
               {"target_expansions", totals.expansions},
               {"target_seconds", totals.seconds},
               {"target_core_hours", totals.core_seconds / 3600},
               {"target_cpu_hours", totals.cpu_seconds / 3600},
               {"leg_expansions", run.leg.expansions},
               {"leg_facts", run.leg_facts},
               {"leg_seconds", run.leg.seconds},
               {"expansions_per_second", run.leg.expansions_per_second},
               {"workers", run.leg.workers},
               {"threads", run.leg.threads},
               {"busy", run.leg.busy},
               {"tree_nodes", run.leg.tree_nodes},
               {"proof_number", run.leg.proof_number},
               {"disproof_number", run.leg.disproof_number},
               {"update_age_seconds", age_of(run.updated_at)}});
  for (const SteeredReply& reply : status.steering)
    json[reply.first ? "first" : "avoid"].push_back(reply.position);
  if (run.checkpoint_at > 0) json["checkpoint_age_seconds"] = age_of(run.checkpoint_at);
  return json;
}

ExitCode show_status(const TargetArguments& asked, bool wants_tree, const CommonOptions& common) {
  std::optional<std::string> label;
  if (asked.given()) {
    const Target target = asked.read(common);
    label = label_of(target.position, target.play);
  }
  const StoreOptions options = common.store_options(StoreAccess::kRead);
  const StoreStatus status = read_status(common.db(), options, label);
  if (status.run) label = status.run->target;
  SearchTree tree;
  if (wants_tree && label && status.exists) {
    const Store store(common.db(), options);
    StoreView view(store);
    tree = read_search_tree(view, *label);
  }
  const std::vector<DraftStatus> drafts = drafts_in(common.db());
  Json json = status_json(status, drafts, common.db());
  if (wants_tree) json["tree"] = Json::array();
  for (const TreeRow& row : tree) {
    json["tree"].push_back({{"position", row.position},
                            {"heap", row.heap},
                            {"depth", row.depth},
                            {"expansions", row.expansions},
                            {"children", row.children},
                            {"settled", row.settled},
                            {"outcome", outcome_name(row.outcome)},
                            {"on_line", row.on_line},
                            {"stepping_stone", row.is_stone}});
  }
  print_line(common.json ? json_text(json) : status_text(status, drafts, common.db()));
  if (!common.json && !tree.empty()) print_line("\n" + tree_text(tree));
  return ExitCode::kDone;
}

}  // namespace

void declare_status(CommandLine& program, const CommonOptions& common) {
  const auto target = std::make_shared<TargetArguments>();
  const auto tree = std::make_shared<bool>();
  CommandLine command =
      program.command("status", "Show what a store holds and how its run is doing",
                      "sprouts status --tree\n"
                      "sprouts status 63 --db runs/63 --json");
  target->declare(command, /*with_nimber=*/false);
  command.flag("--tree", *tree, "Show the present line, and where the effort has gone");
  command.on_run([target, tree, &common] { return show_status(*target, *tree, common); });
}

}  // namespace sprouts
