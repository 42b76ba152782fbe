// `sprouts report`: a store's results as a page and as CSV. It only reads the store.
#include "master/campaign/report/report.h"

#include "common/base/quantities.h"
#include "common/io/output_file.h"
#include "master/cli/commands/commands.h"
#include "master/cli/scan_monitor.h"
#include "master/cli/target.h"

namespace sprouts {
namespace {

struct ReportArguments {
  std::string output = "report.html";
  std::optional<std::string> csv;
  TargetArguments target;
};

ExitCode report(const ReportArguments& arguments, const CommonOptions& common) {
  if (arguments.output.empty() || arguments.csv == "") {
    throw Failure(ExitCode::kBadInput, "the name of an output file is empty");
  }
  Series series{common.genus, arguments.target.misere};
  std::optional<std::string> label;
  if (arguments.target.given()) {
    const Target target = arguments.target.read(common);
    series = series_of(target.position, target.play);
    label = label_of(target.position, target.play);
  }
  require_playable(series.start(1), series.play());
  const ReportFiles files = report_files(arguments.output, arguments.csv);
  const Store store = common.read_store();
  const auto monitor = scan_monitor("counting nimbers", common);
  std::optional<OutputFile> page;
  std::optional<OutputFile> csv;
  if (files.page) page.emplace(*files.page, common.replacing(replacing_report_page()));
  if (files.csv) csv.emplace(*files.csv, common.replacing(replacing_report_csv()));

  const CampaignReport report = read_report(store, series, label, monitor);
  if (page) page->write(report_page(report));
  if (csv) csv->write(report_csv(report));
  if (page) page->commit();
  if (csv) csv->commit();
  if (label && !run_of(store, *label)) {
    log_warning("the store has no search with the target " + *label + ", so its tree is one row");
  } else if (report.results.empty() && report.tree.empty()) {
    log_warning("the store has no solved start for " + report.series.title() +
                "; `report` takes the --misere and --surface of the campaign");
  }
  if ((page && is_standard_output(*files.page)) || (csv && is_standard_output(*files.csv))) {
    return ExitCode::kDone;
  }

  Json json;
  std::string names;
  for (const auto& [key, file] : {std::pair("page", files.page), std::pair("csv", files.csv)}) {
    if (!file) continue;
    json[key] = file->string();
    names += (names.empty() ? "" : " and ") + printable(file->string());
  }
  const std::size_t results = report.ledger().size();
  json["results"] = results;
  return conclude(common, json, "wrote " + count_text(results, "result") + " to " + names);
}

}  // namespace

void declare_report(CommandLine& program, const CommonOptions& common) {
  const auto arguments = std::make_shared<ReportArguments>();
  CommandLine command =
      program.command("report", "Draw a campaign as one self-contained page",
                      "sprouts report -o report.html\n"
                      "sprouts report 45 -o 45.html\n"
                      "sprouts report --db runs/all -o all.html --csv ledger.csv");
  command.text({"-o,--output", "FILE", "The page (default: report.html); FILE.csv gives CSV alone"},
               arguments->output);
  command.text({"--csv", "FILE", "The ledger as CSV (default: beside the page)"}, arguments->csv);
  arguments->target.declare(command, /*with_nimber=*/false);
  command.on_run([arguments, &common] { return report(*arguments, common); });
}

}  // namespace sprouts
