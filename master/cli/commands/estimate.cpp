// `sprouts estimate`: what some starts, or a position, would still cost. It reads the store, if
// there is one.
#include "master/campaign/position_estimate.h"
#include "master/cli/commands/commands.h"
#include "master/cli/target.h"

namespace sprouts {
namespace {

struct EstimateArguments {
  std::vector<std::string> spots;
  int cores = 1;
  TargetArguments target;
  std::optional<std::string> costs;
};

Json estimate_json(const CostEstimate& estimate, int cores) {
  const Outlay outlay = estimate.outlay.value_or(Outlay());
  Json figures{
      {"core_hours", outlay.core_hours.middle},
      {"low", outlay.core_hours.low},
      {"high", outlay.core_hours.high},
      {"wall_hours", outlay.wall_hours},
      {"memory_bytes", static_cast<std::uint64_t>(std::min(outlay.memory_bytes, 1e19))},
      {"disk_bytes", static_cast<std::uint64_t>(std::min(outlay.disk_bytes, 1e19))},
      {"certify_core_hours", outlay.certify_core_hours ? Json(*outlay.certify_core_hours) : Json()},
      {"speed_up", outlay.speed_up},
      {"expansions", std::round(outlay.expansions.middle)}};
  Json json = estimate.position.empty() ? Json{{"spots", estimate.spots}}
                                        : Json{{"position", estimate.position}};
  json["cores"] = cores;
  for (const auto& [key, figure] : figures.items()) json[key] = estimate.outlay ? figure : Json();
  json.update({{"spent_core_hours", estimate.spent_core_hours}, {"basis", estimate.basis}});
  return json;
}

ExitCode estimate(const EstimateArguments& arguments, const CommonOptions& common) {
  std::string ranges;
  for (const std::string& text : arguments.spots) ranges += (ranges.empty() ? "" : ",") + text;
  TargetArguments asked = arguments.target;
  if (!ranges.empty()) asked.spots_or_position = ranges;
  const std::vector<Target> targets = asked.read_all(common);
  const Series series = series_of(targets.back().position, targets.back().play);
  std::optional<Store> store;
  if (Store::exists(common.db()))
    store.emplace(common.db(), common.store_options(StoreAccess::kRead));
  if (!store && common.run.db)
    log_warning("there is no store at " + printable(common.db().string()));
  const SharedModel model = common.model(store ? &*store : nullptr);
  Estimator estimator(series, arguments.costs ? read_costs(*arguments.costs) : shipped_costs(),
                      store ? &*store : nullptr, model->largest_start(series.play()),
                      allows_shipped_outlines(common.run.outlines));
  std::vector<CostEstimate> estimates;
  for (const Target& target : targets) {
    if (target.spots > 0 && !target.nimber) {
      estimates.push_back(estimator.estimate(*target.spots, arguments.cores));
    } else {
      SessionOptions trial = common.session();
      trial.db = store ? std::optional(common.db()) : std::nullopt;
      estimates.push_back(estimate_position(target.question(), store ? &*store : nullptr, model,
                                            trial, arguments.cores));
    }
  }
  for (const CostEstimate& estimate : estimates) {
    if (common.json) print_json(estimate_json(estimate, arguments.cores));
  }
  if (!common.json) print_line(estimates_text(estimates, arguments.cores));
  return ExitCode::kDone;
}

}  // namespace

void declare_estimate(CommandLine& program, const CommonOptions& common) {
  const auto arguments = std::make_shared<EstimateArguments>();
  CommandLine command =
      program.command("estimate", "Say what each n, or a position, would still cost",
                      "sprouts estimate 51 57 63 --cores 1024\n"
                      "sprouts estimate --position '0*2.1aAa|0*8.A' --nimber");
  command.texts({"N", "", "Numbers and ranges, such as 63 or 45..63"}, arguments->spots);
  command.text({"--position", "P", "Any position, in place of N"}, arguments->target.position);
  command.flag("--nimber", arguments->target.nimber, "To find its nimber, not only the winner");
  command.number({"--cores", "C", "Allow for the loss on this many"}, arguments->cores, 1, 1 << 20);
  command.flag("--misere", arguments->target.misere, "The player who cannot move wins");
  command.text({"--costs", "FILE", "From `db costs`, in place of the shipped"}, arguments->costs);
  command.on_run([arguments, &common] { return estimate(*arguments, common); });
}

}  // namespace sprouts
